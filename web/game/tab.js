// Applying the game's state to the tab. `PageState` in src/game/platform/page.rs is its Rust type.

import { canvas, message, overlay } from "./elements.js";
import { setHistory } from "./history.js";
import { captureReloadKeys } from "./input.js";
import { protectData } from "./persistence.js";

/**
 * @typedef {object} PageState
 * @property {string} title
 * @property {string} fragment
 * @property {number} depth
 * @property {boolean} takesReloadKeys
 * @property {boolean} hasUnsavedData
 * @property {boolean} hasDataToKeep
 * @property {boolean} canOfferExport
 */

let hasUnsavedData = false;

addEventListener("beforeunload", (event) => {
  if (hasUnsavedData) {
    event.preventDefault();
  }
});

/** @returns {string} */
export function address() {
  return location.href;
}

/** @param {string} json */
export function showPage(json) {
  /** @type {PageState} */
  const page = JSON.parse(json);
  if (!overlay.hidden && !message.textContent) {
    overlay.hidden = true;
    canvas.focus();
  }
  document.title = page.title;
  setHistory(page.depth, page.fragment);
  captureReloadKeys(page.takesReloadKeys);
  hasUnsavedData = page.hasUnsavedData;
  if (page.hasDataToKeep) {
    void protectData(page.canOfferExport);
  }
}
