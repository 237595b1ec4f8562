// The game's files in localStorage. A value is the time of writing, a line end, and the text.

import { sendToGame } from "./messages.js";

/** Players' data is stored under this prefix, so it never changes. */
const PREFIX = "keymaze/";

/** @type {Map<string, string> | undefined} Stands in for localStorage when the browser blocks that. */
let memory;
/** @type {Set<string | undefined>} The locks of other tabs, as of their last write or of this tab's last being shown. */
let otherTabsLocks = new Set();
/** @type {Map<string, (value?: unknown) => void>} This tab's locks, each with the function that releases it. */
const ownLocks = new Map();

/** @returns {Promise<void>} */
export async function openStorage() {
  try {
    localStorage.getItem(PREFIX);
  } catch {
    memory = new Map();
    const text =
      "This browser blocks storage, so nothing is kept once the tab closes. Settings can export your data to a file.";
    return sendToGame({ kind: "warning", text });
  }
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) {
      void reportChange([key.slice(PREFIX.length)]);
    }
  });
  // A tab that closes changes no key, but its draft becomes recoverable by the other tabs.
  document.addEventListener("visibilitychange", () => document.hidden || reportChange([]));
  await refreshLocks();
}

/** @returns {Promise<void>} */
async function refreshLocks() {
  const locks = await navigator.locks?.query();
  const names = [...(locks?.held ?? []), ...(locks?.pending ?? [])].map((lock) => lock.name);
  otherTabsLocks = new Set(names.filter((name) => !ownLocks.has(name?.slice(PREFIX.length) ?? "")));
}

/**
 * @param {string[]} addresses
 * @returns {Promise<void>}
 */
async function reportChange(addresses) {
  await refreshLocks();
  sendToGame({ kind: "changed", addresses });
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function storedValue(key) {
  return memory ? memory.get(PREFIX + key) : (localStorage.getItem(PREFIX + key) ?? undefined);
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function read(key) {
  return storedValue(key)?.replace(/^\d+\n/, "");
}

/**
 * @param {string} key
 * @returns {number | undefined}
 */
export function modified(key) {
  return parseInt(storedValue(key) ?? "") || undefined;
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
 * The browser releases a lock when its tab closes, so a draft that no tab has locked was left behind.
 * @param {string} key
 */
export function acquireLock(key) {
  const released = new Promise((resolve) => ownLocks.set(key, resolve));
  if (!memory) {
    void navigator.locks?.request(PREFIX + key, () => released);
  }
}

/**
 * @param {string} key
 * @returns {boolean} Whether any tab holds the lock.
 */
export function isLockHeld(key) {
  return ownLocks.has(key) || otherTabsLocks.has(PREFIX + key);
}

/** @param {string} key */
export function releaseLock(key) {
  ownLocks.get(key)?.();
  ownLocks.delete(key);
}
