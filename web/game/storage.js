// The game's files in localStorage. A value is the time of writing, a line end, and the text.

import { tell } from "./post.js";

/** Players' data is stored under it, so it never changes. */
const PREFIX = "keymaze/";

/** @type {Map<string, string> | undefined} It stands in for storage that is blocked. */
let memory;
/** @type {Set<string | undefined>} The locks of other tabs, as of their last write or this tab's last coming forward. */
let heldElsewhere = new Set();
/** @type {Map<string, (value?: unknown) => void>} Each with the means to let go. */
const held = new Map();

/** @returns {Promise<void>} */
export async function openStorage() {
  try {
    localStorage.getItem(PREFIX);
  } catch {
    memory = new Map();
    const text =
      "This browser blocks storage, so nothing is kept once the tab closes. Settings can export your data to a file.";
    return tell({ kind: "warning", text });
  }
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) {
      void tellChanged([key.slice(PREFIX.length)]);
    }
  });
  // A tab that closes changes no key, but leaves its draft to the others.
  document.addEventListener("visibilitychange", () => document.hidden || tellChanged([]));
  await findLocks();
}

/** @returns {Promise<void>} */
async function findLocks() {
  const locks = await navigator.locks?.query();
  const names = [...(locks?.held ?? []), ...(locks?.pending ?? [])].map((lock) => lock.name);
  heldElsewhere = new Set(names.filter((name) => !held.has(name?.slice(PREFIX.length) ?? "")));
}

/**
 * @param {string[]} addresses
 * @returns {Promise<void>}
 */
async function tellChanged(addresses) {
  await findLocks();
  tell({ kind: "changed", addresses });
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function value(key) {
  return memory ? memory.get(PREFIX + key) : (localStorage.getItem(PREFIX + key) ?? undefined);
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function read(key) {
  return value(key)?.replace(/^\d+\n/, "");
}

/**
 * @param {string} key
 * @returns {number | undefined}
 */
export function modified(key) {
  return parseInt(value(key) ?? "") || undefined;
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether there was room.
 */
export function write(key, text) {
  const stamped = `${Math.max(Date.now(), (modified(key) ?? 0) + 1)}\n${text}`;
  if (memory) {
    memory.set(PREFIX + key, stamped);
    return true;
  }
  try {
    localStorage.setItem(PREFIX + key, stamped);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  if (memory) {
    memory.delete(PREFIX + key);
  } else {
    localStorage.removeItem(PREFIX + key);
  }
}

/** @returns {string[]} */
export function keys() {
  const all = memory ? [...memory.keys()] : Object.keys(localStorage);
  return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/**
 * The browser lets go when the tab closes, so a draft that nobody holds was left behind.
 * @param {string} key
 */
export function hold(key) {
  const released = new Promise((resolve) => held.set(key, resolve));
  if (!memory) {
    void navigator.locks?.request(PREFIX + key, () => released);
  }
}

/**
 * @param {string} key
 * @returns {boolean} Whether any tab holds it.
 */
export function isHeld(key) {
  return held.has(key) || heldElsewhere.has(PREFIX + key);
}

/** @param {string} key */
export function release(key) {
  held.get(key)?.();
  held.delete(key);
}
