// HTML inputs over the game's text fields, since only a real input raises a soft keyboard.

import { fields } from "./elements.js";
import { sendToGame } from "./messages.js";

/** @typedef {{left: number, top: number, width: number, height: number, text: string}} Field */

/** @type {HTMLInputElement[]} */
const inputs = [];

/**
 * @param {number} field The field's index.
 * @returns {HTMLInputElement}
 */
function makeInput(field) {
  const input = document.createElement("input");
  input.enterKeyHint = "done";
  input.addEventListener("input", () => sendToGame({ kind: "typed", field, text: input.value }));
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) {
      sendToGame({ kind: "entered", field });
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
    // While the player types into an input, the game's copy of the text lags behind.
    if (input !== document.activeElement) {
      input.value = text;
    }
  });
}
