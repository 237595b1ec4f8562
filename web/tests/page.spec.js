import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { keymaze } from "./host.js";
import { BEND, DESKTOP, PHONE, test } from "./player.js";

const file = (path) => new URL(`../../${path}`, import.meta.url);

test("a level is drawn and shared, and its link is won and reviewed in a fresh profile", async ({ host, newPlayer }) => {
  const designer = await newPlayer(DESKTOP);
  await designer.open(host.address);
  await designer.openEditor();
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
  await friend.waitUntilIdle();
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
  await player.openEditor();
  await player.press("F2");
  const name = player.page.getByRole("textbox", { name: "Name" });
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
    const player = await newPlayer({ ...DESKTOP, timezoneId: "America/New_York" }, `() => {
      const Real = Date;
      Date = class extends Real { constructor(...args) { super(...(args.length ? args : [${now}])); } };
    }`);
    await player.open(host.address);
    await player.press("d");
    await player.sees(/0 moves, par/);
    expect(await player.rows()).toBe(rows);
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

test("a link has a title, a line and a picture for a chat to show", async ({ host }) => {
  const html = await (await fetch(host.address)).text();
  const [title, line, picture] = ["title", "description", "image"].map((name) => html.match(`property="og:${name}" content="(.+)"`)[1]);
  expect([title, line.split(" ").length > 5]).toEqual(["keymaze", true]);
  const bytes = Buffer.from(await (await fetch(new URL(picture, host.address))).arrayBuffer());
  expect([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16) >= 1200]).toEqual(["PNG", true]);
});

/** Only chats fetch the preview. */
const isDownloaded = (entry) => entry.isFile() && entry.name !== "preview.png";

test("all of it is at most 5.5 MB gzipped", () => {
  const files = readdirSync(file("dist/web"), { recursive: true, withFileTypes: true }).filter(isDownloaded);
  const sizes = files.map((entry) => gzipSync(readFileSync(`${entry.parentPath ?? entry.path}/${entry.name}`)).length);
  expect(sizes.length).toBeGreaterThan(10);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(5.5e6);
});
