// Wins a linked level, reloads, and finds the record, in Firefox and in WebKit. scripts/browsers runs this.

import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { Builder, Key, until } from "selenium-webdriver";
import { Host } from "../tests/host.js";

const LEVEL = 'Level(name: "Ünder Ωμέγα Ключ", grid: ["@.a.#", "###.#", "b.A.B"])';
const ROUTE = [Key.RIGHT, Key.RIGHT, Key.RIGHT, Key.DOWN, Key.DOWN, Key.LEFT, Key.LEFT, Key.LEFT];
const TIMEOUT_MILLISECONDS = 120_000;
const DRIVER_START_MILLISECONDS = 3000;
const BROWSERS = {
  // Firefox refuses WebGL in software unless it is forced.
  firefox: { driver: "geckodriver", capabilities: { browserName: "firefox", "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } } },
  webkit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/**
 * @param {import("selenium-webdriver").WebDriver} browser
 * @param {string} link
 * @returns {Promise<void>}
 */
async function winAndReload(browser, link) {
  const sees = (/** @type {string} */ words) => browser.wait(until.titleContains(words), TIMEOUT_MILLISECONDS);
  await browser.get(link);
  await sees("0 moves, par 8");
  for (const key of ROUTE) {
    // A key that is held through a slow frame would repeat.
    await browser.sleep(1000);
    await browser.actions().keyDown(key).pause(100).keyUp(key).perform();
  }
  await sees("won in 8 moves");
  await browser.wait(until.elementLocated({ xpath: "//*[@role='log']/p[contains(., 'Perfect!')]" }), TIMEOUT_MILLISECONDS);
  await browser.navigate().refresh();
  await sees("0 moves, par 8, best 8");
  await browser.sleep(1000);
}

/** @returns {Promise<string>} */
async function freePort() {
  const spare = new Host();
  await spare.start();
  spare.stop();
  return new URL(spare.address).port;
}

const host = new Host();
await host.start();
for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  const port = await freePort();
  const service = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
  await setTimeout(DRIVER_START_MILLISECONDS);
  const browser = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
  try {
    await winAndReload(browser, host.link(LEVEL));
    console.log(`${name} ${(await browser.getCapabilities()).getBrowserVersion()}: won, and the record is there after a reload`);
  } catch (error) {
    console.error(`${name} failed with the title "${await browser.getTitle()}": ${error}`);
    process.exitCode = 1;
  }
  await writeFile(`dist/${name}.png`, await browser.takeScreenshot(), "base64");
  await browser.quit();
  service.kill();
}
host.stop();
