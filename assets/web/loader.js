// Fetches and starts Flet's web runtime, as described by window.companionRuntime.
(() => {
  "use strict";

  const STALL_MS = 20000;
  const LARGE_FONT_PX = 18;
  const WASM_GC_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
  const EMPTY_WASM = WASM_GC_PROBE.slice(0, 8);
  const fetched = new Map(); // by full address, until Flutter has drawn

  const url = (name) => `${location.origin}${window.companionRuntime.prefix}/${name}`;

  // Traditional Chinese has fonts of its own, which take the place of the others. Flutter reads them only at its start.
  let isHant = false;
  const lacksFontsFor = (language) => language !== "en" && (language === "zh-Hant") !== isHant;

  function useHantFonts() {
    if (isHant || document.documentElement.lang !== "zh-Hant") return;
    isHant = true;
    const download = window.fetch.bind(window);
    const folder = window.companionRuntime.hantFonts || url("assets/fonts/hant/");
    window.fetch = (address, options) => {
      const font = /\/assets\/fonts\/((sans|serif)\.woff2)$/.exec(address);
      return download(font ? folder + font[1] : address, options);
    };
  }

  // Before version 16, Safari has WebAssembly but takes our content security policy to forbid it.
  function hasWasm() {
    try {
      return Boolean(new WebAssembly.Instance(new WebAssembly.Module(EMPTY_WASM)));
    } catch (error) {
      return false;
    }
  }

  function hasWebGL() {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2") || canvas.getContext("webgl");
    // A page may hold only a few contexts.
    const release = context && context.getExtension("WEBGL_lose_context");
    if (release) release.loseContext();
    return Boolean(context);
  }

  const canRun = () => hasWasm() && hasWebGL();

  // Flutter is offered only this build, so it cannot pick other files than prefetch() did.
  function renderer() {
    const blink = navigator.vendor === "Google Inc." || navigator.userAgent.includes("Edg/");
    const breaksText = "v8BreakIterator" in Intl && "Segmenter" in Intl;
    return blink && breaksText && WebAssembly.validate(WASM_GC_PROBE) ? "skwasm" : "canvaskit";
  }

  async function prefetch(onProgress = () => {}) {
    useHantFonts();
    const sizes = window.companionRuntime.builds[renderer()];
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    const downloads = new AbortController();
    let received = 0;
    let stallTimer;

    function keepAlive() {
      clearTimeout(stallTimer);
      stallTimer = setTimeout(() => downloads.abort(), STALL_MS);
    }

    async function download(name) {
      const response = await fetch(url(name), { signal: downloads.signal });
      if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
      const reader = response.body.getReader();
      const parts = [];
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        keepAlive();
        received += chunk.value.length;
        parts.push(chunk.value);
        onProgress(Math.min(1, received / total));
      }
      fetched.set(url(name), new Blob(parts, { type: response.headers.get("Content-Type") }));
    }

    keepAlive();
    try {
      await Promise.all(Object.keys(sizes).map(download));
    } catch (error) {
      downloads.abort();
      throw error;
    } finally {
      clearTimeout(stallTimer);
    }
  }

  // Flet's Rive extension adds a script from a CDN at start. Kept out of the page, it is never requested.
  function refuseForeignScripts() {
    const isForeign = (node) => node instanceof HTMLScriptElement && node.src && new URL(node.src).origin !== location.origin;
    for (const parent of [document.head, document.body]) {
      for (const method of ["append", "appendChild"]) {
        const add = parent[method].bind(parent);
        parent[method] = (...nodes) => (nodes.some(isForeign) ? nodes[0] : add(...nodes));
      }
    }
  }

  // Plain http hides ImageDecoder, and flutter.js then takes a skwasm that is 0.7 MB heavier for
  // its image codecs. The app draws only SVG, so flutter.js sees a stand-in while it loads.
  async function loadFlutter() {
    const hidden = !("ImageDecoder" in window);
    if (hidden) window.ImageDecoder = class {};
    await new Promise((onload) => {
      document.head.append(Object.assign(document.createElement("script"), { src: url("flutter.js"), onload }));
    });
    if (hidden) delete window.ImageDecoder;
  }

  // WebKit keeps no cache in a private tab, and would download everything again.
  function handOverFetched() {
    const download = window.fetch.bind(window);
    window.fetch = (address, options) => {
      const blob = fetched.get(String(address));
      return blob ? Promise.resolve(new Response(blob)) : download(address, options);
    };
    const script = URL.createObjectURL(fetched.get(url("main.dart.js")));
    addEventListener("flutter-first-frame", () => URL.revokeObjectURL(script));
    return script;
  }

  // Chromium keeps compiled WebAssembly beside a cached file, so skwasm is left to read the cache.
  function build() {
    if (renderer() === "canvaskit") return { compileTarget: "dart2js", mainJsPath: handOverFetched() };
    return { compileTarget: "dart2wasm", mainWasmPath: url("main.dart.wasm"), jsSupportRuntimePath: url("main.dart.mjs") };
  }

  // Flutter draws on canvases that aren't in the page, so their events can be heard only at the source.
  function watchContexts(onLost) {
    for (const { prototype } of [HTMLCanvasElement, window.OffscreenCanvas].filter(Boolean)) {
      const getContext = prototype.getContext;
      prototype.getContext = function (...args) {
        this.addEventListener("webglcontextlost", onLost);
        return getContext.apply(this, args);
      };
    }
  }

  async function launch(onContextLost) {
    window.flet = { pyodide: false, multiView: false, noCdn: true, webSocketEndpoint: "/ws", routeUrlStrategy: "path" };
    // Flutter picks the family for missing glyphs by this; the app's locale comes from navigator.languages.
    Object.defineProperty(navigator, "language", { value: "zh-CN", configurable: true });
    refuseForeignScripts();
    await loadFlutter();
    watchContexts(onContextLost);

    const config = {
      assetBase: decodeURI(url("")), // Flutter encodes it again
      canvasKitBaseUrl: url("canvaskit/"),
      canvasKitVariant: "full",
      fontFallbackBaseUrl: window.companionRuntime.fallbackFonts || url("assets/fonts/fallback/"),
    };
    window._flutter.buildConfig = { builds: [Object.assign({ renderer: renderer() }, build())] };
    await window._flutter.loader.load({ config });
  }

  // The ring can't grow with a large browser font. Says if there was one, which calls for the app's own large text.
  function resetFontSize() {
    const root = document.documentElement;
    const wasLarge = parseFloat(getComputedStyle(root).fontSize) >= LARGE_FONT_PX;
    root.style.fontSize = "16px";
    return wasLarge;
  }

  let started;

  function start(onContextLost) {
    started = started || new Promise((resolve, reject) => {
      addEventListener("flutter-first-frame", () => resolve(), { once: true });
      // Flutter's loader reports a failed download only through these two events.
      addEventListener("unhandledrejection", (event) => reject(event.reason));
      addEventListener("error", ({ target }) => {
        if (target instanceof HTMLScriptElement) reject(new Error(`Could not load ${target.src}`));
      }, true);
      launch(onContextLost).catch(reject);
    }).finally(() => fetched.clear());
    return started;
  }

  window.Loader = { canRun, lacksFontsFor, renderer, prefetch, resetFontSize, start, url };
})();
