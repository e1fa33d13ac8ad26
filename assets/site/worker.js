// Runs companion/solo/app.py. The page's first message says how to start, and the rest are frames.
(() => {
  const waiting = [];
  let deliver = (frame) => waiting.push(frame);

  async function run({ scope, version, writer, language, large, maxTouchPoints }) {
    // An iPad calls itself a Mac. Pyodide tells them apart by this, which a worker lacks, to avoid a crash.
    Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
    const storage = new BrowserStorage(scope, writer);
    const [{ pyodide, forget }, image, house] = await Promise.all([
      Python.start(`${scope} v/${version}`, {
        onPreparing: () => postMessage({ preparing: true }),
        onNearlyReady: () => postMessage({ nearlyReady: true }),
      }),
      storage.read(),
      fetch("house.json").then((response) => response.text()),
    ]);
    self.pyodide = pyodide; // for the browser's console, and the benchmark
    const bytes = pyodide.runPython("lambda array: array.to_bytes()");

    async function write(size, blocks, isPlaying) {
      const changed = blocks.toJs();
      const attempt = () => storage.write(size, changed, isPlaying);
      try {
        // A game matters more than a quick start.
        await attempt().catch(async (error) => (error.name === "QuotaExceededError" && (await forget()), attempt()));
        return "";
      } catch (error) {
        if (error.name === "NotTheWriter") postMessage({ stopped: "elsewhere" });
        return error.name;
      }
    }

    const post = (frame) => postMessage({ frame: typeof frame === "string" ? frame : frame.toJs().buffer });
    const settings = { address: scope, language, large, house };
    const app = pyodide.pyimport("companion.solo.app").start.callKwargs("/data", bytes(image), write, post, settings);
    if (!app) return postMessage({ stopped: "unreadable" });
    const take = app.deliver;
    deliver = (frame) => take(typeof frame === "string" ? frame : bytes(frame));
    waiting.splice(0).forEach(deliver);
    await app.run();
  }

  self.onmessage = ({ data }) => {
    self.onmessage = (event) => deliver(event.data);
    run(data).catch((error) => {
      console.error(error);
      postMessage({ stopped: "failed" });
    });
  };
})();
