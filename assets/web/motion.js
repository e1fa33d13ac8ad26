// Plays cues over Flet's frame, which already shows the final state. The other end is companion/ui/motion.py.
// A show's animations are all made at its start, so it is ended, or sought in, as one.
(() => {
  "use strict";

  const TAP_MS = 300;
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let players = { glow };
  let playing;

  class Show {
    constructor() {
      this.layer = document.createElement("div");
      Object.assign(this.layer, { id: "show", ariaHidden: "true", style: "position:fixed;z-index:7;inset:0;pointer-events:none" });
      this.animations = [];
      this.sounds = [];
      this.timers = [];
    }

    // Times are in milliseconds from the show's start.
    animate(element, keyframes, delay, duration, options) {
      this.animations.push(element.animate(keyframes, { delay, duration, fill: "both", easing: "ease-in-out", ...options }));
    }

    sound(name, at) {
      this.sounds.push({ name, at });
    }

    start() {
      document.body.append(this.layer);
      this.timers = this.sounds.map(({ name, at }) => setTimeout(Sound.play, at, name));
      Promise.all(this.animations.map((each) => each.finished)).then(() => this.end(), () => {});
    }

    end() {
      this.timers.forEach(clearTimeout);
      for (const each of this.animations) each.cancel();
      this.layer.remove();
    }
  }

  // All that a phone plays.
  function glow(show, { ink }, at) {
    show.layer.style.boxShadow = `inset 0 0 22px 3px ${ink}`;
    show.animate(show.layer, { opacity: [0, 0.9, 0], offset: [0, 0.25, 1] }, at, 900);
  }

  function stop() {
    if (playing) playing.end();
    playing = null;
  }

  function play(cues) {
    stop();
    if (document.hidden || !cues.length || !cues.every(({ kind }) => kind in players)) return;
    const show = (playing = new Show());
    cues.reduce((at, cue) => players[cue.kind](show, cue, at), 0);
    if (!stillness.matches) return show.start();
    stop();
    for (const { name } of show.sounds.filter(({ name }) => name !== "flip").slice(-1)) Sound.play(name);
  }

  // A tap goes through to whatever its sender could see. On something that hid the board, it only ends the show.
  function touched({ target }) {
    if (!playing || !playing.layer.contains(target)) return stop();
    const show = playing;
    show.timers.forEach(clearTimeout);
    show.layer.style.opacity = 0;
    setTimeout(() => show.end(), TAP_MS);
  }

  Link.on("stage", async (palette) => {
    for (const [name, colour] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, colour);
    players = { glow, ...(await import(Loader.url("motion/cues.js"))) };
  });
  Link.on("cues", play);
  for (const signal of ["lost", "ready", "restarting"]) Link.on(signal, stop);
  Link.on("secret_shown", (kind) => kind && stop());
  addEventListener("pointerdown", touched, true);
  for (const event of ["keydown", "resize"]) addEventListener(event, stop, true);
  stillness.addEventListener("change", stop);
})();
