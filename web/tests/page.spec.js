import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { BEND, DESKTOP, PHONE, Player, keymaze, test } from "./player.js";

const file = (path) => new URL(`../../${path}`, import.meta.url);

test("a level is drawn and shared, and its link is won and reviewed in a fresh profile", async ({ host, newPlayer }) => {
  const designer = await newPlayer(DESKTOP);
  await designer.open(host.address);
  await designer.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await designer.sees(/editor, not a level yet/);
  await designer.press("@", "ArrowRight", "ArrowRight", "ArrowRight", "a");
  await designer.sees(/editor, par 3, unsaved/);
  const link = await designer.share();
  expect(link).toContain(`${host.address}#km1-`);
  expect(JSON.parse(keymaze(["solve", "--json", link])).route).toBe("RRR");
  await designer.reload();
  await designer.press("Enter");
  await designer.sees(/editor, par 3, unsaved/);

  const friend = await newPlayer(DESKTOP);
  await friend.open(link);
  await friend.sees("Untitled: 0 moves, par 3 – keymaze");
  await friend.walk("RLRRR");
  await friend.sees(/won in 5 moves, par 3/);
  expect(await friend.page.evaluate(() => window.sounds)).toBeGreaterThan(3);
  await friend.press("v");
  await friend.sees("Untitled: review, 2 lost – keymaze");
  await friend.page.evaluate(() => history.back());
  await friend.sees(/won in 5 moves/);
  await friend.rested();
  expect(friend.page.url()).toBe(link);

  const drawn = await friend.page.evaluate(() => window.lastDrawn);
  await friend.page.waitForTimeout(3000);
  expect(await friend.page.evaluate(() => window.lastDrawn)).toBe(drawn);
});

test("on a phone a level is won by swipes, and its record survives a reload", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE);
  await player.open(host.link(BEND));
  await player.swipe("RRRDDLLL");
  await player.sees(/won in 8 moves, par 8/);
  await player.reload();
  await player.sees("Bend: 0 moves, par 8, best 8 – keymaze");
});

test("on a phone a text field is a real input", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE);
  await player.open(host.address);
  await player.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter", "F2");
  const name = player.page.locator("#fields input").first();
  await name.tap();
  await name.fill("<i>Ünder</i>");
  await name.press("Enter");
  await player.sees(/^<i>Ünder<\/i>: editor/);
  await expect(name).toHaveCount(0);
});

test("the daily level is the desktop's", async ({ host, newPlayer }) => {
  for (const line of readFileSync(file("tests/fixtures/v1/daily-levels.txt"), "utf8").trim().split("\n")) {
    const [date, rows] = line.split(" ");
    // Late in the evening, when it is tomorrow in Greenwich.
    const now = Date.parse(`${date}T23:00-05:00`);
    const player = await newPlayer({ ...DESKTOP, timezoneId: "America/New_York" }, `{
      const Real = Date;
      Date = class extends Real { constructor(...args) { super(...(args.length ? args : [${now}])); } };
    }`);
    await player.open(host.address);
    await player.press("d");
    await player.sees(/0 moves, par/);
    const shared = keymaze(["convert", await player.share()]);
    expect([...shared.matchAll(/^ {8}"(.*)",$/gm)].map(([, row]) => row).join("/")).toBe(rows);
  }
});

test("after one visit it starts offline, and a reload picks up a new version", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP);
  const { page } = player;
  const version = () => page.locator("script").getAttribute("src");
  await player.open(host.address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);

  host.version = "game-2";
  await player.reload();
  expect(await version()).toBe("game-2/main.js");
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state)).toBe("installed");

  const link = host.link(BEND);
  host.stop();
  await page.goto("about:blank");
  await player.open(link);
  await player.sees("Bend: 0 moves, par 8 – keymaze");
  expect(await version()).toBe("game-2/main.js");
});

