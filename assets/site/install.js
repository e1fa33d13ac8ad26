// Fetches a version of the app into a cache of its own, which sw.js answers from. A version is used whole or not at all.
(() => {
  "use strict";

  const STALL_MS = 30000;
  const FONTS_AT_ONCE = 4;
  const scope = new URL("./", location.href).href;
  const cacheName = (name) => `${scope} ${name}`;
  const address = (version, name) => `${scope}v/${version}/${name}`;

  async function pointer(name) {
    const found = await caches.match(scope + name, { cacheName: cacheName("current") });
    return found && found.text();
  }

  async function point(name, version) {
    await (await caches.open(cacheName("current"))).put(scope + name, new Response(version));
  }

  async function download(path, onBytes = () => {}) {
    const request = new AbortController();
    let timer = setTimeout(() => request.abort(), STALL_MS);
    try {
      const response = await fetch(scope + path, { cache: "no-store", signal: request.signal });
      if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
      const reader = response.body.getReader();
      const parts = [];
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        clearTimeout(timer);
        timer = setTimeout(() => request.abort(), STALL_MS);
        parts.push(chunk.value);
        onBytes(chunk.value.length);
      }
      return new Blob(parts);
    } finally {
      clearTimeout(timer);
    }
  }

  async function unpacked(file, onBytes) {
    const packed = await download(`files/${file.digest}.bin`, onBytes);
    const body = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hex.startsWith(file.digest)) throw new Error(`${file.name} is not the file that was built`);
    return new Response(body, { headers: { "Content-Type": file.type, ETag: file.digest } });
  }

  const ownFiles = (release) => release.files.filter(({ renderer }) => !renderer || renderer === Loader.renderer());

  // Fetches what the host has now, and gives its version. Files that are here already aren't fetched again.
  async function fetchLatest(onProgress = () => {}) {
    const release = JSON.parse(await (await download("release.json")).text());
    const { version } = release;
    const [current, cache] = await Promise.all([pointer("version"), caches.open(cacheName(`v/${version}`))]);
    const files = ownFiles(release);
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let done = 0;
    const advance = (bytes) => onProgress((done += bytes), total);

    async function fetchFile(file) {
      if (await cache.match(address(version, file.name))) return advance(file.size);
      const old = await caches.match(address(current, file.name));
      const isSame = old && old.headers.get("ETag") === file.digest;
      await cache.put(address(version, file.name), isSame ? old : await unpacked(file, advance));
      if (isSame) advance(file.size);
    }

    const failure = (await Promise.allSettled(files.map(fetchFile))).find(({ reason }) => reason);
    if (failure) throw failure.reason;
    await cache.put(address(version, "release.json"), new Response(JSON.stringify(release)));
    await point("latest", version);
    return version;
  }

  async function isWhole(version) {
    const cache = await caches.open(cacheName(`v/${version}`));
    const release = await cache.match(address(version, "release.json"));
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    return Boolean(release) && ownFiles(await release.json()).every(({ name }) => kept.has(address(version, name)));
  }

  async function dropAllBut(...versions) {
    for (const name of await caches.keys()) {
      const isSpare = name.startsWith(cacheName("v/")) && !versions.some((version) => name === cacheName(`v/${version}`));
      if (isSpare) await caches.delete(name);
    }
  }

  async function takeControl() {
    const workers = navigator.serviceWorker;
    if (workers.controller && workers.controller.scriptURL === `${scope}sw.js`) return;
    const controlled = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
    const registration = await workers.register(`${scope}sw.js`);
    const worker = registration.active || registration.waiting || registration.installing;
    const claim = () => worker.state === "activated" && worker.postMessage("claim");
    worker.addEventListener("statechange", claim);
    claim();
    await controlled;
  }

  // For the characters that the interface's own fonts lack, as in players' names.
  async function fetchFonts(folder, onMissing) {
    const cache = await caches.open(cacheName("fonts"));
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    if (kept.has(`${scope}${folder}list.json`)) return;
    onMissing();
    const list = await download(`${folder}list.json`);
    const missing = JSON.parse(await list.text()).filter((name) => !kept.has(scope + folder + name));
    await Promise.all(Array.from({ length: FONTS_AT_ONCE }, async () => {
      for (let name; (name = missing.shift()); ) {
        const font = await download(folder + name);
        // A hotel's Wi-Fi may answer with a page of its own.
        if ((await font.slice(0, 4).text()) !== "wOF2") throw new Error(`${name} is not a font`);
        await cache.put(scope + folder + name, new Response(font));
      }
    }));
    await cache.put(`${scope}${folder}list.json`, new Response(list));
    for (const url of kept) if (!url.startsWith(scope + folder)) await cache.delete(url);
  }

  window.Install = { scope, pointer, point, fetchLatest, isWhole, dropAllBut, takeControl, fetchFonts };
})();
