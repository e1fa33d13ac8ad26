// Round Flet, on a server's page and on the static site's: does what a canvas can't.
(() => {
  "use strict";

  const main = document.querySelector("main");
  let width = 0;

  function sendSize() {
    const isKeyboard = width === innerWidth && /INPUT|TEXTAREA/.test(document.activeElement.tagName);
    width = innerWidth;
    if (!isKeyboard) Link.signal("size", { width, height: innerHeight });
  }

  Link.on("ready", () => {
    main.hidden = true;
    width = 0;
    sendSize();
    Link.signal("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  });
  // After the language has been stored, and without a `?lang=` that would undo it.
  Link.on("remember", ({ lang }) => {
    if (lang && Loader.lacksFontsFor(lang)) setTimeout(() => location.replace(location.pathname));
  });
  // A tap that became a question is felt, since its sender may already be looking at the cards.
  Link.on("asked", () => navigator.vibrate && navigator.vibrate(40));
  // Flet reports which button was tapped but not where, and only the place tells a double tap from a run.
  addEventListener("pointerdown", (event) => Link.signal("touch", [event.clientX, event.clientY]), true);
  addEventListener("resize", sendSize);
  // A long press is how a secret is read.
  addEventListener("contextmenu", (event) => /INPUT|TEXTAREA|IMG/.test(event.target.tagName) || event.preventDefault());
})();
