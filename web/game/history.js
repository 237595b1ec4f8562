// The Back button and the address.
//
// The history has an entry for each step that the game has gone down, made right after the gesture that led there,
// since browsers skip other entries. Going back only tells the game, which answers with where it is now.

import { tell } from "./post.js";

/** If the game stays where it was, it does not answer. */
const ANSWER_MILLISECONDS = 2000;

/** @type {{depth: number, fragment: string} | undefined} */
let wanted;
/** @type {number} */
let depth = history.state?.depth ?? 0;
/** The page itself is going back, to drop entries. */
let isUnwinding = false;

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
  const address = location.href.split("#")[0] + (wanted.fragment && `#${wanted.fragment}`);
  history.replaceState({ depth }, "", address);
  while (depth < wanted.depth) {
    depth += 1;
    history.pushState({ depth }, "", address);
  }
  if (depth > wanted.depth) {
    isUnwinding = true;
    history.go(wanted.depth - depth);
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
