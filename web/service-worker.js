// Keeps a whole copy of one version for playing offline.
//
// Each version lies in a folder of its own, so the files of two never mix. Only the page that names the folder is asked
// of the host first, which is how a reload finds a new version. A new worker takes over, and drops the old copy, only
// when no tab uses that any more. If a new version can't be downloaded, start.js asks for the kept one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = "game-@VERSION@";
const FILES = "@FILES@".split(" ").map((name) => `${FOLDER}/${name}`);
/** One host may serve several copies of the game. */
const PREFIX = `keymaze ${worker.registration.scope} `;
const PATIENCE_MILLISECONDS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(keepCopy()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherCopies()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) {
    event.respondWith(isThePage(request) ? newestPage(request) : keptFile(request));
  }
});

/** @returns {Promise<void>} */
async function keepCopy() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(FOLDER)) {
    throw new Error("the host is between two versions");
  }
  const cache = await caches.open(PREFIX + FOLDER);
  await cache.addAll([...FILES, "manifest.json"]);
  // Last, so that a copy with a page is whole. It is a new response, since one that was redirected can't be navigated to.
  await cache.put("./", new Response(page.body, { headers: page.headers }));
}

/** @returns {Promise<string[]>} The newest first. */
async function copies() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

/** @returns {Promise<void>} */
async function dropOtherCopies() {
  const others = (await copies()).filter((name) => name !== PREFIX + FOLDER);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {boolean}
 */
function isThePage(request) {
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  return request.mode === "navigate" && ["", "index.html"].includes(path);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function newestPage(request) {
  if (!new URL(request.url).searchParams.has("kept")) {
    const options = { cache: /** @type {const} */ ("no-cache"), signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) };
    const fresh = await fetch(request, options).catch(() => undefined);
    // The browser follows a redirect itself.
    if (fresh && (fresh.ok || fresh.type === "opaqueredirect")) {
      return fresh;
    }
  }
  for (const cacheName of await copies()) {
    const kept = await caches.match("./", { cacheName });
    if (kept) {
      return kept;
    }
  }
  return fetch(request);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function keptFile(request) {
  return (await caches.match(request)) ?? fetch(request);
}
