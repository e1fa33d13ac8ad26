// A server's seated page: fetches Flet while the others sit down, hands over to it, and says when the link is down.
(() => {
  "use strict";

  const RETRY_MS = 2000;
  const GRACE_MS = 500;
  const byId = (id) => document.getElementById(id);
  const offline = byId("offline");
  let grace;

  window.companionRuntime = JSON.parse(byId("runtime").textContent);

  function remember(settings) {
    for (const [name, value] of Object.entries(settings)) {
      document.cookie = `${name}=${value}; Max-Age=31536000; Path=/; SameSite=Lax`;
    }
  }

  function advise(trouble) {
    for (const advice of offline.querySelectorAll("[data-trouble]")) advice.hidden = advice.dataset.trouble !== trouble;
  }

  function fallBack() {
    if (byId("simple")) location.replace(byId("simple").href);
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
    if (Loader.resetFontSize() && !/\blarge=/.test(document.cookie)) remember({ large: 1 });
    // After a lost WebGL context, Flutter never paints again.
    Loader.start(Link.restart).catch(fallBack);
  }

  Link.on("ready", () => {
    clearTimeout(grace);
    grace = null;
    offline.hidden = true;
    advise(null);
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
  Link.on("go", (path) => Cover.before(() => location.assign(path)));
  Link.on("remember", remember);
  Link.on("offline", (text) => (offline.firstElementChild.textContent = text));

  if (Loader.canRun()) load();
  else fallBack();
})();
