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

  function close() {
    if (open) open.remove();
    open = null;
  }

  function overlay(content, closeLabel, ...buttons) {
    close();
    const look = "position:fixed;z-index:8;inset:0;display:flex;flex-direction:column;justify-content:center;padding:.6rem;background:#15120f";
    const row = make("div", { style: "display:flex;gap:.6rem" }, button(closeLabel, close), ...buttons);
    open = make("div", { id: "files", role: "dialog", style: look }, content, row);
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

  function showImage(file) {
    const image = make("img", { src: `data:${file.type};base64,${file.data}`, alt: file.name, style: "width:100%" });
    overlay(make("div", { style: "overflow:auto" }, image), file.close, button(file.save, () => save(file), "main"));
  }

  async function pngOf(svg) {
    const image = make("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = make("canvas", { width: image.naturalWidth, height: image.naturalHeight });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL("image/png").split(",")[1];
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
    overlay(page, close, button(print, () => page.contentWindow.print(), "main"));
  });
  Link.on("show_image", showImage);
  Link.on("show_picture", async ({ svg, ...file }) => showImage({ ...file, type: "image/png", data: await pngOf(svg) }));
  addEventListener("popstate", close, true);
})();
