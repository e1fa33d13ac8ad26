// Answers from what install.js has cached. It knows no version, so a new one of it can't mix two.
"use strict";

const scope = self.registration.scope;
// As in companion/flet_bridge/client_files.py.
const FALLBACK_REQUEST = /^(fonts\/\w+\/)([a-z0-9]+)\/v\d+\/[\w-]+(?:\.(\d+))?\.woff2$/;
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

// Only a phone that reads Traditional Chinese fetches these. With no network, it makes do with the Simplified shapes.
async function hantFont(path, name) {
  const kept = await cached("fonts", path);
  if (kept) return kept;
  const body = await fetch(scope + path).then((response) => response.blob(), () => new Blob());
  if ((await body.slice(0, 4).text()) !== "wOF2") return ofCurrentVersion(`assets/fonts/${name}`);
  await (await caches.open(`${scope} fonts`)).put(scope + path, new Response(body)).catch(() => {});
  return new Response(body);
}

// For a phone that has the app, and takes its card away with no network.
async function networkFirst(request, name) {
  try {
    return await fetch(request);
  } catch (error) {
    return (await ofCurrentVersion(name)) || Response.error();
  }
}

function answer(request) {
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  const fallback = FALLBACK_REQUEST.exec(path);
  if (path === "" || path === "index.html") return ofCurrentVersion("index.html").then((page) => page || fetch(request));
  if (/^fonts\/\w+\/hant-/.test(path)) return hantFont(path, path.split("/").pop());
  if (fallback) return font(`${fallback[1]}${fallback[2]}-${fallback[3]}.woff2`);
  if (path.startsWith("v/")) {
    return cached(path.split("/", 2).join("/"), path).then((file) => file || new Response("", { status: 404 }));
  }
  if (/^card\/|^manifest\.json$|^[\w-]*icon[\w.-]*$/.test(path)) return networkFirst(request, path.replace(/\/$/, "/index.html"));
  return null;
}

addEventListener("install", () => self.skipWaiting());
// A first visit, or a forced reload, leaves its page without a worker until it asks.
addEventListener("message", (event) => event.waitUntil(self.clients.claim()));
addEventListener("fetch", (event) => {
  const response = event.request.url.startsWith(scope) && answer(event.request);
  if (response) event.respondWith(response);
});
