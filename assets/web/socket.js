// Carries the link to a server. Sockets come and go, and each is a new session, which redraws the whole screen.
(() => {
  "use strict";

  const RETRY_MS = 400;
  const SILENCE_MS = 6000;
  const WAKE_MS = 1200;
  const NativeSocket = Link.NativeSocket;
  const { emit, signal } = Link;
  let socket, hasOpened, registration, deadline;
  let attempt = 0;
  let refused = false;
  let restarting = false;

  const isOpen = () => socket && socket.readyState === NativeSocket.OPEN;

  // A half-open socket fires no event, so silence counts as a close.
  function expectWithin(ms) {
    if (!deadline) deadline = setTimeout(drop, ms);
  }

  function heard() {
    clearTimeout(deadline);
    deadline = null;
  }

  function receive({ data }) {
    heard();
    Link.receive(data);
  }

  function connect(patience = SILENCE_MS) {
    socket = new NativeSocket(`${location.origin.replace("http", "ws")}/ws?attempt=${attempt++}`);
    socket.binaryType = "arraybuffer";
    hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      if (registration) socket.send(registration);
    };
    socket.onmessage = receive;
    socket.onclose = drop;
    expectWithin(patience);
  }

  function drop() {
    heard();
    if (!socket) return;
    const wentSilent = isOpen();
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    emit("lost");
    if (refused) return;
    // What silenced the socket may have silenced the connection that a request would reuse.
    const neverOpened = !hasOpened;
    if (wentSilent && !restarting) connect(WAKE_MS);
    setTimeout(() => poll(neverOpened), neverOpened ? RETRY_MS : 100);
  }

  // Browsers slow down a page whose sockets keep failing, so a plain request goes first.
  async function poll(neverOpened = false) {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), 1500);
    try {
      const response = await fetch("/alive", { signal: request.signal });
      if (!response.ok) throw new Error(response.statusText);
      const isOutdated = (await response.text()) !== window.companionRuntime.prefix;
      if (isOutdated || restarting) return reloadInView();
      if (socket || refused) return;
      emit("trouble", neverOpened ? "no-socket" : null);
      connect();
    } catch (error) {
      emit("trouble", "no-server");
      setTimeout(poll, RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }

  // A page in the background may be given no WebGL, and would take that for good.
  function reloadInView() {
    if (document.hidden) setTimeout(poll, RETRY_MS);
    else location.reload();
  }

  // Reloads, but only once the server answers: the browser's own error page would never come back.
  function restart() {
    if (restarting) return;
    restarting = true;
    emit("restarting");
    if (socket) drop();
    else poll();
  }

  function check(ms) {
    if (!isOpen() || !registration || document.hidden) return;
    signal("ping");
    expectWithin(ms);
  }

  function wake() {
    if (isOpen()) heard();
    check(WAKE_MS);
  }

  function send(data) {
    if (!registration && typeof data !== "string") registration = data.slice(0);
    if (isOpen()) socket.send(data);
  }

  Link.carry({ connect, send, restart });
  Link.on("refused", () => (refused = true));
  setInterval(() => check(SILENCE_MS), Link.PING_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
})();
