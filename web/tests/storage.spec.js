// What the player makes is kept: with two tabs, with storage that is blocked or full, and in an export.

import { expect } from "@playwright/test";
import { DESKTOP, fillStorage, test } from "./player.js";

const SHORT = 'Level(name: "Short", grid: ["@.a"])';
/** Places in level select. */
const MY_LEVELS = [100, 649];
const FIRST_DELETE = [480, 380];

test("with storage blocked the game goes on, and a win that has no room is written once there is some", async ({ host, newPlayer }) => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
  const blocked = await newPlayer(DESKTOP, block);
  await blocked.open(host.link(SHORT));
  await blocked.walk("RR");
  await blocked.sees("Short: won in 2 moves, par 2, best 2 – keymaze");
  await blocked.reload();
  await blocked.sees("Short: 0 moves, par 2 – keymaze");

  const player = await newPlayer(DESKTOP);
  await player.open(host.link(SHORT));
  await player.page.evaluate(fillStorage);
  await player.walk("RR");
  await player.sees("Short: won in 2 moves, par 2, best 2 – keymaze");
  expect(await player.stored("progress/")).toEqual([]);
  await player.page.evaluate(() => localStorage.removeItem(`ballast ${1 << 22}`));
  await expect.poll(() => player.stored("progress/")).toHaveLength(1);
  await player.reload();
  await player.sees("Short: 0 moves, par 2, best 2 – keymaze");
});

test("Save takes a name as a name, an export is offered once, and a level can be deleted from full storage", async ({ host, newPlayer }) => {
  const player = await newPlayer(DESKTOP, () => (navigator.storage.persist = async () => false));
  const { page } = player;
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await player.open(host.address);
  await player.openEditor();
  await player.paste(SHORT);
  await player.press("Control+s");
  await player.paste("Maze 1/2");
  await player.press("Enter");
  await player.sees("Maze 1/2: editor, par 2 – keymaze");
  expect(await player.stored("levels/")).toHaveLength(1);
  expect(downloads).toEqual([]);

  await player.reload();
  await player.press("Enter");
  await expect.poll(() => downloads).toEqual(["keymaze-data.ron"]);
  await player.reload();
  expect(await page.evaluate(() => history.state)).toEqual({ depth: 0 });

  await page.evaluate(fillStorage);
  await player.press("ArrowDown", "Enter");
  await player.click(MY_LEVELS);
  await player.click(FIRST_DELETE);
  await player.press("Tab", "Tab", "Enter");
  await expect.poll(() => player.stored("levels/")).toEqual([]);
});

test("two tabs follow each other and keep both their records, and all of it is exported and imported", async ({ host, newPlayer }) => {
  const first = await newPlayer(DESKTOP);
  const second = await first.newTab();
  await first.open(host.link(SHORT));
  await second.open(host.link(SHORT));
  await second.walk("R");
  await first.page.bringToFront();
  await first.sees("Short: 1 move, par 2 – keymaze");
  await first.walk("R");
  await second.page.bringToFront();
  await second.drop("two.ron", 'Level(name: "Two", grid: ["@b"])');
  await second.sees(/Two: 0 moves/);
  await second.walk("R");
  await expect.poll(() => first.stored("progress/")).toHaveLength(2);

  await second.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  const downloaded = second.page.waitForEvent("download");
  await second.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter");
  const data = await (await downloaded).path();

  const other = await newPlayer(DESKTOP);
  await other.open(host.address);
  const chooser = other.page.waitForEvent("filechooser");
  await other.press("Control+o", "Tab", "Enter");
  await expect(other.page.locator("input[type=file]")).toBeAttached();
  await (await chooser).setFiles(data);
  await other.page.waitForTimeout(1000);
  await other.press("Tab", "Enter");
  await expect.poll(() => other.stored("progress/")).toEqual(await first.stored("progress/"));
});
