// The message over the canvas when the game can't go on, with a button to reload.

import { canvas, curtain, message, progress, reload } from "./elements.js";

let hasStopped = false;

/** @param {string} words */
export function showWaiting(words) {
  if (!hasStopped) {
    message.textContent = words;
    progress.hidden = true;
    reload.hidden = false;
    curtain.hidden = false;
  }
}

export function hideWaiting() {
  if (!hasStopped && message.textContent) {
    message.textContent = "";
    curtain.hidden = true;
    canvas.focus();
  }
}

export function showStopped() {
  showWaiting("The game has stopped. Reload it to go on from what was stored.");
  hasStopped = true;
}

/**
 * An error that has passed through the game's module leaves it broken. Any other, such as an extension's, is harmless.
 * @param {unknown} error
 */
function stopIfInTheGame(error) {
  if (error instanceof Error && /wasm-function|\/keymaze\.js/.test(error.stack ?? "")) {
    showStopped();
  }
}

addEventListener("error", ({ error }) => stopIfInTheGame(error));
addEventListener("unhandledrejection", ({ reason }) => stopIfInTheGame(reason));
