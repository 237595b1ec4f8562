// The page keeps running, whatever the host, the browser or an extension does.

import { expect } from "@playwright/test";
import { BEND, DESKTOP, PHONE, test } from "./player.js";

const NOT_FOUND = /404/;

test("it starts offline, behind a redirect and when a new version fails, and a reload picks up a whole one", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP, undefined, NOT_FOUND);
  const { page } = player;
  const version = async () => (await page.locator("link[rel=stylesheet]").getAttribute("href")).split("/")[0];
  const first = host.version;
  host.redirects = true;
  await player.open(host.address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);

  host.version = "game-2";
  host.broken = /\.wasm$/;
  await page.goto("about:blank");
  await player.open(host.link(BEND));
  await player.sees("Bend: 0 moves, par 8 – keymaze");
  expect(await version()).toBe(first);

  host.broken = undefined;
  await player.reload();
  expect(await version()).toBe("game-2");
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state)).toBe("installed");

  const link = host.link(BEND);
  host.stop();
  await page.goto("about:blank");
  await player.open(link);
  await player.sees("Bend: 0 moves, par 8 – keymaze");
  expect(await version()).toBe("game-2");
});

test("errors that are not the game's, a worker that fails to load and a history that throws stop nothing", async ({ host, newPlayer }) => {
  const refuseHistory = () => {
    for (const name of ["pushState", "replaceState"]) {
      const real = History.prototype[name];
      History.prototype[name] = function (...args) {
        if (!window.allowsHistory) {
          throw new DOMException("more than 100 times per 10 seconds", "SecurityError");
        }
        real.apply(this, args);
      };
    }
  };
  const player = await newPlayer({ ...DESKTOP, serviceWorkers: "block" }, refuseHistory, /404|an extension/);
  host.broken = /\/worker\.js$/;
  await player.open(host.link(BEND));
  await player.page.evaluate(() => {
    setTimeout(() => { throw new Error("an extension"); });
    void Promise.reject(new Error("an extension"));
  });
  await player.walk("R");
  await player.sees("Bend: 1 move – keymaze");
  await expect(player.page.locator("#overlay")).toBeHidden();

  host.broken = undefined;
  await player.page.evaluate(() => (window.allowsHistory = true));
  await player.sees("Bend: 1 move, par 8 – keymaze");
  await expect.poll(() => player.page.evaluate(() => history.state)).toEqual({ depth: 2 });
});

test("after a lost context it draws the same screen again, and a real stop has a Reload button", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE, undefined, /a fault/);
  const { page } = player;
  await player.open(host.link(BEND));
  await player.swipe("RR");
  await player.sees("Bend: 2 moves, par 8 – keymaze");
  await page.evaluate(() => (window.losing = document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context")));
  const before = await page.screenshot();
  for (let time = 0; time < 2; time += 1) {
    await page.evaluate(() => window.losing.loseContext());
    await expect.poll(async () => before.equals(await page.screenshot())).toBe(false);
    await page.evaluate(() => window.losing.restoreContext());
    await expect.poll(async () => before.equals(await page.screenshot())).toBe(true);
  }
  await player.swipe("R");
  await player.sees("Bend: 3 moves, par 8 – keymaze");

  await page.evaluate(() => (WebGL2RenderingContext.prototype.drawArrays = () => { throw new Error("a fault"); }));
  await page.keyboard.press("F1");
  await expect(page.getByText("The game has stopped")).toBeVisible();
  await page.getByRole("button", { name: "Reload" }).click();
  await player.waitUntilStarted();
  await player.sees("Bend: 3 moves, par 8 – keymaze");
});

test("without WebGL2 the page says so", async ({ host, newPlayer }) => {
  const { page } = await newPlayer(DESKTOP, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(host.address);
  await expect(page.getByText("keymaze needs WebGL2")).toBeVisible();
});

test("full screen follows the browser, keeps the text fields, and is never restored or asked of an iPhone", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE);
  const { page } = player;
  const isFull = () => page.evaluate(() => document.fullscreenElement?.contains(document.getElementById("mirror")) ?? false);
  await player.open(host.address);
  await player.press("F11");
  await expect.poll(isFull).toBe(true);
  await page.evaluate(() => document.exitFullscreen());
  await player.press("F11");
  await expect.poll(isFull).toBe(true);

  await page.evaluate(() => localStorage.setItem("keymaze/settings.ron", "1\n(version: 2, full_screen: true, par: HiddenUntilWon)"));
  await page.addInitScript(() => {
    for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"]) {
      delete Element.prototype[name];
    }
  });
  await player.reload();
  await player.press("F11");
  await player.drop("bend.ron", BEND);
  await player.swipe("RRRDDLLL");
  await player.sees(/won in 8 moves/);
  expect(await isFull()).toBe(false);
});

test("a paste that the browser is slow to allow still arrives, and a refused copy is shown to be copied", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP, () => {
    addEventListener("paste", (event) => event.stopImmediatePropagation(), { capture: true });
    navigator.clipboard.readText = () => new Promise((resolve) => setTimeout(resolve, 6000, "@..a"));
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await player.open(host.address);
  await player.press("Control+v");
  await player.sees(/0 moves, par 3/);
  await player.press("Control+k");
  await expect(player.page.getByLabel("did not let the game copy")).toHaveValue(/#km1-/);
});
