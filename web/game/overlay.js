// The overlay that covers the canvas with a message and a reload button when the game can't go on.

import { canvas, message, overlay, progress, reload } from "./elements.js";

let hasStopped = false;

/** @param {string} text */
export function showWaiting(text) {
  if (!hasStopped) {
    message.textContent = text;
    progress.hidden = true;
    reload.hidden = false;
    overlay.hidden = false;
  }
}

export function hideWaiting() {
  if (!hasStopped && message.textContent) {
    message.textContent = "";
    overlay.hidden = true;
    canvas.focus();
  }
}

export function showStopped() {
  showWaiting("The game has stopped. Reload it to go on from what was stored.");
  hasStopped = true;
}

/**
 * An error that has passed through the game's wasm module leaves the module broken. Any other error, such as a
 * browser extension's, is harmless.
 * @param {unknown} error
 */
function stopOnGameError(error) {
  if (error instanceof Error && /wasm-function|\/keymaze\.js/.test(error.stack ?? "")) {
    showStopped();
  }
}

addEventListener("error", ({ error }) => stopOnGameError(error));
addEventListener("unhandledrejection", ({ reason }) => stopOnGameError(reason));
