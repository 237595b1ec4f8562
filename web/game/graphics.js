// Losing the WebGL context, and getting it back. src/game/platform/browser/graphics.rs starts the renderer again.

import { canvas } from "./elements.js";
import { hideWaiting, showWaiting } from "./overlay.js";

/** How long a loss lasts before the player is told. A browser usually restores the context as soon as the tab is shown. */
const MESSAGE_DELAY_MILLISECONDS = 5000;

let isLostNow = false;
let wasLost = false;
/** @type {number | undefined} */
let timer;

canvas.addEventListener("webglcontextlost", (event) => {
  // Unless the default is prevented, the browser never restores the context.
  event.preventDefault();
  isLostNow = true;
  wasLost = true;
  scheduleWaitingMessage();
});
document.addEventListener("visibilitychange", scheduleWaitingMessage);

function scheduleWaitingMessage() {
  clearTimeout(timer);
  if (isLostNow && !document.hidden) {
    timer = setTimeout(() => showWaiting("Waiting for the browser to let the game draw again."), MESSAGE_DELAY_MILLISECONDS);
  }
}

/** @param {() => void} listener */
export function onContextRestored(listener) {
  canvas.addEventListener("webglcontextrestored", () => {
    isLostNow = false;
    clearTimeout(timer);
    hideWaiting();
    listener();
  });
}

/** @returns {boolean} */
export function isContextLost() {
  return isLostNow;
}

/** @returns {boolean} Whether the context has been lost since the last call. */
export function takeContextLoss() {
  const result = wasLost;
  wasLost = false;
  return result;
}
