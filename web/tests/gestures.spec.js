// One gesture is one action, with clumsy fingers and with a Mac's keyboard.

import { expect } from "@playwright/test";
import { DESKTOP, PHONE, test } from "./player.js";

const ROOM = 'Level(name: "Room", grid: ["@......", ".......", ".......", ".......", "......a"])';
const RINK = 'Level(name: "Rink", grid: ["@~~~.", "####a"])';
/** Places on a phone's screen. */
const PLAY_BUTTON = [195, 426];
const FIRST_ICE = [131, 341];
const PLAN_BUTTON = [264, 815];
const BOARD = [195, 300];
const SHEET = [195, 800];

/** The points of a swipe that goes 160 pixels, and changes its heading evenly. Angles are in degrees below rightwards. */
function curve(firstAngle, lastAngle) {
  const points = [[100, 300]];
  for (let step = 0; step < 8; step += 1) {
    const angle = ((firstAngle + ((lastAngle - firstAngle) * step) / 7) * Math.PI) / 180;
    points.push([points[step][0] + 20 * Math.cos(angle), points[step][1] + 20 * Math.sin(angle)]);
  }
  return points;
}

test("a bent or diagonal swipe is one move, and a double tap is one tap", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE);
  await player.open(host.address);
  await player.doubleTap(PLAY_BUTTON);
  await player.sees(/: 0 moves, par/);

  await player.drop("room.ron", ROOM);
  await player.sees("Room: 0 moves, par 10 – keymaze");
  for (const [index, points] of [curve(0, 60), curve(0, 90), curve(40, 50), curve(50, 40)].entries()) {
    await player.touch(points);
    expect(await player.page.title()).toMatch(`Room: ${index + 1} move`);
  }

  await player.drop("rink.ron", RINK);
  await player.sees("Rink: 0 moves, par 2 – keymaze");
  await player.doubleTap(FIRST_ICE);
  expect(await player.page.title()).toBe("Rink: 1 move, par 2 – keymaze");

  await player.press("t", "n", "Enter", "Escape");
  await player.doubleTap(PLAN_BUTTON);
  expect(await player.page.title()).toMatch("plan");
  await player.press("g");
  await player.sees(/won in 2 moves/);
});

test("a stroke that turns into a pinch is taken back, wherever the second finger lands", async ({ host, newPlayer }) => {
  const player = await newPlayer(PHONE);
  await player.open(host.address);
  await player.openEditor();
  await player.paste(ROOM);
  const before = await player.rows();
  const [x, y] = BOARD;
  const stroke = [[[x, y]], [[x - 12, y]], [[x - 24, y]]];
  for (const [tool, second] of [["1", [x + 60, y]], ["4", SHEET]]) {
    await player.press(tool, "0");
    await player.fingers(...stroke, [[x - 24, y], second], [[x - 40, y], [second[0] + 10, second[1]]]);
    expect(await player.rows()).toBe(before);
  }
  await player.press("1", "0");
  await player.fingers(...stroke);
  expect(await player.rows()).not.toBe(before);
});

test("on a Mac, Cmd+Z undoes one step, though its key never comes up", async ({ host, newPlayer }) => {
  const userAgent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)";
  const player = await newPlayer({ ...DESKTOP, userAgent });
  const { keyboard } = player.page;
  await player.open(host.address);
  await player.openEditor();
  await player.press("@", "ArrowRight", "a", "ArrowRight", "b", "ArrowRight", "c");
  await player.sees(/editor, par 3/);
  await keyboard.down("Meta");
  await keyboard.down("z");
  await player.page.waitForTimeout(1000);
  await keyboard.up("Meta");
  await player.page.waitForTimeout(2000);
  await player.waitUntilIdle();
  await player.sees(/editor, par 2/);
});
