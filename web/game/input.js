// Which keys and gestures are the game's, and which stay the browser's.

import { canvas } from "./elements.js";

/** A swipe that begins this many pixels from the side of the screen would be Back or Forward on an iPhone. */
const EDGE = 30;

/** Set in the editor, which has its own uses for F5, Ctrl+R and Alt with an arrow. */
let takesReloadKeys = false;

/** @param {boolean} takes */
export function captureReloadKeys(takes) {
  takesReloadKeys = takes;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isBrowserShortcut({ key, code, ctrlKey, metaKey, altKey }) {
  const command = ctrlKey || metaKey;
  const isReload = key === "F5" || (command && key.toLowerCase() === "r");
  // In the editor, Alt with an arrow moves the selection.
  const isBack = altKey && key.startsWith("Arrow");
  // The browser keeps pasting (by letter or by physical key), the address bar, page zoom and the developer tools.
  const isKept = command && (code === "KeyV" || ["v", "l", "+", "=", "-", "0", "i", "j"].includes(key.toLowerCase()));
  return key === "F12" || isKept || ((isReload || isBack) && !takesReloadKeys);
}

/** @param {TouchEvent} event */
function keepEdgeSwipe(event) {
  if ([...event.changedTouches].some(({ clientX }) => clientX < EDGE || clientX > innerWidth - EDGE)) {
    event.preventDefault();
  }
}

canvas.addEventListener("keydown", (event) => isBrowserShortcut(event) || event.preventDefault());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
canvas.addEventListener("pointerdown", () => canvas.focus());
canvas.addEventListener("touchstart", keepEdgeSwipe, { passive: false });
// The middle button pans the board, and would otherwise scroll the page.
canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
