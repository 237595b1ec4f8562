// Measures the time from opening a link to seeing par, on a slow line and then from the cache. scripts/start-time runs
// this.

import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { Host, SITE } from "../tests/host.js";

const BYTES_PER_MILLISECOND = 10e6 / 8 / 1000;
const PACKET_BYTES = 16_384;
const RUNS = 5;
const LEVEL = 'Level(name: "Bend", grid: ["@.a.#", "###.#", "b.A.B"])';

/** A host that gzips, and whose responses all share one line. */
class SlowHost extends Host {
  /** @type {Map<string, Buffer>} */
  gzipped = new Map();
  /** When the line has sent all that it was given. */
  freeAt = 0;

  /**
   * @param {import("node:http").ServerResponse} response
   * @param {Buffer | string} body
   * @returns {Promise<void>}
   */
  async send(response, body) {
    const name = `${response.req.url}`;
    const bytes = this.gzipped.get(name) ?? gzipSync(body);
    this.gzipped.set(name, bytes);
    response.setHeader("content-encoding", "gzip").setHeader("cache-control", "max-age=600");
    for (let sent = 0; sent < bytes.length; sent += PACKET_BYTES) {
      const packet = bytes.subarray(sent, sent + PACKET_BYTES);
      // A timer that fires late has not left the line idle, so up to 50 ms are made up for.
      this.freeAt = Math.max(this.freeAt, performance.now() - (sent > 0 ? 50 : 0)) + packet.length / BYTES_PER_MILLISECOND;
      await new Promise((resolve) => setTimeout(resolve, this.freeAt - performance.now()));
      response.write(packet);
    }
    response.end();
  }
}

/**
 * @param {SlowHost} host
 * @returns {Promise<number>} The milliseconds that the game's files take to arrive, with nothing done to them.
 */
async function bareDownload(host) {
  const names = readdirSync(new URL(host.version, SITE)).map((name) => `${host.version}/${name}`);
  const start = performance.now();
  await Promise.all(["", ...names].map(async (name) => (await fetch(host.address + name)).arrayBuffer()));
  return performance.now() - start;
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} link
 * @returns {Promise<number>} The milliseconds until the game shows par.
 */
async function timeToPar(page, link) {
  await page.goto("about:blank");
  await page.goto(link, { waitUntil: "commit" });
  const now = await page.waitForFunction(() => document.title.includes("par 8") && performance.now(), null, { polling: 20 });
  return Number(await now.jsonValue());
}

const host = new SlowHost();
await host.start();
// The first download does the gzipping.
await bareDownload(host);
/** @type {Record<string, number[]>} */
const times = { "bare download": [], "link to par": [], "warm start": [] };
for (let run = 0; run < RUNS; run += 1) {
  times["bare download"].push(await bareDownload(host));
  const browser = await chromium.launch(config.use?.launchOptions);
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  // The browser's own start is no part of the page's.
  await page.waitForTimeout(2000);
  times["link to par"].push(await timeToPar(page, host.link(LEVEL)));
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.waitForTimeout(2000);
  times["warm start"].push(await timeToPar(page, host.link(LEVEL)));
  await browser.close();
}
host.stop();
console.log(`${[...host.gzipped.values()].reduce((sum, bytes) => sum + bytes.length, 0)} bytes gzipped`);
for (const [name, values] of Object.entries(times)) {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: ${sorted[RUNS >> 1]} ms (${sorted[0]} to ${sorted[RUNS - 1]})`);
}
