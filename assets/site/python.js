// Starts Pyodide with the app imported. That takes many seconds, so its memory is then kept, and later starts
// begin from the copy. The copy is made before any game is read, and belongs to one version's cache.
const Python = (() => {
  const LIBRARY = "/lib/app";
  const ABI = "2026_0"; // as in companion/site/python_files.py
  const TAR_BLOCK = 512;
  const PIECE_BYTES = 2 ** 20;
  const beside = (name) => new URL(name, self.location.href).href;
  const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());

  function* entries(tar) {
    const decoder = new TextDecoder();
    const field = (at, size) => decoder.decode(tar.subarray(at, at + size)).split("\0", 1)[0];
    for (let at = 0; tar[at]; ) {
      const size = parseInt(field(at + 124, 12), 8);
      const path = [LIBRARY, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
      at += TAR_BLOCK;
      yield [path, tar.subarray(at, at + size)];
      at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
    }
  }

  // Pyodide's copy of memory leaves out native libraries. Linked before Python starts, they are always
  // at the same addresses, where the copy expects them.
  async function addFiles(module, archives) {
    const native = new Map();
    for (const [path, body] of (await archives).flatMap((tar) => [...entries(tar)])) {
      module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      module.FS.writeFile(path, body, { canOwn: true });
      if (path.endsWith(".so")) native.set(path, URL.createObjectURL(new Blob([body])));
    }
    // This early, the linker reads addresses and not files.
    module.locateFile = (path) => native.get(path);
    for (const [path, address] of native) {
      await module.loadDynamicLibrary(path, { loadAsync: true, global: false, nodelete: true }, {});
      URL.revokeObjectURL(address);
    }
  }

  async function load(options) {
    const archives = Promise.all(["libraries.tar", "app.tar"].map((name) => bytesOf(fetch(beside(name)))));
    const [{ loadPyodide }, { default: create }] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(beside(`pyodide/${name}`))),
    );
    return new Promise((resolve, reject) => {
      function beforePython(module) {
        module.addRunDependency("app");
        addFiles(module, archives).then(() => module.removeRunDependency("app"), reject);
      }

      async function createPyodideModule(settings) {
        const module = await create(Object.assign(settings, { preRun: [...settings.preRun, beforePython] }));
        // Pyodide asks for room for a copy of its memory, but its own build ignores that.
        if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
        return module;
      }

      loadPyodide({
        indexURL: beside("pyodide/"),
        lockFileContents: { info: { abi_version: ABI }, packages: {} },
        env: { PYTHONPATH: LIBRARY, PYPINYIN_NO_DICT_COPY: "1" },
        createPyodideModule,
        ...options,
      }).then(resolve, reject);
    });
  }

  // Pyodide keeps its options for good. This stands in for a promise, and lets go of it when it is awaited.
  function forOneUse(promise) {
    return {
      then(...handlers) {
        promise.then(...handlers);
        promise = null;
      },
    };
  }

  // A response made straight from the bytes would copy them all.
  function inPieces(bytes) {
    return new ReadableStream({
      pull(stream) {
        stream.enqueue(bytes.slice(0, PIECE_BYTES));
        bytes = bytes.length > PIECE_BYTES ? bytes.subarray(PIECE_BYTES) : null;
        if (!bytes) stream.close();
      },
    });
  }

  async function start(cacheName, { onPreparing, onNearlyReady }) {
    const cache = await caches.open(cacheName);
    const forget = () => cache.delete(beside("memory"));
    const kept = await cache.match(beside("memory"));
    if (kept) {
      onNearlyReady();
      try {
        return { pyodide: await load({ _loadSnapshot: forOneUse(bytesOf(kept)) }), forget };
      } catch (error) {
        console.error(error);
        await forget();
      }
    }
    onPreparing();
    const pyodide = await load({ _makeSnapshot: true });
    pyodide.runPython("import gc; gc.disable(); import companion.solo.app, companion.solo.warm; companion.solo.warm.warm()");
    const memory = new Response(inPieces(pyodide.makeMemorySnapshot()));
    onNearlyReady();
    // With no room for it, every start is a slow one.
    cache.put(beside("memory"), memory).catch(() => {});
    return { pyodide, forget };
  }

  return { start };
})();
