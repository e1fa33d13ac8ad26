// Saves, picks and shows files for companion/ui/files.py.
(() => {
  "use strict";

  const REVOKE_MS = 60000;
  const make = (tag, fields, ...children) => {
    const element = Object.assign(document.createElement(tag), fields);
    element.append(...children);
    return element;
  };
  const button = (label, onclick, className = "") => make("button", { onclick, className }, label);
  let open;
  let failures = 0; // a browser never tries a module's address twice

  function close() {
    if (open) open.remove();
    open = null;
  }

  function overlay(content, closeLabel, ...buttons) {
    close();
    const look = "position:fixed;z-index:8;inset:0;display:flex;flex-direction:column;justify-content:center;padding:.6rem;background:#15120f;font-family:PosterSans,system-ui,sans-serif";
    const row = make("div", { style: "display:flex;gap:.6rem" }, button(closeLabel, close), ...buttons);
    open = make("div", { id: "files", role: "dialog", style: look }, ...[content].flat(), row);
    document.body.append(open);
  }

  const arriving = new Map();

  function save({ name, type, data, at, more }) {
    const text = atob(data);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    const pieces = [...(at ? arriving.get(name) : []), bytes];
    if (more) return void arriving.set(name, pieces);
    arriving.delete(name);
    const href = URL.createObjectURL(new Blob(pieces, { type }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
  }

  const base64 = (blob) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

  async function upload(file, limit, piece) {
    const size = Math.min(file.size, limit + 1);
    for (let at = 0; at === 0 || at < size; at += piece) {
      const end = Math.min(at + piece, size);
      Link.signal("file", { name: file.name, at, last: end === size, data: size ? await base64(file.slice(at, end)) : "" });
    }
  }

  const drawing = () => import(Loader.url(`picture.js${failures ? `#${failures}` : ""}`));

  // A real image with a data address is what a long press can save, in WeChat too.
  async function showPicture({ poster, viewer, failed }) {
    const frame = make("div", { style: "overflow:auto;margin:auto 0;text-align:center" }, make("progress"));
    const hint = make("p", { style: "margin:.4rem 0 0;text-align:center;color:#e2b04f", role: "status" });
    const keep = Object.assign(button(viewer.save, null, "main"), { hidden: true });
    overlay([frame, hint], viewer.close, keep);
    try {
      const { draw } = await drawing();
      const data = await draw(poster);
      const style = "width:100%;max-width:34rem;-webkit-touch-callout:default;-webkit-user-select:auto;user-select:auto";
      frame.firstChild.replaceWith(make("img", { src: `data:image/png;base64,${data}`, alt: viewer.name, style }));
      Object.assign(keep, { hidden: false, onclick: () => save({ name: viewer.name, type: "image/png", data }) });
      hint.textContent = viewer.hint;
    } catch (error) {
      failures += 1;
      frame.textContent = failed;
    }
  }

  Link.on("save", save);
  // Safari opens a chooser only straight from a tap, so the field stays on show.
  Link.on("pick", ({ label, cancel, limit, piece }) => {
    const field = make("input", { type: "file", id: "picked" });
    field.onchange = () => {
      close();
      upload(field.files[0], limit, piece).catch(() => Link.signal("file", {}));
    };
    overlay(make("div", { className: "paper" }, make("label", { htmlFor: field.id }, label), field), cancel);
    field.click();
  });
  Link.on("show_page", ({ html, print, close }) => {
    const style = "flex:1;border:0;background:#fff";
    const page = make("iframe", { sandbox: "allow-same-origin allow-modals", srcdoc: html, style });
    // Without them it is set in the device's own fonts.
    page.onload = () => drawing().then(({ lendFonts }) => lendFonts(page.contentDocument)).catch(() => (failures += 1));
    overlay(page, close, button(print, () => page.contentWindow.print(), "main"));
  });
  Link.on("show_picture", showPicture);
})();
