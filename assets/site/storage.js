// The database's blocks in IndexedDB, for the page and its worker. One origin may hold several sites.
// The newest tab is the writer. Every write checks that in its own transaction, so not even a frozen tab is a second.
class BrowserStorage {
  constructor(scope, writer) {
    this.name = `companion ${scope}`;
    this.writer = writer;
  }

  static answer(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  async open() {
    const request = indexedDB.open(this.name);
    request.onupgradeneeded = () => ["blocks", "facts"].forEach((name) => request.result.createObjectStore(name));
    return BrowserStorage.answer(request);
  }

  // A phone may close the connection of a page that sleeps, so one that has failed isn't used again.
  async transact(mode, work) {
    const begin = () => this.db.transaction(["blocks", "facts"], mode, { durability: "strict" });
    let transaction;
    try {
      transaction = begin();
    } catch (error) {
      this.db = await this.open();
      transaction = begin();
    }
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error || new Error("aborted"));
    });
    try {
      return (await Promise.all([work(transaction.objectStore("blocks"), transaction.objectStore("facts")), ended]))[0];
    } catch (error) {
      try {
        transaction.abort();
      } catch (alreadyEnded) {}
      this.db.close();
      throw transaction.error || error;
    }
  }

  fact(name) {
    return this.transact("readonly", (blocks, facts) => BrowserStorage.answer(facts.get(name)));
  }

  claim() {
    return this.transact("readwrite", (blocks, facts) => facts.put(this.writer, "writer"));
  }

  read() {
    return this.transact("readonly", async (blocks, facts) => {
      const requests = [facts.get("size"), blocks.getAllKeys(), blocks.getAll()];
      const [size, offsets, contents] = await Promise.all(requests.map(BrowserStorage.answer));
      const image = new Uint8Array(size || 0);
      offsets.forEach((offset, index) => image.set(contents[index].subarray(0, size - offset), offset));
      return image;
    });
  }

  write(size, changed, isPlaying) {
    return this.transact("readwrite", async (blocks, facts) => {
      if ((await BrowserStorage.answer(facts.get("writer"))) !== this.writer) throw new DOMException("", "NotTheWriter");
      for (const [offset, block] of changed) blocks.put(block, offset);
      blocks.delete(IDBKeyRange.lowerBound(size));
      facts.put(size, "size");
      facts.put(isPlaying, "playing");
    });
  }
}
