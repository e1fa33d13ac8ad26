// What a counter needs from the page. The other end is companion/ui/shell/gestures.py.
// A held button repeats only when this page, which can feel the finger, says that it is still down.
// It says so once for each answer, so no repeats pile up on a slow link.
(() => {
  "use strict";

  const SLOWEST_MS = 260;
  const FASTEST_MS = 90;
  const QUICKENING = 0.88;
  const FLAT = "flat";
  let isDown = false;
  let timer = null;

  function letGo() {
    isDown = false;
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    Link.signal("still_down", false);
  }

  Link.on("counted", (times) => {
    if (!isDown) return Link.signal("still_down", false);
    const pause = Math.max(FASTEST_MS, SLOWEST_MS * QUICKENING ** times);
    clearTimeout(timer);
    timer = setTimeout(() => Link.signal("still_down", true), pause);
  });
  // Any other finger ends a hold too, since there is no telling which of two is on the button.
  addEventListener("pointerdown", () => {
    letGo();
    isDown = true;
  }, true);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, letGo, true);
  for (const name of ["blur", "pagehide"]) addEventListener(name, letGo);
  document.addEventListener("visibilitychange", letGo);
  Link.on("lost", letGo);

  // Each connection is a new session, so the browser remembers which way its phone lies.
  Link.on(FLAT, (isFlat) => localStorage.setItem(FLAT, isFlat));
  Link.on("ready", () => FLAT in localStorage && Link.signal(FLAT, localStorage.getItem(FLAT) === "true"));
})();
