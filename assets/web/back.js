// The phone's back gesture closes what is open, using up one spare history entry each time.
// Browsers keep a picture of the screen with each entry, and show it during a swipe. So none is made while a
// secret is on screen, and one that the gesture has left with a secret on it is dropped once the secret has gone.
(() => {
  "use strict";

  const SPARE_ENTRIES = 8;
  const main = document.querySelector("main");
  let entries = 0;
  let isUnwinding = false;
  let isPutOff = false;

  // All at once, since pages opened from a secret one can't make their own. A new entry drops those ahead of it.
  function topUp() {
    isPutOff = Cover.hasSecret();
    for (; !isPutOff && entries < SPARE_ENTRIES; entries += 1) history.pushState(history.state, "");
  }

  // Browsers honour an entry only if a tap made it.
  addEventListener("pointerup", () => main.hidden && topUp(), true);
  Link.on("secret_gone", () => isPutOff && topUp());
  addEventListener("popstate", (event) => {
    event.stopImmediatePropagation();
    entries = Math.max(0, entries - 1);
    isPutOff = isPutOff || Cover.hasSecret();
    if (!isUnwinding && !Files.close()) Link.signal("back");
    isUnwinding = false;
  }, true);
  // With nothing left to close, the spare entries go, so that the next gesture leaves.
  Link.on("nothing_open", () => {
    if (Cover.hasSecret()) return Cover.everything();
    if (!entries) return;
    isUnwinding = true;
    history.go(-entries);
    entries = 0;
  });
})();
