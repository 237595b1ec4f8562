// What the page tells the game. `FromPage` in src/game/platform/page.rs reads it.

/**
 * @typedef {{kind: "back"}
 *   | {kind: "link", address: string}
 *   | {kind: "typed", field: number, text: string}
 *   | {kind: "entered", field: number}
 *   | {kind: "warning", text: string}
 *   | {kind: "changed", addresses: string[]}
 *   | {kind: "fullscreen", on: boolean}
 *   | {kind: "evictable"}} Letter
 */

/** @type {string[]} */
const early = [];
/** @type {(letter: string) => void} */
let deliver = (letter) => void early.push(letter);

/** @param {(letter: string) => void} listener */
export function listen(listener) {
  deliver = listener;
  early.forEach((letter) => deliver(letter));
}

/** @param {Letter} letter */
export function tell(letter) {
  deliver(JSON.stringify(letter));
}
