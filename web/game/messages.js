// Messages from the page to the game. `FromPage` in src/game/platform/page.rs is their Rust type.

/**
 * @typedef {{kind: "back"}
 *   | {kind: "link", address: string}
 *   | {kind: "pressed", id: string}
 *   | {kind: "typed", id: string, text: string}
 *   | {kind: "slid", id: string, value: number}
 *   | {kind: "warning", text: string}
 *   | {kind: "changed", addresses: string[]}
 *   | {kind: "fullscreen", on: boolean}
 *   | {kind: "evictable"}} PageMessage
 */

/** @type {string[]} The messages that were sent before the game began to listen. */
const queued = [];
/** @type {(message: string) => void} */
let deliver = (message) => void queued.push(message);

/** @param {(message: string) => void} listener */
export function onPageMessage(listener) {
  deliver = listener;
  queued.forEach((message) => deliver(message));
}

/** @param {PageMessage} message */
export function sendToGame(message) {
  deliver(JSON.stringify(message));
}
