// Playing without sight, without swiping, with a gamepad, and on a device with limits.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { BEND, DESKTOP, PHONE, test } from "./player.js";

async function seriousFindings(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

test("a level is won by named buttons and the live region alone, and axe finds nothing serious", async ({ host, newPlayer }) => {
  const { page } = await newPlayer(DESKTOP);
  const log = page.getByRole("log");
  // A screen reader clicks an element itself, and not a place on the screen.
  const press = (name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  const hear = async (name, pattern) => {
    await log.evaluate((log) => log.replaceChildren());
    await press(name);
    await expect(log).toContainText(pattern);
    return log.textContent();
  };
  await page.goto(host.link(BEND));
  await hear("Look around", "Right: floor, key a, floor, wall. Key a is 2 right. Key b is 2 down.");
  await hear("Move up", "Wall.");
  expect(await seriousFindings(page)).toEqual([]);

  // The moves come from the hints, and not from this test.
  await hear("Hint", "Next, go for key a.");
  await hear("Hint", "Hint 2 of 4");
  await hear("Hint", "Move right.");
  let said = await hear("Hint", "Next: ");
  while (!said.includes("Won.")) {
    said = await hear(`Move ${said.match(/Next: (\w+)/)[1]}`, /Next: |Won\./);
  }
  await expect(log).toContainText("3 of 3 stars, Perfect! 8 moves · par 8");
  expect(await seriousFindings(page)).toEqual([]);

  await hear("Title", "keymaze");
  await hear("Settings", "Settings");
  await page.getByRole("checkbox", { name: "High contrast" }).dispatchEvent("click");
  await expect(page.getByRole("checkbox", { name: "High contrast" })).toBeChecked();
  expect(await seriousFindings(page)).toEqual([]);
  await press("Done");
  await press("Editor");
  await press("Menu");
  // The browser keeps Ctrl+N for a new window.
  await page.keyboard.press("Escape", { delay: 100 });
  await page.keyboard.press("F1", { delay: 100 });
  await expect(page.getByText("Ctrl+G")).toHaveCount(1);
  await expect(page.getByText("Ctrl+N")).toHaveCount(0);
});

test("a phone's wishes and limits are followed, Back keeps the level, and a gamepad plays", async ({ host, newPlayer }) => {
  const prepare = () => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_RENDERBUFFER_SIZE ? 800 : getParameter.call(this, name);
    };
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "A pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  };
  const player = await newPlayer({ ...PHONE, reducedMotion: "reduce", contrast: "more" }, prepare);
  const { page } = player;
  await player.open(host.link(BEND));
  expect(await page.locator("#game").evaluate((canvas) => canvas.height)).toBe(799);

  for (const pressed of [true, false]) {
    const D_PAD_RIGHT = 15;
    await page.evaluate(([index, pressed]) => (window.pad.buttons[index] = { pressed, value: +pressed }), [D_PAD_RIGHT, pressed]);
    await player.sees(/Bend: [1-3] moves?/);
  }
  await player.waitUntilIdle();
  await player.press("r");
  await player.touch([2, 22, 42, 62].map((x) => [x, 400]));
  await player.sees(/Bend: 1 move/);
  await page.evaluate(() => history.back());
  await expect(page.getByRole("heading", { name: "Paused" })).toHaveCount(1);
  await player.sees(/Bend: 1 move/);

  await page.getByRole("button", { name: "Settings" }).dispatchEvent("click");
  await expect(page.getByRole("checkbox", { name: "High contrast" })).toBeChecked();
  await expect(page.locator("#mirror")).toContainText("Animation speed: Off");
});
