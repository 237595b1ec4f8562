// Starts the game. This script is copied into index.html, so that it runs even when no other file can be loaded.

const FOLDER = "game-@VERSION@";
/** With this query parameter, the service worker serves its cached version, and does not ask the host. */
const CACHED_PARAMETER = "kept";

const address = new URL(location.href);
const isCachedVersion = address.searchParams.has(CACHED_PARAMETER);
if (isCachedVersion) {
  address.searchParams.delete(CACHED_PARAMETER);
  history.replaceState(history.state, "", address);
}

const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
const reload = /** @type {HTMLElement} */ (document.getElementById("reload"));
reload.addEventListener("click", () => location.reload());

try {
  await import(`./${FOLDER}/main.js`);
} catch {
  if (navigator.serviceWorker?.controller && !isCachedVersion) {
    address.searchParams.set(CACHED_PARAMETER, "");
    location.replace(address);
  } else {
    message.textContent = "The game could not be loaded. Check the connection, and reload it.";
    progress.hidden = true;
    reload.hidden = false;
  }
}

export {};
