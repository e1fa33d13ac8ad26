// The page for browsers that can't run Flet. A secret is fetched under a finger and dropped when it lifts.
(() => {
  "use strict";

  const POLL_MS = 2000;
  const PATIENCE_MS = 2500;
  const GIVE_UP_MS = 10000;
  const CHOICES_MS = 120000;
  const SMALLEST_PX = 12;
  const READING_MS = 4000;
  const CREEP_MS = 60;
  const PAINT_MS = 120;
  const byId = (id) => document.getElementById(id);
  const secret = byId("secret");
  const { stage, url } = secret.dataset;
  let press = null;
  let idle;

  const add = (parent, tag, textContent) => parent.appendChild(Object.assign(document.createElement(tag), { textContent }));

  // The server's answer, or null. A dead Wi-Fi gives no error, so slowness counts as being down.
  async function ask(path, method) {
    const slow = setTimeout(() => (byId("down").hidden = false), PATIENCE_MS);
    const answer = fetch(`${url}/${path}`, { method }).then((response) => response.json());
    try {
      const found = await Promise.race([answer, new Promise((_, reject) => setTimeout(reject, GIVE_UP_MS))]);
      byId("down").hidden = true;
      return found;
    } catch (error) {
      byId("down").hidden = false;
      return null;
    } finally {
      clearTimeout(slow);
    }
  }

  const card = () => ask("secret", "POST");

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
    byId("choices").reset();
    byId("choices").style.visibility = "";
  }

  function touched() {
    clearTimeout(idle);
    idle = setTimeout(coverChoices, CHOICES_MS);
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
    fit();
  }

  // The finger that holds the card can't also scroll it, so what is still too long creeps up by itself.
  function fit() {
    secret.style.fontSize = "";
    if (secret.scrollHeight > secret.clientHeight) secret.style.fontSize = `${SMALLEST_PX}px`;
    creep(press, 0);
  }

  function creep(mine, top) {
    if (press !== mine) return;
    secret.scrollTop = top;
    setTimeout(() => creep(mine, top + 1), top ? CREEP_MS : READING_MS);
  }

  async function offerChoices() {
    const found = await card();
    if (!found || document.hidden) return;
    const list = byId("choice");
    coverChoices();
    // With nothing chosen, OK must not take whichever name comes first.
    if (!found.chosen) add(list, "option", list.dataset.prompt).value = "";
    for (const [value, label] of found.choices) add(list, "option", label).value = value;
    list.value = found.chosen || "";
    if (byId("different")) byId("different").checked = found.reads_differently;
    byId("choices").hidden = false;
    byId("choose").hidden = true;
    touched();
  }

  async function follow() {
    const now = await ask("stage", "GET");
    if (now === null || now === stage) setTimeout(follow, POLL_MS);
    else leave(() => location.replace(url));
  }

  const showsSecret = () => !secret.hidden || (byId("choices") && !byId("choices").hidden);

  // The browser keeps a picture of a page that is left, and shows it during the back swipe.
  function leave(go) {
    cover();
    if (byId("choices")) byId("choices").style.visibility = "hidden";
    setTimeout(go, PAINT_MS);
  }

  function putOff(event, go) {
    if (!showsSecret()) return;
    event.preventDefault();
    leave(go);
  }

  if (byId("hold")) byId("hold").addEventListener("pointerdown", show);
  if (byId("choose")) byId("choose").addEventListener("click", offerChoices);
  for (const name of ["pointerup", "pointercancel", "blur", "pagehide"]) addEventListener(name, cover);
  for (const name of ["pointerdown", "keydown", "input"]) addEventListener(name, touched, true);
  addEventListener("submit", (event) => putOff(event, () => event.target.submit()));
  addEventListener("click", (event) => event.target.href && putOff(event, () => location.assign(event.target.href)));
  addEventListener("pagehide", coverChoices);
  addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("visibilitychange", () => {
    cover();
    coverChoices();
  });
  follow();
})();
