// Test fixtures: a player who uses the page at a person's pace.

import { test as base, expect } from "@playwright/test";
import { Host, keymaze } from "./host.js";

const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const SWIPES = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const BEND = 'Level(name: "Bend", grid: ["@.a.#", "###.#", "b.A.B"])';

export class Player {
  constructor(page) {
    this.page = page;
  }

  async open(address) {
    await this.page.goto(address);
    await this.waitUntilStarted();
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilStarted();
  }

  async waitUntilStarted() {
    await expect(this.page.locator("#overlay")).toBeHidden();
    await this.waitUntilIdle();
  }

  /** Waits until the game has drawn the last input and has gone idle, however slow its frames are. */
  async waitUntilIdle() {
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
      await this.waitUntilIdle();
    }
  }

  async walk(route) {
    await this.press(...[...route].map((move) => ARROWS[move]));
  }

  /**
   * Touches the screen. A step is a list of every finger's position, an empty list to lift the fingers, or a number
   * of milliseconds to rest. The fingers lift after the last step. The events are sent at a person's pace, however
   * long the page takes over each.
   */
  async fingers(...steps) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const sent = [];
    let down = 0;
    for (const step of [...steps, []]) {
      if (Array.isArray(step)) {
        const type = step.length === 0 ? "touchEnd" : step.length > down ? "touchStart" : "touchMove";
        const touchPoints = step.map(([x, y], id) => ({ x, y, id }));
        sent.push(this.session.send("Input.dispatchTouchEvent", { type, touchPoints }));
        down = step.length;
      }
      await new Promise((resolve) => setTimeout(resolve, Array.isArray(step) ? 25 : step));
    }
    await Promise.all(sent);
    await this.page.waitForTimeout(100);
    await this.waitUntilIdle();
  }

  /** One finger goes along the points. */
  async touch(points) {
    await this.fingers(...points.map((point) => [point]));
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.page.waitForTimeout(600);
    await this.page.mouse.click(x, y, { delay: 100 });
    await this.waitUntilIdle();
  }

  async doubleTap([x, y]) {
    await this.fingers([[x, y]], 50, [], 75, [[x + 4, y + 3]], 50);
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

  /** The rows of the level that is open, with `/` between them. */
  async rows() {
    const level = keymaze(["convert", await this.share()]);
    return [...level.matchAll(/^ {8}"(.*)",$/gm)].map(([, row]) => row).join("/");
  }

  /** From the title screen. */
  async openEditor() {
    await this.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await this.sees(/editor/);
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** Another tab of the same browser. */
  async newTab() {
    return new Player(await this.page.context().newPage());
  }

  stored(prefix) {
    return this.page.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(`keymaze/${prefix}`)).sort(), prefix);
  }
}

/** Runs in the page, and leaves no room in its storage. */
export function fillStorage() {
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try { localStorage.setItem(`ballast ${size}`, "x".repeat(size)); } catch { /* A smaller piece may fit. */ }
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

  /** Makes a player with a fresh profile. Any error in any console fails the test, unless it matches `expected`. */
  newPlayer: async ({ browser }, use) => {
    const [errors, contexts] = [[], []];
    await use(async (device, prepare = () => {}, expected = /$^/) => {
      const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
      contexts.push(context);
      const note = (error) => expected.test(error) || errors.push(error);
      context.on("weberror", (error) => note(error.error().stack));
      context.on("console", (message) => message.type() === "error" && note(message.text()));
      await context.addInitScript(observe);
      // A new tab begins with a blank page, which has no clipboard and no storage to prepare.
      await context.addInitScript(`if (location.host) (${prepare})();`);
      return new Player(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});
