// The seated page: fetches Flet while the others sit down, hands over to it, and does what a canvas can't.
(() => {
  "use strict";

  const RETRY_MS = 2000;
  const GRACE_MS = 500;
  const LARGE_FONT_PX = 18;
  const MAX_BACK_STEPS = 8;
  const byId = (id) => document.getElementById(id);
  const offline = byId("offline");
  const main = document.querySelector("main");
  let grace;
  let backSteps = 0;
  let isUnwinding = false;
  let width = 0;

  window.companionRuntime = JSON.parse(byId("runtime").textContent);

  function remember(settings) {
    for (const [name, value] of Object.entries(settings)) {
      document.cookie = `${name}=${value}; Max-Age=31536000; Path=/; SameSite=Lax`;
    }
  }

  // The ring can't grow, so a large browser font turns on the app's own large text instead.
  function adoptFontSize() {
    const root = document.documentElement;
    const isLarge = parseFloat(getComputedStyle(root).fontSize) >= LARGE_FONT_PX;
    if (isLarge && !/\blarge=/.test(document.cookie)) remember({ large: 1 });
    root.style.fontSize = "16px";
  }

  function sendSize() {
    const isKeyboard = width === innerWidth && /INPUT|TEXTAREA/.test(document.activeElement.tagName);
    width = innerWidth;
    if (!isKeyboard) Link.signal("size", { width, height: innerHeight });
  }

  function advise(trouble) {
    for (const advice of offline.querySelectorAll("[data-trouble]")) advice.hidden = advice.dataset.trouble !== trouble;
  }

  function fallBack() {
    if (byId("lite")) location.replace(byId("lite").href);
    else byId("cannot").hidden = false;
  }

  async function load() {
    try {
      await Loader.prefetch((fraction) => (byId("progress").value = fraction));
    } catch (error) {
      const answer = await fetch("/alive").then((response) => response.text(), () => "");
      const isOutdated = answer.startsWith("/static/") && answer !== companionRuntime.prefix;
      return isOutdated ? location.reload() : setTimeout(load, RETRY_MS);
    }
    adoptFontSize();
    // After a lost WebGL context, Flutter never paints again.
    Loader.start(Link.restart).catch(fallBack);
  }

  Link.on("ready", () => {
    clearTimeout(grace);
    grace = null;
    main.hidden = offline.hidden = true;
    advise(null);
    width = 0;
    sendSize();
    Link.signal("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  });
  Link.on("lost", () => {
    grace = grace || setTimeout(() => (offline.hidden = false), GRACE_MS);
  });
  Link.on("trouble", advise);
  Link.on("refused", (reason) => {
    offline.firstElementChild.textContent = reason;
    // A tab in the background waits, or it would push out the one in use.
    setInterval(() => document.hidden || location.reload(), 4000);
  });
  Link.on("go", (path) => location.assign(path));
  Link.on("remember", remember);
  Link.on("offline", (text) => (offline.firstElementChild.textContent = text));
  // A tap that became a question is felt, since its sender may already be looking at the cards.
  Link.on("asked", () => navigator.vibrate && navigator.vibrate(40));
  // Flet reports which button was tapped but not where, and only the place tells a double tap from a run.
  addEventListener("pointerdown", (event) => Link.signal("touch", [event.clientX, event.clientY]), true);
  addEventListener("resize", sendSize);
  // A long press is how a secret is read.
  addEventListener("contextmenu", (event) => /INPUT|TEXTAREA/.test(event.target.tagName) || event.preventDefault());

  // The phone's back gesture closes what is open. Browsers honour a history entry only if a tap made it.
  addEventListener("pointerup", () => {
    if (!main.hidden || backSteps >= MAX_BACK_STEPS) return;
    history.pushState(history.state, "");
    backSteps += 1;
  }, true);
  addEventListener("popstate", (event) => {
    event.stopImmediatePropagation();
    backSteps = Math.max(0, backSteps - 1);
    if (!isUnwinding) Link.signal("back");
    isUnwinding = false;
  }, true);
  // With nothing left to close, the spare entries go, so that the next gesture leaves.
  Link.on("nothing_open", () => {
    if (!backSteps) return;
    isUnwinding = true;
    history.go(-backSteps);
    backSteps = 0;
  });

  if (Loader.canRun()) load();
  else fallBack();
})();
