// Saves, picks and shows files for companion/ui/files.py.
(() => {
  "use strict";

  const REVOKE_MS = 60000;
  const PIECE_MS = 22; // a session takes 50 messages a second
  const PIECES_AHEAD = 8;
  const make = (tag, fields, ...children) => {
    const element = Object.assign(document.createElement(tag), fields);
    element.append(...children);
    return element;
  };
  const button = (label, onclick, className = "") => make("button", { onclick, className }, label);
  // An iPhone's browsers all call themselves Safari, and its home-screen apps are `standalone`.
  const WEB_VIEW = /MicroMessenger|\bQQ\/|Weibo|DingTalk|AlipayClient|FBAN|FBAV|Instagram|\bLine\/|; wv\)|(iPhone|iPad)(?!.*Safari\/)/;
  const isHomeScreenApp = Boolean(navigator.standalone) && navigator.maxTouchPoints > 0;
  const isWebView = !isHomeScreenApp && WEB_VIEW.test(navigator.userAgent);
  const canDownload = !isHomeScreenApp && !isWebView;
  let open;
  let unanswered = null; // pieces of the file that is going up; null once it has been cut off
  let failures = 0; // a browser never tries a module's address twice

  // Says whether anything was open.
  function close() {
    const wasOpen = Boolean(open);
    if (open) open.remove();
    open = null;
    return wasOpen;
  }

  function overlay(content, closeLabel, ...buttons) {
    close();
    const look = "position:fixed;z-index:8;inset:0;display:flex;flex-direction:column;justify-content:center;padding:.6rem;background:#15120f;font-family:PosterSans,system-ui,sans-serif";
    const row = make("div", { style: "display:flex;gap:.6rem" }, button(closeLabel, close), ...buttons);
    open = make("div", { id: "files", role: "dialog", style: look }, ...[content].flat(), row);
    document.body.append(open);
  }

  function download(file) {
    const href = URL.createObjectURL(file);
    make("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
  }

  const canShare = (file) => !canDownload && Boolean(navigator.canShare) && navigator.canShare({ files: [file] });
  const needsBrowser = (file) => isWebView || !(canDownload || canShare(file));

  // Only straight from a click, or Safari refuses. In a home-screen app a download often saves nothing.
  function handOver(file, words, status, onShared) {
    if (needsBrowser(file)) status.textContent = words["files.open_browser"];
    if (!canShare(file)) return download(file);
    navigator.share({ files: [file] }).then(onShared, ({ name }) => {
      if (name !== "AbortError") status.textContent = words[isWebView ? "files.open_browser" : "files.not_shared"];
    });
  }

  function save(file, words) {
    if (canDownload) return download(file);
    const [says, label] = needsBrowser(file) ? ["files.open_browser", "files.try_anyway"] : ["files.share_how", "files.save"];
    const status = make("p", { role: "status" }, words[says]);
    const paper = make("div", { className: "paper", style: "margin-bottom:.6rem;overflow-wrap:anywhere" }, make("b", {}, file.name), status);
    const keep = button(words[label], () => handOver(file, words, status, close), needsBrowser(file) ? "" : "main");
    overlay(paper, words.close, keep);
  }

  function bytesOf(data) {
    const text = atob(data);
    return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  }

  const arriving = new Map();

  function receive({ name, type, data, at, more, words }) {
    const pieces = [...(at ? arriving.get(name) : []), bytesOf(data)];
    if (more) return void arriving.set(name, pieces);
    arriving.delete(name);
    save(new File(pieces, name, { type }), words);
  }

  const base64 = (blob) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

  // Only a few pieces go ahead of the session's answers, or a ping would wait behind them until the link was dropped.
  // Closing the panel stops it. Says whether every piece was sent.
  async function upload(file, piece, progress) {
    const panel = open;
    unanswered = 0;
    for (let at = 0; at === 0 || at < file.size; at += piece) {
      const data = file.size ? await base64(file.slice(at, at + piece)) : "";
      do await new Promise((resolve) => setTimeout(resolve, PIECE_MS));
      while (unanswered >= PIECES_AHEAD && open === panel);
      if (open !== panel || unanswered === null) return false;
      unanswered += 1;
      Link.signal("file", { name: file.name, at, last: at + piece >= file.size, data });
      progress.value = at / file.size || 0;
    }
    return true;
  }

  // Safari opens a chooser only straight from a tap, so the field stays on show.
  function pick({ label, cancel, limit, piece, too_large: tooLarge, interrupted }) {
    const field = make("input", { type: "file", id: "picked" });
    const [status, progress] = [make("p", { role: "status" }), make("progress", { hidden: true, value: 0 })];
    field.onchange = async () => {
      const [file] = field.files;
      status.textContent = file && file.size > limit ? tooLarge : "";
      if (!file || file.size > limit) return;
      field.disabled = true;
      progress.hidden = false;
      if (await upload(file, piece, progress).catch(() => false)) return close();
      progress.hidden = true;
      status.textContent = interrupted;
    };
    overlay(make("div", { className: "paper" }, make("label", { htmlFor: field.id }, label), field, progress, status), cancel);
    field.click();
  }

  const drawing = () => import(Loader.url(`picture.js${failures ? `#${failures}` : ""}`));

  // A real image with a data address is what a long press can save, in WeChat too.
  async function showPicture({ poster, viewer, failed, words }) {
    const frame = make("div", { style: "overflow:auto;margin:auto 0;text-align:center" }, make("progress"));
    const hint = make("p", { style: "margin:.4rem 0 0;text-align:center;color:#e2b04f", role: "status" });
    const keep = Object.assign(button(words["files.save"], null, "main"), { hidden: true });
    overlay([frame, hint], words.close, keep);
    try {
      const { draw } = await drawing();
      const data = await draw(poster);
      const style = "width:100%;max-width:34rem;-webkit-touch-callout:default;-webkit-user-select:auto;user-select:auto";
      frame.firstChild.replaceWith(make("img", { src: `data:image/png;base64,${data}`, alt: viewer.name, style }));
      const file = new File([bytesOf(data)], viewer.name, { type: "image/png" });
      Object.assign(keep, { hidden: false, onclick: () => handOver(file, words, hint) });
      hint.textContent = viewer.hint;
    } catch (error) {
      failures += 1;
      frame.textContent = failed;
    }
  }

  Link.on("save", receive);
  Link.on("pick", pick);
  Link.on("file_taken", (isTaken) => (unanswered = isTaken && unanswered !== null ? unanswered - 1 : null));
  Link.on("lost", () => (unanswered = null));
  Link.on("show_page", ({ html, print, close }) => {
    const style = "flex:1;border:0;background:#fff";
    const page = make("iframe", { sandbox: "allow-same-origin allow-modals", srcdoc: html, style });
    // Without them it is set in the device's own fonts.
    page.onload = () => drawing().then(({ lendFonts }) => lendFonts(page.contentDocument)).catch(() => (failures += 1));
    overlay(page, close, button(print, () => page.contentWindow.print(), "main"));
  });
  Link.on("show_picture", showPicture);

  window.Files = { close, isWebView, save };
})();
