// Round Flet, on a server's page and on the static site's: does what a canvas can't.
(() => {
  "use strict";

  const REDRAW_MS = 300;
  const main = document.querySelector("main");
  let width = 0;
  let height = 0;
  let isComposing = false;

  function sendSize() {
    const isKeyboard = width === innerWidth && /INPUT|TEXTAREA/.test(document.activeElement.tagName);
    width = innerWidth;
    height = isKeyboard ? Math.max(height, innerHeight) : innerHeight;
    // The page keeps its size under a keyboard. Android shrinks the window for one, and iOS only the viewport.
    const keyboard = isKeyboard ? height - visualViewport.height * visualViewport.scale : 0;
    Link.signal("size", { width, height, keyboard });
  }

  // Flutter scrolls to the caret only when it moves. Moving it would break off pinyin that is being typed.
  function showCaret() {
    const field = document.activeElement;
    if (isComposing || !field.selectionEnd) return;
    for (const range of [[0, 0], [field.selectionStart, field.selectionEnd]]) {
      field.setSelectionRange(...range);
      field.dispatchEvent(new Event("input"));
    }
  }

  Link.on("above_keyboard", () => setTimeout(showCaret, REDRAW_MS));
  addEventListener("compositionstart", () => (isComposing = true), true);
  addEventListener("compositionend", () => (isComposing = false), true);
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
  // Flutter scales all of its text by the root's font size.
  Link.on("text_scale", (scale) => (document.documentElement.style.fontSize = `${16 * scale}px`));
  // A tap that became a question is felt, since its sender may already be looking at the cards.
  Link.on("asked", () => navigator.vibrate && navigator.vibrate(40));
  for (const each of [window, visualViewport]) each.addEventListener("resize", sendSize);
  // A long press is how a secret is read.
  addEventListener("contextmenu", (event) => /INPUT|TEXTAREA|IMG/.test(event.target.tagName) || event.preventDefault());
})();
