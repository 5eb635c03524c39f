// Lets the packs that were opened play with no network.
//
// A page always comes from the server if that answers. No page of the server's is ever kept, since it may hold a name
// or a secret. What is kept is one release's files, its blank pages and the packs' levels, all fetched with no cookie.
// The server puts RELEASE before this script.

/** @type {{version: string, files: string[]}} */
const release = Reflect.get(self, "RELEASE");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = `pushback-${release.version}`;
const PAGES = "/offline/pages.json", PACKS = "/offline/packs/";
const MOST_PACKS = 20;
const FRESH_MS = 3_600_000;
// How long to wait for a page: at first, while the network is known to be down, and if only "You are offline" can follow.
const PATIENCE_MS = 4000, SHORT_PATIENCE_MS = 1000, LONG_PATIENCE_MS = 20_000;
let isDown = false;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event, url = new URL(request.url);
  if (request.method !== "GET" || url.pathname.startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(page(request, url));
  else if (release.files.includes(url.pathname) || url.pathname === "/pieces.webp") event.respondWith(file(request));
});

// A page says which pack it shows, and is told how many of its levels are kept.
worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  else event.waitUntil(keepOpenedPack(event.data).then((counts) => event.source?.postMessage(counts), () => {}));
});

// If any part fails, the release before stays whole, and the browser tries again later.
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all([cache.addAll(release.files), keepPages(cache)]);
  for (const older of await otherCaches()) {
    for (const { url } of await packsIn(await caches.open(older))) await keepPack(cache, url);
  }
  await worker.skipWaiting();
}

async function takeOver() {
  await Promise.all((await otherCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

const otherCaches = async () => (await caches.keys()).filter((name) => name.startsWith("pushback-") && name !== CACHE);
/** The one that was fetched last comes last. @param {Cache} cache */
const packsIn = async (cache) => (await cache.keys()).filter(({ url }) => new URL(url).pathname.startsWith(PACKS));
/** @param {Request} request */
const file = async (request) => (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);

/** @param {string} address */
async function fetchOfThisRelease(address) {
  const response = await fetch(address, { credentials: "omit" });
  const isAnswer = response.ok || response.status === 404;
  if (isAnswer && response.headers.get("Pushback-Version") === release.version) return response;
  throw new Error(`${address} cannot be had from this release`);
}

/** @param {Cache} cache */
async function keepPages(cache) {
  await cache.put(PAGES, await fetchOfThisRelease(PAGES));
}

/** @param {Cache} cache @param {string} address */
async function keepPack(cache, address) {
  const response = await fetchOfThisRelease(address);
  if (!response.ok) return cache.delete(address);
  const text = await response.text(), { name, title, total, levels, looks } = JSON.parse(text);
  await cache.addAll(Object.values(looks).map((look) => look.piecesPicture));
  // As a header, so that packs can be listed without being parsed.
  const summary = encodeURIComponent(JSON.stringify({ name, title, total, kept: levels.length, time: Date.now() }));
  await cache.put(address, new Response(text, { headers: { Summary: summary } }));
  for (const oldest of (await packsIn(cache)).slice(0, -MOST_PACKS)) await cache.delete(oldest);
}

/** @param {Response | undefined} response */
const summaryOf = (response) => JSON.parse(decodeURIComponent(String(response?.headers.get("Summary"))));

/** @param {{name: string, levelId?: string}} opened */
async function keepOpenedPack({ name, levelId }) {
  const cache = await caches.open(CACHE), address = PACKS + encodeURIComponent(name), kept = await cache.match(address);
  const isFresh = levelId && kept && Date.now() - summaryOf(kept).time < FRESH_MS && (await kept.text()).includes(levelId);
  if (!isFresh) await Promise.all([keepPack(cache, address), keepPages(cache)]);
  return summaryOf(await cache.match(address));
}

/** @param {Request} request @param {URL} url */
async function page(request, url) {
  // Back would otherwise take the browser's own copy, which may be of an earlier name or release.
  const fetching = fetch(request, { cache: "no-cache" });
  /** @param {number} ms */
  const within = (ms) => Promise.race([fetching.catch(() => null), new Promise((done) => setTimeout(done, ms))]);
  const answer = await within(isDown ? SHORT_PATIENCE_MS : PATIENCE_MS);
  // A proxy answers with 502 or the like for a server that is down.
  isDown = !answer || answer.status >= 500;
  if (!isDown) return answer;
  const cache = await caches.open(CACHE);
  if (!(await cache.match(PAGES))) return fetching;
  return (await keptPage(cache, url)) ?? (await within(LONG_PATIENCE_MS)) ?? filled(cache, "other", await summaries(cache));
}

/** @param {Cache} cache @param {URL} url */
async function keptPage(cache, { pathname, searchParams }) {
  if (pathname === "/") return filled(cache, "home", await summaries(cache));
  const [, kind, key] = /^\/(packs|levels)\/([^/]+)$/.exec(pathname === "/journey" ? "/packs/~journey" : pathname) ?? [];
  if (!kind) return null;
  const all = await summaries(cache), names = all.map(({ name }) => name);
  /** @param {string} name */
  const read = async (name) => (await cache.match(PACKS + encodeURIComponent(name)))?.json();
  if (kind === "packs") {
    const name = names.find((each) => each === decodeURIComponent(key));
    return name ? filled(cache, "pack", await read(name)) : null;
  }
  for (const name of [...names.filter((each) => each === searchParams.get("pack")), ...names]) {
    const { levels, ...pack } = await read(name), index = levels.findIndex((/** @type {{id: string}} */ { id }) => id === key);
    if (index < 0) continue;
    const [previous, next] = [levels[index - 1]?.id, levels[index + 1]?.id];
    return filled(cache, "level", { pack, level: levels[index], number: index + 1, previous, next });
  }
  return null;
}

/** @param {Cache} cache */
async function summaries(cache) {
  const responses = await Promise.all((await packsIn(cache)).map((request) => cache.match(request)));
  return responses.map(summaryOf).reverse();
}

/**
 * Returns a blank page with the data that pages/fill.js fills it from.
 * @param {Cache} cache @param {string} kind @param {unknown} data
 */
async function filled(cache, kind, data) {
  const pages = /** @type {Response} */ (await cache.match(PAGES)), json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const html = (await pages.json())[kind].replace("<!--data-->", () => json);
  const policy = String(pages.headers.get("Content-Security-Policy"));
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy } });
}
