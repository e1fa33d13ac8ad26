// The page's link to its session, in companion/ui/shell/session.py. Text frames are signals; binary ones are Flet's.
// Flet's own reconnection backs off without limit and speaks English, so it gets a socket that never closes.
// Beneath that is a carrier, with `connect`, `send` and `restart`: socket.js for a server, or the site's worker.
(() => {
  "use strict";

  const events = new EventTarget();
  let facade, carrier;

  class LastingSocket extends EventTarget {
    constructor() {
      super();
      this.readyState = WebSocket.OPEN;
      this.protocol = "";
      facade = this;
      setTimeout(() => this.dispatchEvent(new Event("open")));
      carrier.connect();
    }

    send(data) {
      carrier.send(data);
    }

    close() {}
  }

  window.Link = {
    PING_MS: 2000,
    NativeSocket: window.WebSocket,
    carry: (chosen) => (carrier = chosen),
    restart: () => carrier.restart(),
    signal: (name, value = null) => carrier && carrier.send(JSON.stringify([name, value])),
    emit: (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })),
    on: (name, handle) => events.addEventListener(name, (event) => handle(event.detail)),
    receive(data) {
      if (typeof data !== "string") facade.dispatchEvent(new MessageEvent("message", { data }));
      else for (const [name, value] of Object.entries(JSON.parse(data))) Link.emit(name, value);
    },
  };
  // Flet reports which button was tapped, but not where or when, and only those tell a double tap from a run.
  addEventListener("pointerdown", ({ clientX, clientY, timeStamp }) => {
    Link.signal("touch", [clientX, clientY, timeStamp / 1000]);
  }, true);
  // With no table to keep it, the tab keeps unfinished work.
  const DRAFT = "draft" + location.pathname;
  Link.on("draft", (text) => (text ? sessionStorage.setItem(DRAFT, text) : sessionStorage.removeItem(DRAFT)));
  Link.on("ready", () => DRAFT in sessionStorage && Link.signal("draft", sessionStorage.getItem(DRAFT)));
  window.WebSocket = Object.assign(LastingSocket, { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 });
})();
