// Showing what the game asks of its tab. `Page` in src/game/platform/page.rs writes it.

import { canvas, curtain, message } from "./elements.js";
import { showFields } from "./fields.js";
import { showPlace } from "./history.js";
import { takeReloadKeys } from "./input.js";
import { protectData } from "./persistence.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} fragment
 * @property {number} depth
 * @property {boolean} takesReloadKeys
 * @property {import("./fields.js").Field[]} fields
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
  hasUnsavedData = page.hasUnsavedData;
  if (page.hasDataToKeep) {
    void protectData(page.canOfferExport);
  }
}