test("with storage blocked or full, the game goes on", async ({ host, newPlayer }) => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
  const fill = () => {
    for (let size = 1 << 22; size >= 1 && location.host; size >>= 1) {
      try { localStorage.setItem(`ballast ${size}`, "x".repeat(size)); } catch { /* A smaller piece may fit. */ }
    }
  };
  for (const prepare of [block, fill]) {
    const player = await newPlayer(DESKTOP, prepare);
    await player.open(host.link('Level(name: "Short", grid: ["@.a"])'));
    await player.walk("RR");
    await player.sees("Short: won in 2 moves, par 2, best 2 – keymaze");
    await player.reload();
    await player.sees("Short: 0 moves, par 2 – keymaze");
  }
});

test("a damaged link is refused, and a whole one opens in the same tab", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP);
  const link = host.link(BEND);
  await player.open(link.slice(0, -9));
  await player.sees("keymaze");
  // The refusal is a dialog, and so a step of history above the title screen.
  expect(await player.page.evaluate(() => history.state)).toEqual({ depth: 1 });
  await player.page.evaluate((link) => { location.href = link; window.isSamePage = true; }, link);
  await player.sees("Bend: 0 moves, par 8 – keymaze");
  expect(await player.page.evaluate(() => window.isSamePage)).toBe(true);
});

test("two tabs keep both their records, and all of it is exported and imported", async ({ host, newPlayer }) => {
  const first = await newPlayer(DESKTOP);
  const second = new Player(await first.page.context().newPage());
  const levels = ['Level(name: "One", grid: ["@a"])', 'Level(name: "Two", grid: ["@b"])'];
  await first.open(host.address);
  await second.open(host.address);
  await second.drop("two.ron", levels[1]);
  await second.sees(/Two: 0 moves/);
  await first.page.bringToFront();
  await first.page.evaluate((text) => navigator.clipboard.writeText(text), levels[0]);
  await first.press("Control+v");
  await first.sees(/One: 0 moves/);
  await first.walk("R");
  await second.page.bringToFront();
  await second.walk("R");
  await expect.poll(() => first.stored("progress/")).toHaveLength(2);

  await second.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  const downloaded = second.page.waitForEvent("download");
  await second.press("Shift+Tab", "Shift+Tab", "Enter", "Enter");
  const data = await (await downloaded).path();

  const other = await newPlayer(DESKTOP);
  await other.open(host.address);
  const chooser = other.page.waitForEvent("filechooser");
  await other.press("Control+o", "Tab", "Enter");
  await (await chooser).setFiles(data);
  await other.page.waitForTimeout(1000);
  await other.press("Tab", "Enter");
  await expect.poll(() => other.stored("progress/")).toEqual(await first.stored("progress/"));
});

test("the page answers while par is worked out, and a superseded job ends", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP);
  await player.open(host.address);
  const ended = Promise.any(player.page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  await player.drop("slow.txt", readFileSync(file("benches/cases/crowd-40.txt"), "utf8"));
  await player.sees("slow: 0 moves – keymaze");
  await player.page.keyboard.press("ArrowRight", { delay: 100 });
  await player.sees(/slow: \d+ moves? – keymaze/);
  await player.drop("bend.ron", BEND);
  await player.sees("Bend: 0 moves, par 8 – keymaze");
  await ended;
});

test("without WebGL2, and when the game stops, the page says so", async ({ host, newPlayer }) => {
  const { page } = await newPlayer(DESKTOP, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(host.address);
  await expect(page.getByText("keymaze needs WebGL2")).toBeVisible();

  const player = await newPlayer(DESKTOP);
  await player.open(host.address);
  await player.page.dispatchEvent("#game", "webglcontextlost");
  await expect(player.page.getByText("The game has stopped")).toBeVisible();
});

test("all of it is at most 8 MB gzipped", () => {
  const files = readdirSync(file("dist/web"), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((entry) => gzipSync(readFileSync(`${entry.parentPath ?? entry.path}/${entry.name}`)).length);
  expect(sizes.length).toBeGreaterThan(10);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(8e6);
});
