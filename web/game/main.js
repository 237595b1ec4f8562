// Loads the game, with a progress bar. If the download fails, start.js takes over.

import { message, progress } from "./elements.js";
import startGame from "./keymaze.js";
import { showStopped } from "./overlay.js";
import { openStorage } from "./storage.js";

/** @returns {boolean} */
function hasWebGL2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @returns {Promise<ArrayBuffer>} */
async function download() {
  const response = await fetch(new URL("keymaze_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the host answered ${response.status}`);
  }
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** @returns {Promise<void>} */
async function run() {
  if (!hasWebGL2()) {
    message.textContent = "keymaze needs WebGL2, and this browser has none, or has it turned off.";
    progress.hidden = true;
    return;
  }
  const bytes = await download();
  await openStorage();
  await startGame({ module_or_path: bytes }).catch((/** @type {unknown} */ error) => {
    reportError(error);
    showStopped();
  });
  // The service worker is optional: without it, the game only can't start offline.
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // There is no service worker on an address without HTTPS, or where storage is blocked.
  }
}

await run();
