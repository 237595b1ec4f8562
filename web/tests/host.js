// A host that serves the built page, and the desktop's program, which makes links to it.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

export const SITE = new URL("../../dist/web/", import.meta.url);
const FOLDER = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Runs the desktop's program, and returns its output.
 * @param {string[]} args
 * @param {string} [input]
 */
export function keymaze(args, input) {
  return execFileSync(process.env.KEYMAZE ?? "keymaze", args, { input, encoding: "utf8" }).trim();
}

export class Host {
  /** The name of the version's folder. Change it to serve the same files as a new version. */
  version = "";
  address = "";
  /** @type {RegExp | undefined} Requests for files whose names match this fail. */
  broken;
  /** Whether the folder's address is redirected to its index.html. */
  redirects = false;

  async start() {
    const built = (await readFile(new URL("index.html", SITE), "utf8")).match(/game-\d+/)?.[0] ?? "";
    this.version = built;
    this.server = createServer(async (request, response) => {
      const [path] = `${request.url}`.split("?");
      if (this.redirects && path === FOLDER) {
        return response.writeHead(302, { location: `${FOLDER}index.html` }).end();
      }
      const name = path.slice(FOLDER.length) || "index.html";
      const isThere = path.startsWith(FOLDER) && (!name.includes("/") || name.startsWith(`${this.version}/`));
      const bytes = isThere && !this.broken?.test(name) && (await readFile(new URL(name.replace(this.version, built), SITE)).catch(() => undefined));
      const type = TYPES[extname(name)] ?? (name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream");
      response.statusCode = bytes ? 200 : 404;
      response.setHeader("content-type", type);
      const isRenamed = bytes && !name.includes("/") && !name.endsWith(".png");
      this.send(response, isRenamed ? bytes.toString().replaceAll(built, this.version) : bytes || "");
    });
    await new Promise((resolve) => this.server?.listen(0, "127.0.0.1", () => resolve(undefined)));
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.server.address());
    this.address = `http://127.0.0.1:${port}${FOLDER}`;
  }

  /**
   * @param {import("node:http").ServerResponse} response
   * @param {Buffer | string} body
   */
  send(response, body) {
    response.setHeader("cache-control", "no-store").end(body);
  }

  stop() {
    this.server?.close();
    this.server?.closeAllConnections();
  }

  /** @param {string} level */
  link(level) {
    return keymaze(["link", "-", "--base", this.address], level);
  }
}
