// Copying and pasting. A paste event needs no permission, so its text is preferred to reading the clipboard.

import { canvas, copyDialog, copyText } from "./elements.js";

/** How long the text of a paste event is kept for the frame in which the game asks for it. */
const FRESH_MILLISECONDS = 3000;

/** @type {{text: string | undefined, when: number} | undefined} */
let pasted;

addEventListener("paste", (event) => {
  if (!(event.target instanceof HTMLInputElement)) {
    pasted = { text: event.clipboardData?.getData("text"), when: performance.now() };
  }
});
copyDialog.addEventListener("close", () => canvas.focus());

/** @param {(text: string | undefined) => void} reply Gets `undefined` if the browser refuses. */
export function readText(reply) {
  // The game may ask while the key is still going down, before the paste event.
  setTimeout(async () => {
    const event = pasted && performance.now() < pasted.when + FRESH_MILLISECONDS ? pasted : undefined;
    pasted = undefined;
    reply(event ? event.text : await navigator.clipboard?.readText().catch(() => undefined));
  });
}

/**
 * If the browser refuses to copy, a dialog shows the text, to be copied by hand.
 * @param {string} text
 * @param {(isCopied: boolean) => void} reply
 * @returns {Promise<void>}
 */
export async function writeText(text, reply) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copyText.value = text;
    copyDialog.showModal();
    copyText.select();
    return reply(false);
  }
  reply(true);
}
