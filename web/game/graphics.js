// Losing the WebGL context, and getting it back. src/game/platform/browser/graphics.rs starts the renderer again.

import { canvas } from "./elements.js";
import { hideWaiting, showWaiting } from "./stopping.js";

/** A browser usually gives the context back as soon as the tab is shown. */
const PATIENCE_MILLISECONDS = 5000;

let isLostNow = false;
let wasLost = false;
/** @type {number | undefined} */
let timer;

canvas.addEventListener("webglcontextlost", (event) => {
  // Without this, the browser never restores it.
  event.preventDefault();
  isLostNow = true;
  wasLost = true;
  sayIfStillLost();
});
document.addEventListener("visibilitychange", sayIfStillLost);

function sayIfStillLost() {
  clearTimeout(timer);
  if (isLostNow && !document.hidden) {
    timer = setTimeout(() => showWaiting("Waiting for the browser to let the game draw again."), PATIENCE_MILLISECONDS);
  }
}

/** @param {() => void} onRestored */
export function listen(onRestored) {
  canvas.addEventListener("webglcontextrestored", () => {
    isLostNow = false;
    clearTimeout(timer);
    hideWaiting();
    onRestored();
  });
}

/** @returns {boolean} */
export function isLost() {
  return isLostNow;
}

/** @returns {boolean} Whether the context has been lost since this was last asked. */
export function takeLoss() {
  const result = wasLost;
  wasLost = false;
  return result;
}
