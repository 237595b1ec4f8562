// The service worker, which caches a complete copy of one version for playing offline.
//
// Each version lies in a folder of its own, so the files of two versions never mix. Only index.html, which names the
// folder, is requested from the host first, which is how a reload finds a new version. A new worker takes over, and
// deletes the old cache, only when no tab uses the old version any more. If a new version can't be downloaded,
// start.js asks for the cached version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = "game-@VERSION@";
const FILES = "@FILES@".split(" ").map((name) => `${FOLDER}/${name}`);
/** The start of this site's cache names. One host may serve several copies of the game. */
const PREFIX = `keymaze ${worker.registration.scope} `;
const NETWORK_TIMEOUT_MILLISECONDS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOtherCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) {
    event.respondWith(isPageRequest(request) ? newestPage(request) : cachedFile(request));
  }
});

/** @returns {Promise<void>} */
async function fillCache() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(FOLDER)) {
    throw new Error("the host is between two versions");
  }
  const cache = await caches.open(PREFIX + FOLDER);
  await cache.addAll([...FILES, "manifest.json"]);
  // The page comes last, so that a cache with a page is complete. The response is rebuilt, since a redirected response
  // can't be navigated to.
  await cache.put("./", new Response(page.body, { headers: page.headers }));
}

/** @returns {Promise<string[]>} This site's caches, the newest first. */
async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

/** @returns {Promise<void>} */
async function deleteOtherCaches() {
  const others = (await cacheNames()).filter((name) => name !== PREFIX + FOLDER);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {boolean}
 */
function isPageRequest(request) {
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  return request.mode === "navigate" && ["", "index.html"].includes(path);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function newestPage(request) {
  if (!new URL(request.url).searchParams.has("kept")) {
    const options = { cache: /** @type {const} */ ("no-cache"), signal: AbortSignal.timeout(NETWORK_TIMEOUT_MILLISECONDS) };
    const fresh = await fetch(request, options).catch(() => undefined);
    // The browser follows a redirect itself.
    if (fresh && (fresh.ok || fresh.type === "opaqueredirect")) {
      return fresh;
    }
  }
  for (const cacheName of await cacheNames()) {
    const cached = await caches.match("./", { cacheName });
    if (cached) {
      return cached;
    }
  }
  return fetch(request);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function cachedFile(request) {
  return (await caches.match(request)) ?? fetch(request);
}
