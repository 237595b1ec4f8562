// Full screen, of the whole page, so that the text fields over the canvas still show.

import { tell } from "./post.js";

document.addEventListener("fullscreenchange", () => tell({ kind: "fullscreen", on: document.fullscreenElement !== null }));

/** @returns {boolean} An iPhone has none, and a page in a frame may not be allowed it. */
export function hasFullScreen() {
  return document.fullscreenEnabled === true && "requestFullscreen" in document.documentElement;
}

/**
 * @param {boolean} on
 * @returns {Promise<void>}
 */
export async function askForFullScreen(on) {
  try {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    tell({ kind: "warning", text: "The browser does not allow full screen." });
  }
}
