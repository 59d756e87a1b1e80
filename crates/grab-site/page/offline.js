// The service worker. It keeps a copy of one release, for when the site cannot be reached.
//
// The pages are always asked for first, so a new release arrives with the next visit. Every other file lies in a folder
// that is named after its release, and never changes.

const RELEASE = "{{release}}";
const FILES = "{{files}}".split(" ");
const PAGES = [".", "index.html", "desktop.html"];
/** A site that takes longer than this counts as out of reach. */
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const prefix = `grab ${site} `;
const cacheName = prefix + RELEASE;

async function copyRelease() {
  const cache = await caches.open(cacheName);
  await cache.addAll([...FILES, ...PAGES.map((page) => new Request(page, { cache: "no-cache" }))]);
}

/** This runs only when no tab uses an earlier release any more. */
async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const copy = await caches.match(request, { cacheName, ignoreSearch: true });
  const signal = copy ? AbortSignal.timeout(PATIENCE_MS) : null;
  const newest = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal }).catch(() => null);
  if (newest && newest.status < 500) {
    return newest;
  }
  return copy ?? Response.error();
}

/** @param {Request} request */
async function copyOrOriginal(request) {
  return (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(copyRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));
worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (PAGES.some((page) => new URL(page, site).pathname === pathname)) {
    event.respondWith(newestPage(event.request));
  } else if (pathname.startsWith(new URL("release-", site).pathname)) {
    event.respondWith(copyOrOriginal(event.request));
  }
});
