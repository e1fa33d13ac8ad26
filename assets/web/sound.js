// The table screen's sounds, and its switch. The other end is companion/ui/motion.py.
(() => {
  "use strict";

  const SOUND = "sound";
  const NAMES = ["land", "flip", "burn", "death", "win", "verdict"];
  const TAP_MS = 400;
  const buffers = new Map();
  let audio;
  let reported = false;

  const isOn = () => localStorage.getItem(SOUND) !== "off" && Boolean(audio) && audio.state === "running";

  function report() {
    if (reported !== isOn()) Link.signal(SOUND, (reported = isOn()));
  }

  function play(name) {
    if (!isOn() || !buffers.has(name)) return;
    const source = new AudioBufferSourceNode(audio, { buffer: buffers.get(name) });
    source.connect(audio.destination);
    source.start();
  }

  async function load(name) {
    const response = await fetch(Loader.url(`sounds/${name}.wav`));
    buffers.set(name, await audio.decodeAudioData(await response.arrayBuffer()));
  }

  Link.on("stage", () => {
    audio = audio || new AudioContext();
    // If the touch that started it was on the switch, that tap must find the switch as it was seen.
    audio.onstatechange = () => setTimeout(report, TAP_MS);
    Promise.allSettled(NAMES.filter((name) => !buffers.has(name)).map(load));
  });
  Link.on("ready", () => {
    reported = false;
    report();
  });
  Link.on(SOUND, (on) => {
    localStorage.setItem(SOUND, on ? "on" : "off");
    report();
    play("land");
  });
  // A page may make a sound only through a context that a touch or a key has started.
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => audio && audio.resume(), true);

  window.Sound = { play };
})();
