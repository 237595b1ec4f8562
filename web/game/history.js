// The Back button and the address.
//
// The history has an entry for each step that the game has gone down, made right after the gesture that led there,
// since browsers skip other entries. Going back only tells the game, which answers with where it is now.

import { tell } from "./post.js";

/** If the game stays where it was, it does not answer. */
const ANSWER_MILLISECONDS = 2000;
/** Safari refuses more than 100 changes of the history in ten seconds. */
const RETRY_MILLISECONDS = 2000;

/** @type {{depth: number, fragment: string} | undefined} */
let wanted;
/** @type {number} */
let depth = history.state?.depth ?? 0;
/** The page itself is going back, to drop entries. */
let isUnwinding = false;
/** @type {number | undefined} */
let retry;

/**
 * @param {number} depth
 * @param {string} fragment
 */
export function showPlace(depth, fragment) {
  if (wanted?.depth !== depth || wanted.fragment !== fragment) {
    wanted = { depth, fragment };
    catchUp();
  }
}

function catchUp() {
  if (!wanted || isUnwinding) {
    return;
  }
  try {
    writeEntries(wanted.depth, wanted.fragment);
  } catch {
    clearTimeout(retry);
    retry = setTimeout(catchUp, RETRY_MILLISECONDS);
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
    return catchUp();
  }
  isUnwinding = false;
  if (!state && location.hash) {
    tell({ kind: "link", address: location.href });
  } else if (depth < before) {
    tell({ kind: "back" });
  }
  setTimeout(catchUp, ANSWER_MILLISECONDS);
});
