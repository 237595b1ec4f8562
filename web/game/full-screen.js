// Full screen, of the whole page, so that the text fields over the canvas still show.

import { sendToGame } from "./messages.js";

document.addEventListener("fullscreenchange", () => sendToGame({ kind: "fullscreen", on: document.fullscreenElement !== null }));

/** @returns {boolean} An iPhone has no full screen, and a page in a frame may not be allowed to use it. */
export function hasFullScreen() {
  return document.fullscreenEnabled === true && "requestFullscreen" in document.documentElement;
}

/**
 * @param {boolean} on
 * @returns {Promise<void>}
 */
export async function requestFullScreen(on) {
  try {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    sendToGame({ kind: "warning", text: "The browser does not allow full screen." });
  }
}
