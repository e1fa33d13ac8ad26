// Covers a secret without waiting for the server, which may be out of reach.
// "hold" shows only under a finger. "page" shows until the screen is left alone, and "slow" waits longer.
(() => {
  "use strict";

  const PAGE_MS = 25000;
  const SLOW_MS = 120000;
  const PAINT_MS = 120;
  const veil = document.getElementById("veil");
  const fingers = new Set();
  let kind = null;
  let lifting, idle;

  function draw(covered) {
    clearTimeout(lifting);
    veil.hidden = !covered;
    for (const view of document.querySelectorAll("flutter-view")) view.setAttribute("aria-hidden", covered);
  }

  function cover(everything) {
    if (kind !== "hold" && !everything) return;
    if (kind) draw(true);
    Link.signal("cover", everything);
  }

  // Flutter needs a frame or two to paint what the server has just sent.
  function liftSoon() {
    const lift = () => kind || draw(false);
    clearTimeout(lifting);
    lifting = setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(lift)), PAINT_MS);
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

  Link.on("veil", (next) => {
    kind = next;
    touched();
    if (!kind) return liftSoon();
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
})();
