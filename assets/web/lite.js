// The page for browsers that can't run Flet. A secret is fetched under a finger and dropped when it lifts.
(() => {
  "use strict";

  const POLL_MS = 2000;
  const CHOICES_MS = 25000;
  const SMALLEST_PX = 7;
  const byId = (id) => document.getElementById(id);
  const { stage, url } = byId("stage").dataset;
  const secret = byId("secret");
  let press = null;

  const card = () => fetch(`${url}/secret`, { method: "POST" }).then((response) => response.json());
  const add = (parent, tag, textContent) => parent.appendChild(Object.assign(document.createElement(tag), { textContent }));

  function cover() {
    press = null;
    secret.hidden = true;
    secret.textContent = "";
  }

  function coverChoices() {
    if (!byId("choices")) return;
    byId("choices").hidden = true;
    byId("choose").hidden = false;
    byId("choice").textContent = "";
  }

  async function show() {
    const mine = (press = {});
    const found = await card();
    if (press !== mine || !found) return;
    for (const [heading, text] of found.lines) {
      add(secret, "dt", heading);
      add(secret, "dd", text);
    }
    secret.hidden = false;
    shrinkToFit();
  }

  // The finger that holds the card can't also scroll it.
  function shrinkToFit() {
    secret.style.fontSize = "";
    let size = parseFloat(getComputedStyle(secret).fontSize);
    while (secret.scrollHeight > secret.clientHeight && size > SMALLEST_PX) secret.style.fontSize = `${(size -= 0.5)}px`;
  }

  async function offerChoices() {
    const found = await card();
    coverChoices();
    for (const [value, label] of found.choices) add(byId("choice"), "option", label).value = value;
    byId("choices").hidden = false;
    byId("choose").hidden = true;
    setTimeout(coverChoices, CHOICES_MS);
  }

  async function follow() {
    const now = await fetch(`${url}/stage`).then((response) => response.json()).catch(() => stage);
    if (now === stage) setTimeout(follow, POLL_MS);
    else location.replace(url);
  }

  if (byId("hold")) byId("hold").addEventListener("pointerdown", show);
  if (byId("choose")) byId("choose").addEventListener("click", offerChoices);
  for (const name of ["pointerup", "pointercancel", "blur", "pagehide"]) addEventListener(name, cover);
  addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("visibilitychange", () => {
    cover();
    coverChoices();
  });
  setTimeout(follow, POLL_MS);
})();
