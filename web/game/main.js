// Loads the game, with a progress bar. If the download fails, start.js takes over.

import { message, progress } from "./elements.js";
import { startFirstWorker } from "./jobs.js";
import startGame from "./keymaze.js";
import { showStopped } from "./overlay.js";
import { openStorage } from "./storage.js";
import { limitSurface, maxSurfaceSide } from "./surface.js";

/**
 * A worker is fetched once this part of the game has arrived. Any sooner, it would take its share of the line.
 * This way it arrives while the game starts up, when the line would be idle.
 */
const WORKERS_FROM = 0.98;

/**
 * Ends when all of the response has arrived, and fails if it breaks off.
 * @param {Response} response
 * @returns {Promise<void>}
 */
async function showProgress(response) {
  if (!response.ok || !response.body) {
    throw new Error(`the host answered ${response.status}`);
  }
  const write = (/** @type {Uint8Array} */ chunk) => {
    progress.value += chunk.length;
    if (progress.position >= WORKERS_FROM) {
      startFirstWorker();
    }
  };
  await response.body.pipeTo(new WritableStream({ write }));
}

/** @returns {Promise<void>} */
async function run() {
  const side = maxSurfaceSide();
  if (side === undefined) {
    message.textContent = "keymaze needs WebGL2, and this browser has none, or has it turned off.";
    progress.hidden = true;
    return;
  }
  limitSurface(side);
  const [response] = await Promise.all([fetch(new URL("keymaze_bg.wasm", import.meta.url)), openStorage()]);
  const download = showProgress(response.clone());
  // Given the response itself, the browser compiles the game while it arrives.
  const start = startGame({ module_or_path: response }).catch(async (/** @type {unknown} */ error) => {
    await download;
    reportError(error);
    showStopped();
  });
  await Promise.all([download, start]);
  // The service worker is optional: without it, the game only can't start offline.
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // There is no service worker on an address without HTTPS, or where storage is blocked.
  }
}

await run();
