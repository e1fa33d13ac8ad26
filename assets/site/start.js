// The static site's page: installs the app, starts Python in a worker, and carries the link to it.
(() => {
  "use strict";

  const RETRY_MS = 3000;
  const STUCK_MS = 10000;
  const LOOK_AGAIN_MS = 60 * 60 * 1000;
  const MOST_REQUESTS = 5000;
  const STORED_MEGABYTES = 180; // the unpacked app, its fonts, and the copy of Python's memory
  const byId = (id) => document.getElementById(id);
  const { version, builds, fonts, hantFonts, words } = JSON.parse(byId("settings").textContent);
  const { scope } = Install;
  const storage = new BrowserStorage(scope, `${Date.now()} ${Math.random()}`);
  // As `language_for` in companion/text.py.
  const isHant = /^(yue|zh-(hant|tw|hk|mo))/i.test(navigator.language);
  const settings = { lang: isHant ? "zh-Hant" : /^zh/i.test(navigator.language) ? "zh" : "en" };
  let worker, hasStopped, lookedAt;

  const tell = (facts) => Link.signal("facts", facts);

  const ownWords = () => words[settings.lang] || words.zh;

  function say(key, values = { megabytes: STORED_MEGABYTES }) {
    const said = ownWords();
    document.documentElement.lang = settings.lang === "zh" ? "zh-CN" : settings.lang;
    for (const element of document.querySelectorAll("[data-says]")) element.textContent = said[element.dataset.says];
    byId("status").textContent = said[`site.${key}`].replace(/{(\w+)}/g, (_, name) => values[name]);
  }

  function wait(key, done, total) {
    if (hasStopped) return;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    say(key, { done: megabytes(done), total: megabytes(total) });
    byId("progress").hidden = false;
    if (total) byId("progress").value = done / total;
    else byId("progress").removeAttribute("value");
  }

  function stop(key) {
    if (hasStopped) return;
    hasStopped = true;
    if (worker) worker.terminate();
    say(key);
    byId("status").className = "error";
    byId("progress").hidden = true;
    byId("again").hidden = key === "cannot" || key === "needs_https";
    byId("rescue").hidden = key !== "unreadable";
    byId("cover").remove();
    // A version that can't run has no game to wait for, and the next may mend it.
    if (key === "failed" || key === "unreadable") Install.fetchLatest().then((latest) => Install.point("version", latest), () => {});
    document.querySelector("main").hidden = false;
    for (const view of document.querySelectorAll("flutter-view")) view.hidden = true;
  }

  function remember(changes) {
    localStorage.setItem(storage.name, JSON.stringify(Object.assign(settings, changes)));
  }

  async function becomeWriter() {
    const tabs = new BroadcastChannel(storage.name);
    await storage.claim();
    const check = async () => (await storage.fact("writer")) === storage.writer || stop("elsewhere");
    tabs.onmessage = check;
    document.addEventListener("visibilitychange", check);
    tabs.postMessage("claimed");
  }

  async function switchTo(next) {
    await Install.point("version", next);
    if (next === version) return;
    location.reload();
    await new Promise(() => {});
  }

  // WebKit may never install a service worker if the page that asked for it was left at once.
  function takeControl() {
    const timer = setTimeout(() => wait("stuck"), STUCK_MS);
    return Install.takeControl().finally(() => clearTimeout(timer));
  }

  // A version that has arrived waits until no game is in play.
  async function install() {
    const [current, latest] = await Promise.all(["version", "latest"].map(Install.pointer));
    if (latest && latest !== version && !(await storage.fact("playing")) && (await Install.isWhole(latest))) {
      return switchTo(latest);
    }
    if (await Install.isWhole(version)) {
      await takeControl();
      return current === version ? Install.dropAllBut(version, latest) : switchTo(version);
    }
    for (;;) {
      try {
        const fetched = await Install.fetchLatest((done, total) => wait("downloading", done, total));
        await takeControl();
        return switchTo(fetched);
      } catch (error) {
        if (["QuotaExceededError", "SecurityError"].includes(error.name)) throw error;
        if (!hasStopped) say("no_network");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  // With no network these fail, and are tried again when there may be one.
  async function lookForMore() {
    lookedAt = Date.now();
    await Install.fetchFonts(fonts, () => tell({ fonts: false })).then(() => tell({ fonts: true }), () => {});
    for (const name of ["sans", "serif"]) await fetch(`${scope}${hantFonts}${name}.woff2`).catch(() => {});
    const latest = await Install.fetchLatest().catch(() => Install.pointer("latest"));
    if (!latest || latest === version) return;
    navigator.serviceWorker.controller.postMessage("card");
    tell({ update: true });
  }

  function onceUsable() {
    // Safari has `standalone` only where there is a home screen, and erases other sites' data after a week.
    tell({ in_safari: navigator.standalone === false && navigator.maxTouchPoints > 0 && !Files.isWebView });
    tell({ in_webview: Files.isWebView });
    if (navigator.storage && navigator.storage.persist) navigator.storage.persist().then((persisted) => tell({ persisted }));
    lookForMore();
    addEventListener("online", lookForMore);
    document.addEventListener("visibilitychange", () => Date.now() - lookedAt > LOOK_AGAIN_MS && lookForMore());
    setInterval(() => document.hidden || Link.signal("ping"), Link.PING_MS);
  }

  // After a lost WebGL context, Flutter never paints again. A page in the background may be given none.
  function restart() {
    Link.emit("restarting");
    if (document.hidden) document.addEventListener("visibilitychange", restart, { once: true });
    else if (!hasStopped) location.reload();
  }

  function startFlet() {
    Loader.prefetch().then(() => Loader.start(restart)).catch(() => stop("cannot"));
  }

  function startPython() {
    worker = new Worker(`${scope}v/${version}/worker.js`, { type: "module" });
    worker.onerror = () => stop("failed");
    worker.onmessage = ({ data: { frame, stopped, preparing, nearlyReady } }) => {
      if (hasStopped) return;
      if (frame) Link.receive(frame);
      if (stopped) stop(stopped);
      if (preparing) wait("preparing");
      // Until then Flutter would only spin, and take a processor from Python.
      if (nearlyReady) startFlet();
    };
    const opening = { scope, version, writer: storage.writer, language: words[settings.lang] ? settings.lang : "zh" };
    worker.postMessage(Object.assign(opening, { large: Boolean(settings.large), maxTouchPoints: navigator.maxTouchPoints }));
    Link.carry({ connect() {}, send: (frame) => worker.postMessage(frame), restart });
  }

  async function start() {
    if (!isSecureContext) return stop("needs_https");
    if (!Loader.canRun() || !("serviceWorker" in navigator) || !window.DecompressionStream) return stop("cannot");
    try {
      Object.assign(settings, { large: Loader.resetFontSize() }, JSON.parse(localStorage.getItem(storage.name)));
      wait("opening");
      await becomeWriter();
      await install();
    } catch (error) {
      return stop(error.name === "QuotaExceededError" ? "full" : "no_storage");
    }
    if (!hasStopped) startPython();
  }

  // A picture finds the fonts for its names in this list, which the optional fonts would otherwise fill.
  performance.setResourceTimingBufferSize(MOST_REQUESTS);
  const path = new URL(scope).pathname;
  document.querySelector("base").href = path;
  window.companionRuntime = { prefix: `${path}v/${version}`, builds, fallbackFonts: scope + fonts, hantFonts: scope + hantFonts };
  Link.on("ready", () => lookedAt || onceUsable());
  Link.on("remember", remember);
  Link.on("update", () => location.reload());
  // Safari may bring a page back with its worker stopped.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  byId("again").onclick = () => location.reload();
  byId("rescue").onclick = async () => {
    Files.save(new File([await storage.read()], "companion.sqlite3", { type: "application/vnd.sqlite3" }), ownWords());
    byId("check").hidden = false;
  };
  // No browser says whether a file was saved, so only the file itself can show that erasing loses nothing.
  byId("copy").onchange = async ({ target: { files: [file] } }) => {
    const stored = await storage.read();
    const copy = file && file.size === stored.length && new Uint8Array(await file.arrayBuffer());
    byId("afresh").hidden = !(copy && copy.every((byte, at) => byte === stored[at]));
    say(byId("afresh").hidden ? "copy_differs" : "copy_whole");
  };
  byId("afresh").onclick = () => storage.write(0, [], false).then(() => location.reload());
  start();
})();
