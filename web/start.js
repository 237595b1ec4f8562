// Starts the game. This is copied into index.html, so that it runs even when no other file can be loaded.

const FOLDER = "game-@VERSION@";
/** With this in its address, the service worker serves the version that it has kept, and does not ask the host. */
const KEPT = "kept";

const address = new URL(location.href);
const isKeptVersion = address.searchParams.has(KEPT);
if (isKeptVersion) {
  address.searchParams.delete(KEPT);
  history.replaceState(history.state, "", address);
}

const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
const reload = /** @type {HTMLElement} */ (document.getElementById("reload"));
reload.addEventListener("click", () => location.reload());

try {
  await import(`./${FOLDER}/main.js`);
} catch {
  if (navigator.serviceWorker?.controller && !isKeptVersion) {
    address.searchParams.set(KEPT, "");
    location.replace(address);
  } else {
    message.textContent = "The game could not be loaded. Check the connection, and reload it.";
    progress.hidden = true;
    reload.hidden = false;
  }
}

export {};
