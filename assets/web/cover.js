// Covers a secret without waiting for the server, which may be out of reach.
// "hold" shows only under a finger. "page" shows until the screen is left alone, and "slow" waits longer.
(() => {
  "use strict";

  const PAGE_MS = 25000;
  const SLOW_MS = 120000;
  const PAINT_MS = 120;
  const curtain = document.getElementById("cover");
  const fingers = new Set();
  let kind = null;
  let hasSecret = false; // until the frame that takes it away has been painted
  let lifting, idle;

  function draw(covered) {
    clearTimeout(lifting);
    curtain.hidden = !covered;
    for (const view of document.querySelectorAll("flutter-view")) view.setAttribute("aria-hidden", covered);
  }

  function cover(everything) {
    if (kind !== "hold" && !everything) return;
    if (kind) draw(true);
    Link.signal("cover", everything);
  }

  // Flutter needs a frame or two to paint what the server has just sent.
  const oncePainted = (then) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(then)), PAINT_MS);

  function liftSoon() {
    clearTimeout(lifting);
    lifting = oncePainted(() => {
      if (kind) return;
      draw(false);
      hasSecret = false;
      Link.emit("secret_gone");
    });
  }

  // For leaving the page, which the browser takes a picture of.
  function before(leave) {
    if (!hasSecret) return leave();
    cover(true);
    oncePainted(leave);
  }

  function touched() {
    clearTimeout(idle);
    idle = setTimeout(() => cover(true), kind === "slow" ? SLOW_MS : PAGE_MS);
  }

  function letGo() {
    fingers.clear();
    cover(true);
  }

  function release(event) {
    fingers.delete(event.pointerId);
    if (!fingers.size) cover(false);
  }

  Link.on("secret_shown", (next) => {
    kind = next;
    touched();
    if (!kind) return liftSoon();
    hasSecret = true;
    if (document.hidden) return letGo();
    if (kind === "hold" && !fingers.size) return cover(false);
    draw(false);
  });
  Link.on("lost", () => cover(true));
  // Nothing will be painted again, and there is no telling what the last frame holds.
  Link.on("restarting", () => {
    kind = "page";
    draw(true);
  });
  Link.on("ready", () => {
    kind = null;
    liftSoon();
  });
  addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    fingers.add(event.pointerId);
    touched();
  }, true);
  addEventListener("keydown", touched, true);
  addEventListener("pointerup", release, true);
  addEventListener("pointercancel", release, true);
  addEventListener("blur", letGo);
  addEventListener("pagehide", letGo);
  document.addEventListener("visibilitychange", letGo);

  window.Cover = { hasSecret: () => hasSecret, everything: letGo, before };
})();
