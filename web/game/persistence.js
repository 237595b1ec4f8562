// Asking the browser never to delete the player's data, and having the game offer an export where it refuses.

import { tell } from "./post.js";

/** When the export was last offered. It is outside the game's own keys, since it belongs to this browser alone. */
const OFFERED_KEY = "keymaze-export-offered";
const OFFER_EVERY_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** @type {"unasked" | "asking" | "refused" | "settled"} */
let state = "unasked";
let canOffer = false;

/**
 * It is called whenever the page changes, from the time that the player has something to lose.
 * @param {boolean} canOfferExport
 * @returns {Promise<void>}
 */
export async function protectData(canOfferExport) {
  canOffer = canOfferExport;
  try {
    if (state === "unasked") {
      state = "asking";
      // Firefox puts the question to the player, so it is asked as seldom as the export is offered.
      const isDue = Date.now() > Number(localStorage.getItem(OFFERED_KEY)) + OFFER_EVERY_MILLISECONDS;
      state = isDue && !(await navigator.storage?.persist?.()) ? "refused" : "settled";
    }
    if (state === "refused" && canOffer) {
      state = "settled";
      localStorage.setItem(OFFERED_KEY, String(Date.now()));
      tell({ kind: "evictable" });
    }
  } catch {
    // Storage is blocked or full. The game says so itself, and points to the export.
    state = "settled";
  }
}
