// The Back button and the address.
//
// The history has an entry for each screen that the game has gone down into. An entry is made right after the gesture
// that led there, since browsers skip other entries. Going back only notifies the game, which answers with its new
// depth.

import { sendToGame } from "./messages.js";

/** How long to wait for the game's answer to Back. A game that stays on its screen does not answer. */
const ANSWER_MILLISECONDS = 2000;
/** Safari refuses more than 100 changes of the history in ten seconds. */
const RETRY_MILLISECONDS = 2000;

/** @type {{depth: number, fragment: string} | undefined} What the game last asked for. */
let wanted;
/** @type {number} The depth of the current history entry. */
let depth = history.state?.depth ?? 0;
/** The page itself is going back, to drop entries. */
let isUnwinding = false;
/** @type {number | undefined} */
let retry;

/**
 * @param {number} depth
 * @param {string} fragment
 */
export function setHistory(depth, fragment) {
  if (wanted?.depth !== depth || wanted.fragment !== fragment) {
    wanted = { depth, fragment };
    syncHistory();
  }
}

function syncHistory() {
  if (!wanted || isUnwinding) {
    return;
  }
  try {
    writeEntries(wanted.depth, wanted.fragment);
  } catch {
    clearTimeout(retry);
    retry = setTimeout(syncHistory, RETRY_MILLISECONDS);
    return;
  }
  if (depth > wanted.depth) {
    isUnwinding = true;
    history.go(wanted.depth - depth);
  }
}

/**
 * @param {number} wantedDepth
 * @param {string} fragment
 */
function writeEntries(wantedDepth, fragment) {
  const address = location.href.split("#")[0] + (fragment && `#${fragment}`);
  if (address !== location.href || history.state?.depth !== depth) {
    history.replaceState({ depth }, "", address);
  }
  while (depth < wantedDepth) {
    history.pushState({ depth: depth + 1 }, "", address);
    depth += 1;
  }
}

addEventListener("popstate", ({ state }) => {
  const before = depth;
  // An address that was typed or clicked makes an entry with no state.
  depth = state?.depth ?? before + 1;
  if (state && isUnwinding) {
    isUnwinding = false;
    return syncHistory();
  }
  isUnwinding = false;
  if (!state && location.hash) {
    sendToGame({ kind: "link", address: location.href });
  } else if (depth < before) {
    sendToGame({ kind: "back" });
  }
  setTimeout(syncHistory, ANSWER_MILLISECONDS);
});
