// Asking the browser never to delete the player's data. If the browser refuses, the game offers an export.

import { sendToGame } from "./messages.js";

/** Stores when the export was last offered. The key is outside the game's own, since it belongs to this browser alone. */
const OFFERED_KEY = "keymaze-export-offered";
const OFFER_EVERY_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** @type {"unasked" | "asking" | "refused" | "settled"} */
let state = "unasked";
let canOffer = false;

/**
 * Called on every change of the page's state, once the player has data to lose.
 * @param {boolean} canOfferExport
 * @returns {Promise<void>}
 */
export async function protectData(canOfferExport) {
  canOffer = canOfferExport;
  try {
    if (state === "unasked") {
      state = "asking";
      // Firefox puts the question to the player, so the browser is asked as seldom as the export is offered.
      const isDue = Date.now() > Number(localStorage.getItem(OFFERED_KEY)) + OFFER_EVERY_MILLISECONDS;
      state = isDue && !(await navigator.storage?.persist?.()) ? "refused" : "settled";
    }
    if (state === "refused" && canOffer) {
      state = "settled";
      localStorage.setItem(OFFERED_KEY, String(Date.now()));
      sendToGame({ kind: "evictable" });
    }
  } catch {
    // Storage is blocked or full. The game says so itself, and points to the export.
    state = "settled";
  }
}
