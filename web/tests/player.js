// A host for the built page, and a player who uses it at a person's pace.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test as base, expect } from "@playwright/test";

const SITE = new URL("../../dist/web/", import.meta.url);
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const SWIPES = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const BEND = 'Level(name: "Bend", grid: ["@.a.#", "###.#", "b.A.B"])';

/** The desktop's program. */
export function keymaze(args, input) {
  return execFileSync(process.env.KEYMAZE, args, { input, encoding: "utf8" }).trim();
}

class Host {
  /** Set it to serve the same files as a new version. */
  version;

  async start() {
    const built = (await readFile(new URL("index.html", SITE), "utf8")).match(/game-\d+/)[0];
    this.version = built;
    this.server = createServer(async (request, response) => {
      const name = request.url.slice(FOLDER.length) || "index.html";
      const isThere = request.url.startsWith(FOLDER) && (!name.includes("/") || name.startsWith(`${this.version}/`));
      const bytes = isThere && (await readFile(new URL(name.replace(this.version, built), SITE)).catch(() => false));
      const type = TYPES[extname(name)] ?? (name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream");
      response.writeHead(bytes ? 200 : 404, { "content-type": type, "cache-control": "no-store" });
      response.end(!bytes ? "" : name.includes("/") ? bytes : bytes.toString().replaceAll(built, this.version));
    });
    await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.address = `http://127.0.0.1:${this.server.address().port}${FOLDER}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  link(level) {
    return keymaze(["link", "-", "--base", this.address], level);
  }
}

export class Player {
  constructor(page) {
    this.page = page;
  }

  async open(address) {
    await this.page.goto(address);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await expect(this.page.locator("#curtain")).toBeHidden();
    await this.rested();
  }

  /** Waits until the game has drawn the last input, and then lets frames go by, however slow those are. */
  async rested() {
    await this.page.evaluate(async () => {
      const isQuiet = () => window.lastDrawn > window.lastInput && performance.now() - window.lastDrawn > 300;
      for (let quiet = 0; quiet < 6; quiet = isQuiet() ? quiet + 1 : 0) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async sees(title) {
    await expect(this.page).toHaveTitle(title);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key, { delay: 100 });
      await this.page.waitForTimeout(100);
      await this.rested();
    }
  }

  async walk(route) {
    await this.press(...[...route].map((move) => ARROWS[move]));
  }

  /** The events are sent at a person's pace, however long the page takes over each. */
  async touch(points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const sent = [];
    const send = (type, touchPoints) => sent.push(this.session.send("Input.dispatchTouchEvent", { type, touchPoints }));
    for (const [index, [x, y]] of points.entries()) {
      send(index ? "touchMove" : "touchStart", [{ x, y }]);
      await new Promise((resolve) => setTimeout(resolve, 100 / points.length));
    }
    send("touchEnd", []);
    await Promise.all(sent);
    await this.page.waitForTimeout(100);
    await this.rested();
  }

  async swipe(route) {
    for (const [x, y] of [...route].map((move) => SWIPES[move])) {
      await this.touch([0, 20, 40, 60].map((far) => [195 + x * far, 400 + y * far]));
    }
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    }, [name, text]);
    await this.page.dispatchEvent("#game", "drop", { dataTransfer });
  }

  /** The link that the game copies. */
  async share() {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Control+k");
    await expect.poll(read).not.toBe("");
    return read();
  }

  stored(prefix) {
    return this.page.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(`keymaze/${prefix}`)).sort(), prefix);
  }
}

/** Runs in the page: notes when it last drew and last had input, and how many sounds it has begun. */
function observe() {
  window.sounds = 0;
  window.lastInput = 0;
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, ({ target }) => target.id === "game" && (window.lastInput = performance.now()), { capture: true });
  }
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    window.lastDrawn = performance.now();
    return drawArrays.apply(this, args);
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.sounds += this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean);
    return start.apply(this, args);
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.stop();
  },

  /** Makes a player with a fresh profile. Any error in any console fails the test. */
  newPlayer: async ({ browser }, use) => {
    const [errors, contexts] = [[], []];
    await use(async (device, prepare = () => {}) => {
      const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().stack));
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await context.addInitScript(observe);
      await context.addInitScript(prepare);
      return new Player(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});
