// Real inputs over the game's text fields, since only those raise a soft keyboard.

import { fields } from "./elements.js";
import { tell } from "./post.js";

/** @typedef {{left: number, top: number, width: number, height: number, text: string}} Field */

/** @type {HTMLInputElement[]} */
const inputs = [];

/**
 * @param {number} field
 * @returns {HTMLInputElement}
 */
function makeInput(field) {
  const input = document.createElement("input");
  input.enterKeyHint = "done";
  input.addEventListener("input", () => tell({ kind: "typed", field, text: input.value }));
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) {
      tell({ kind: "entered", field });
      input.blur();
    }
  });
  return fields.appendChild(input);
}

/** @param {Field[]} wanted */
export function showFields(wanted) {
  inputs.splice(wanted.length).forEach((input) => input.remove());
  wanted.forEach(({ left, top, width, height, text }, index) => {
    const input = (inputs[index] ??= makeInput(index));
    Object.assign(input.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    input.hidden = height === 0;
    // While it is typed into, the game's copy is behind.
    if (input !== document.activeElement) {
      input.value = text;
    }
  });
}
