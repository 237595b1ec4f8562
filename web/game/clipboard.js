// Copying and pasting. A paste by its key needs no permission, so that way is taken first.

import { canvas, copied, copying } from "./elements.js";

/** How long a paste event waits for the frame in which the game asks for it. */
const FRESH_MILLISECONDS = 3000;

/** @type {{text: string | undefined, when: number} | undefined} */
let pasted;

addEventListener("paste", (event) => {
  if (!(event.target instanceof HTMLInputElement)) {
    pasted = { text: event.clipboardData?.getData("text"), when: performance.now() };
  }
});
copying.addEventListener("close", () => canvas.focus());

/** @param {(text: string | undefined) => void} reply It gets `undefined` if the browser refuses. */
export function readText(reply) {
  // The game may ask while the key is still going down, before the paste event.
  setTimeout(async () => {
    const event = pasted && performance.now() < pasted.when + FRESH_MILLISECONDS ? pasted : undefined;
    pasted = undefined;
    reply(event ? event.text : await navigator.clipboard?.readText().catch(() => undefined));
  });
}

/**
 * @param {string} text
 * @param {(isCopied: boolean) => void} reply
 * @returns {Promise<void>}
 */
export async function writeText(text, reply) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied.value = text;
    copying.showModal();
    copied.select();
    return reply(false);
  }
  reply(true);
}
