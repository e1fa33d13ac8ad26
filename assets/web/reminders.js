// Ticks the turn timer over the top bar, and buzzes or chimes. The other end is companion/ui/shell/reminders.py.
(() => {
  "use strict";

  const TICK_MS = 250;
  const BUZZ = [90, 70, 90];
  const CHIME_HERTZ = [659, 880];
  const NUDGE = "nudge";
  const fixed = (id, style) => Object.assign(document.createElement("div"), { id, style: `position:fixed;z-index:8;pointer-events:none;${style}` });
  const digits = fixed("timer", "top:0;font:600 15px system-ui,sans-serif;font-variant-numeric:tabular-nums");
  const fuse = fixed("fuse", "left:0;height:2px");
  let ticker, audio;

  function tick(ends, total) {
    const left = (ends - Date.now()) / 1000;
    const seconds = Math.min(Math.abs(Math.ceil(left)), 599);
    const shown = `${left <= -1 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (digits.textContent === shown) return;
    digits.textContent = shown;
    digits.style.color = fuse.style.background = left > 0 ? "#e2b04f" : "#ff8d78";
    fuse.style.width = `${left > 0 ? (100 * left) / total : 100}%`;
  }

  function show(timer) {
    clearInterval(ticker);
    digits.remove();
    fuse.remove();
    if (!timer) return;
    // The phone's own clock may be wrong, so it only measures from now.
    const ends = Date.now() + timer.left * 1000;
    const [left, width, height] = timer.box;
    Object.assign(digits.style, { left: `${left}px`, width: `${width}px`, lineHeight: `${height}px`, fontSize: `${height / 3.2}px` });
    fuse.style.top = `${height - 2}px`;
    digits.textContent = "";
    document.body.append(digits, fuse);
    tick(ends, timer.total);
    ticker = setInterval(tick, TICK_MS, ends, timer.total);
  }

  // A page may make a sound only through a context that a tap has started.
  function allowSound() {
    if (localStorage.getItem(NUDGE) !== "sound") return;
    audio = audio || new AudioContext();
    audio.resume();
  }

  function chime() {
    if (!audio || audio.state !== "running") return;
    CHIME_HERTZ.forEach((frequency, place) => {
      const at = audio.currentTime + place * 0.14;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
      volume.gain.setTargetAtTime(0.12, at, 0.01).setTargetAtTime(0, at + 0.05, 0.12);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 1);
    });
  }

  function nudge() {
    const way = localStorage.getItem(NUDGE);
    if (way === "buzz") navigator.vibrate(BUZZ);
    if (way === "sound") chime();
  }

  Link.on("timer", show);
  Link.on("lost", () => show(null));
  Link.on("called", nudge);
  Link.on(NUDGE, (way) => {
    localStorage.setItem(NUDGE, way);
    allowSound();
    // So that the player knows what to expect.
    if (way === "sound") audio.resume().then(chime);
    else nudge();
  });
  Link.on("ready", () => Link.signal(NUDGE, { way: localStorage.getItem(NUDGE) || "off", can_buzz: "vibrate" in navigator }));
  addEventListener("pointerup", allowSound, true);
})();
