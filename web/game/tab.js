// Showing what the game asks of its tab. `Page` in src/game/platform/page.rs writes it.

import { canvas, curtain, message } from "./elements.js";
import { showFields } from "./fields.js";
import { showPlace } from "./history.js";
import { takeReloadKeys } from "./input.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} fragment
 * @property {number} depth
 * @property {boolean} takesReloadKeys
 * @property {import("./fields.js").Field[]} fields
 */

/** @returns {string} */
export function address() {
  return location.href;
}

/** @param {string} json */
export function show(json) {
  /** @type {Page} */
  const page = JSON.parse(json);
  if (!curtain.hidden && !message.textContent) {
    curtain.hidden = true;
    canvas.focus();
  }
  document.title = page.title;
  showPlace(page.depth, page.fragment);
  showFields(page.fields);
  takeReloadKeys(page.takesReloadKeys);
}
