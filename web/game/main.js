// Loads the game, with a progress bar, and says so plainly if it can't run.

import { curtain, message, progress } from "./elements.js";
import startGame from "./keymaze.js";
import { openStorage } from "./storage.js";

/** @param {string} words */
function stop(words) {
  message.textContent = words;
  progress.hidden = true;
  curtain.hidden = false;
}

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
    return stop("keymaze needs WebGL2, and this browser has none, or has it turned off.");
  }
  const bytes = await download().catch((/** @type {Error} */ error) => {
    stop(`The game could not be loaded (${error.message}). Check the connection, and reload the page.`);
  });
  if (!bytes) {
    return;
  }
  const stopped = () => stop("The game has stopped. Reload the page to go on from what was stored.");
  addEventListener("error", stopped);
  addEventListener("webglcontextlost", stopped, { capture: true });
  // A panic may come within a promise, where other things fail harmlessly too.
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && stopped());
  await openStorage();
  await startGame({ module_or_path: bytes }).catch(reportError);
  // Without it, the game only doesn't start offline.
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // There is none on an address without HTTPS, or where storage is blocked.
  }
}

await run();
