// Answers from what install.js has cached. It knows no version, so a new one of it can't mix two.
"use strict";

const scope = self.registration.scope;
// As in companion/flet_bridge/client_files.py.
const FALLBACK_REQUEST = /^(fonts\/\w+\/)([a-z0-9]+)\/v\d+\/[\w-]+(?:\.(\d+))?\.woff2$/;
const CARD = ["card/", "card/card.js"];
const CARD_PATIENCE_MS = 3000;
const cached = (name, path) => caches.match(scope + path, { cacheName: `${scope} ${name}` });

async function ofCurrentVersion(name) {
  const current = await cached("current", "version");
  const version = current && (await current.text());
  return version && cached(`v/${version}`, `v/${version}/${name}`);
}

// Flutter asks again at every layout for a font that failed, so it always gets one.
async function font(path) {
  const found = (await cached("fonts", path)) || (await fetch(scope + path).catch(() => null));
  const isFont = found && found.ok && !/html/.test(found.headers.get("Content-Type"));
  return isFont ? found : ofCurrentVersion("other.woff2");
}

// Only a phone that reads Traditional Chinese waits for these. Without them, it makes do with the Simplified shapes.
async function hantFont(path, name) {
  const kept = await cached("fonts", path);
  if (kept) return kept;
  const body = await fetch(scope + path).then((response) => response.blob(), () => new Blob());
  if ((await body.slice(0, 4).text()) !== "wOF2") return ofCurrentVersion(`assets/fonts/${name}`);
  const cache = await caches.open(`${scope} fonts`);
  for (const older of await cache.keys()) if (/\/hant-/.test(older.url) && older.url.endsWith(name)) await cache.delete(older);
  await cache.put(scope + path, new Response(body)).catch(() => {});
  return new Response(body);
}

// A phone that has had the app, or a card before, can take its card away with no network.
async function keepCard() {
  const cache = await caches.open(`${scope} card`);
  await cache.addAll(CARD.map((path) => new Request(scope + path, { cache: "no-cache" })));
}

async function card(event, path) {
  const kept = await cached("card", path);
  const fresh = fetch(event.request);
  if (!kept) return fresh;
  if (path === CARD[0]) event.waitUntil(keepCard().catch(() => {}));
  const patience = new Promise((resolve) => setTimeout(resolve, CARD_PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), patience]);
}

function answer(event) {
  const { request } = event;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  const fallback = FALLBACK_REQUEST.exec(path);
  if (path === "" || path === "index.html") return ofCurrentVersion("index.html").then((page) => page || fetch(request));
  if (/^fonts\/\w+\/hant-/.test(path)) return hantFont(path, path.split("/").pop());
  if (fallback) return font(`${fallback[1]}${fallback[2]}-${fallback[3]}.woff2`);
  if (path.startsWith("v/")) {
    return cached(path.split("/", 2).join("/"), path).then((file) => file || new Response("", { status: 404 }));
  }
  if (CARD.includes(path)) return card(event, path);
  if (/^manifest\.json$|^[\w-]*icon[\w.-]*$/.test(path)) return ofCurrentVersion(path).then((file) => file || fetch(request));
  return null;
}

addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(keepCard().catch(() => {}));
});
// A first visit, or a forced reload, leaves its page without a worker until it asks. A new version renews the card.
addEventListener("message", (event) => event.waitUntil(event.data === "card" ? keepCard().catch(() => {}) : self.clients.claim()));
addEventListener("fetch", (event) => {
  const response = event.request.url.startsWith(scope) && answer(event);
  if (response) event.respondWith(response);
});
