// Draws a poster, as companion/ui/poster.py describes it, as a page from a 1940s dossier. Loaded on first use.
const WIDTH = 1080;
const DESK = 36; // shows round the paper
const LEFT = 96;
const INNER = WIDTH - 2 * LEFT;
const [INK, FADED, PAPER, CARD, GOLD] = ["#2a2118", "#65573f", "#eadfc6", "#f8f1df", "#c8962e"];
const EMOJI = '"Apple Color Emoji", "Segoe UI Emoji"';
const FONTS = { sans: `PosterSans, ${EMOJI}, PosterPieces, sans-serif`, serif: "PosterSerif, PosterSans, serif" };
// A hat, a face, and a coat with its collar up, in a square of 100.
const AGENT = new Path2D(
  "M33 33l4-18q2-5 7-3l6 2 6-2q5-2 7 3l4 18q13 1 15 4-8 7-32 7t-32-7q2-3 15-4z" +
  "M35 45q15 3 30 0 0 15-15 23-15-8-15-23z" +
  "M4 100q2-19 22-26l-2-6 8-10q5 9 15 14l-4 28zM96 100q-2-19-22-26l2-6-8-10q-5 9-15 14l4 28zM48 75h4l2 25h-8z"
);
// What a line never breaks inside: a word, a flag, or a character with its marks and any closing punctuation.
const UNBROKEN = /(?:[\p{sc=Latin}\d'’]{1,20}|\p{RI}{2}|.)(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}，。、：；！？）”,.:;!?)]|\u200d.)*/gsu;

// The same specks every time, so that every phone makes the same picture.
function scatter(seed) {
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

function surface(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

function box(pen, colour, ...rectangle) {
  pen.fillStyle = colour;
  pen.fillRect(...rectangle);
}

function stroke(pen, colour, lineWidth, path) {
  Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: "round", lineCap: "round" });
  pen.stroke(new Path2D(path));
}

function turned(pen, x, y, angle, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  draw();
  pen.restore();
}

function shadowed(pen, blur, draw) {
  pen.save();
  Object.assign(pen, { shadowColor: "#00000059", shadowBlur: blur, shadowOffsetY: blur / 3 });
  draw();
  pen.restore();
}

function wrapped(pen, text, width) {
  const lines = [""];
  for (const piece of text.replace(/\s+/g, " ").match(UNBROKEN) || []) {
    const line = lines[lines.length - 1];
    if (line && pen.measureText((line + piece).trimEnd()).width > width) lines.push(piece.trimStart());
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

// Writes from `y` down, or centred on it if `middle`, and gives the height. Text shrinks to fit, and is never cut.
function write(pen, text, x, y, { size, width = INNER, lines: most = 99, colour = INK, font = "sans", bold, align = "left", middle }) {
  if (!text) return 0;
  const room = most * size;
  let lines;
  for (size += 1; size > 10 && (!lines || lines.length * size > room); ) {
    size -= 1;
    pen.font = `${bold ? "bold " : ""}${size}px ${FONTS[font]}`;
    lines = wrapped(pen, text, width);
  }
  const step = size * (middle ? 1.15 : 1.36);
  const top = middle ? y - (lines.length * step) / 2 : y;
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  lines.forEach((line, index) => pen.fillText(line, x, top + (index + 0.5) * step + size * 0.36, width));
  return lines.length * step;
}

// A rubber stamp, which has missed the paper here and there.
function stamp(pen, text, x, y, { size, colour, angle, widest, ground = "transparent" }) {
  pen.font = `${size}px ${FONTS.serif}`;
  const width = Math.ceil(Math.min(widest, pen.measureText(text).width + size));
  const height = Math.ceil(size * 1.75);
  const edge = size / 11;
  const rubber = surface(width, height);
  const frame = (inset) => `M${inset} ${inset}H${width - inset}V${height - inset}H${inset}z`;
  box(rubber, ground, edge, edge, width - 2 * edge, height - 2 * edge);
  stroke(rubber, colour, edge, frame(edge));
  stroke(rubber, colour, edge / 3, frame(edge * 2.3));
  write(rubber, text, width / 2, height / 2, { size, width: width - size * 0.8, lines: 1, colour, font: "serif", align: "center", middle: true });
  rubber.globalCompositeOperation = "destination-out";
  const next = scatter(width);
  for (let speck = 0; speck < (width * height) / 70; speck++) {
    box(rubber, "#000000b0", next() * width, next() * height, (next() * size) / 22, (next() * size) / 34);
  }
  turned(pen, x, y, angle, () => pen.drawImage(rubber.canvas, -width / 2, -height / 2));
}

function paper(pen, height, tab) {
  const [top, width, tall] = [DESK + 52, WIDTH - 2 * DESK, height - 2 * DESK - 52];
  box(pen, "#1b1612", 0, 0, WIDTH, height);
  pen.fillStyle = "#b8975c";
  pen.fill(new Path2D(`M${DESK - 14} ${top + tall + 14}V${DESK + 6}l12-12h470l44 46H${WIDTH - DESK + 14}V${top + tall + 14}z`));
  write(pen, tab, DESK + 30, DESK + 22, { size: 26, width: 430, lines: 1, font: "serif", middle: true });
  shadowed(pen, 18, () => box(pen, PAPER, DESK, top, width, tall));
  const next = scatter(1942);
  for (let fibre = 0; fibre < tall * 1.5; fibre++) {
    box(pen, "#65573f1f", DESK + next() * (width - 6), top + next() * (tall - 3), 1 + next() * 5, 1 + next() * 2);
  }
  turned(pen, WIDTH - 150, top - 30, 0.12, () => {
    shadowed(pen, 5, () => stroke(pen, "#8d8f91", 5, "M12 34v66a10 10 0 0 0 20 0V16a16 16 0 0 0-32 0v92"));
  });
}

function masthead(pen, poster) {
  let y = 128;
  y += write(pen, poster.title, LEFT, y, { size: 76, width: INNER - 110, lines: 1, font: "serif" });
  y += write(pen, poster.dateline, LEFT, y, { size: 28, colour: FADED }) + 18;
  box(pen, INK, LEFT, y, INNER, 5);
  box(pen, INK, LEFT, y + 10, INNER, 2);
  stamp(pen, poster.stamp, WIDTH / 2, y + 142, { size: 92, colour: poster.colour, angle: -0.06, widest: INNER - 60 });
  y += 262;
  y += write(pen, poster.headline, WIDTH / 2, y, { size: 52, lines: 3, bold: true, align: "center" }) + 8;
  for (const reason of poster.reasons) y += write(pen, reason, WIDTH / 2, y, { size: 32, colour: FADED, align: "center" });
  return y;
}

function photograph(pen, { colour, curve, out, own_colour }, x, y, width, height) {
  box(pen, `${colour}30`, x, y, width, height);
  for (let line = 1; line < 6; line++) box(pen, `${colour}38`, x, y + (line * height) / 6, width, 1.5);
  if (curve.length) {
    const points = curve.map(([across, up]) => [x + across * width, y + height - up * (height - 14)]);
    pen.fillStyle = `${colour}70`;
    pen.fill(new Path2D(`M${points.join("L")}V${y + height}H${x}z`));
    stroke(pen, colour, 5, `M${points.join("L")}`);
  } else {
    turned(pen, x + (width - height) / 2, y, 0, () => {
      pen.scale(height / 100, height / 100);
      pen.fillStyle = out ? "#9a8d76" : own_colour;
      pen.fill(AGENT);
      box(pen, colour, 33.5, 27, 33, 5);
    });
  }
}

function chips(pen, all, centre, y) {
  pen.font = `23px ${FONTS.sans}`;
  const widths = all.map(({ text }) => pen.measureText(text).width + 24);
  let x = centre - widths.reduce((sum, width) => sum + width + 8, -8) / 2;
  all.forEach(({ text, colour }, index) => {
    box(pen, colour, x, y, widths[index], 34);
    write(pen, text, x + widths[index] / 2, y + 17, { size: 23, colour: "#fff", align: "center", middle: true });
    x += widths[index] + 8;
  });
}

function people(pen, all, top) {
  const [gap, photo] = [24, 130];
  const across = all.length === 4 ? 2 : 3;
  const width = (INNER - (across - 1) * gap) / across;
  const details = all.some((each) => each.detail) ? 44 : 0;
  const height = photo + 130 + details + (all.some((each) => each.chips.length) ? 46 : 0);
  const next = scatter(1937);
  all.forEach((person, index) => {
    const [row, column] = [Math.floor(index / across), index % across];
    const inRow = Math.min(across, all.length - row * across);
    const x = WIDTH / 2 + (column - (inRow - 1) / 2) * (width + gap);
    turned(pen, x, top + row * (height + gap), (next() - 0.5) * 0.03, () => {
      const [left, inner] = [12 - width / 2, width - 24];
      const centred = { width: inner - 8, align: "center", middle: true };
      shadowed(pen, 9, () => box(pen, person.won ? GOLD : CARD, -width / 2, 0, width, height));
      box(pen, CARD, 5 - width / 2, 5, width - 10, height - 10);
      photograph(pen, person, left, 12, inner, photo);
      box(pen, person.colour, left, photo + 12, inner, 42);
      write(pen, person.band, 0, photo + 33, { ...centred, size: 27, lines: 1, colour: "#fff8ea", font: "serif" });
      write(pen, person.name, 0, photo + 90, { ...centred, size: 38, lines: 1.55, bold: true, colour: person.own_colour });
      write(pen, person.detail, 0, photo + 142, { ...centred, size: 25, lines: 1.6, colour: FADED });
      chips(pen, person.chips, 0, photo + 126 + details);
      if (person.won) stamp(pen, person.won, -left - 42, 40, { size: 32, colour: "#b5382a", angle: 0.2, widest: 110, ground: CARD });
      if (person.out) stamp(pen, person.out, left + 48, 104, { size: 28, colour: INK, angle: -0.2, widest: 110, ground: CARD });
    });
  });
  return Math.ceil(all.length / across) * (height + gap) - gap;
}

function events(pen, all, top) {
  const spine = LEFT + 178;
  let y = top;
  all.forEach(({ label, text, colour, decisive }, index) => {
    const style = { size: 31, width: WIDTH - LEFT - spine - 34, colour: decisive ? colour : INK, bold: decisive };
    const height = write(pen, text, spine + 34, y, style) + 16;
    write(pen, label, spine - 28, y + 21, { size: 26, width: 150, lines: 1, colour: FADED, font: "serif", align: "right", middle: true });
    if (index < all.length - 1) box(pen, "#a8997c", spine - 1, y + 21, 2, height);
    const radius = decisive ? 12 : 8;
    turned(pen, spine, y + 21, Math.PI / 4, () => box(pen, colour, -radius, -radius, 2 * radius, 2 * radius));
    y += height;
  });
  return y - top - 16;
}

function bars(pen, all, top) {
  const [step, names, tallies] = [62, 270, 200];
  const length = INNER - names - tallies;
  all.forEach(({ name, detail, tally, share, colour }, index) => {
    const y = top + (index + 0.4) * step;
    const label = { width: names - 20, middle: true };
    write(pen, name, LEFT, detail ? y - 11 : y, { ...label, size: detail ? 27 : 32, lines: detail ? 1 : 1.5, bold: true });
    write(pen, detail, LEFT, y + 16, { ...label, size: 19, lines: 1, colour: FADED });
    box(pen, "#65573f26", LEFT + names, y - 13, length, 26);
    box(pen, colour, LEFT + names, y - 13, length * share, 26);
    write(pen, tally, WIDTH - LEFT, y, { size: 27, width: tallies - 16, lines: 1, colour, align: "right", middle: true });
  });
  return all.length * step - 12;
}

// Gives the height that it took.
function contents(pen, poster) {
  let y = masthead(pen, poster);
  for (const chapter of poster.chapters) {
    for (const [kind, draw] of Object.entries({ people, events, bars })) {
      if (!chapter[kind].length) continue;
      y += 44;
      write(pen, chapter.heading, LEFT, y, { size: 34, font: "serif" });
      const used = pen.measureText(chapter.heading).width + 20;
      box(pen, FADED, LEFT + used, y + 24, INNER - used, 2);
      y += 68;
      y += draw(pen, chapter[kind], y);
    }
  }
  box(pen, FADED, LEFT, y + 48, INNER, 2);
  write(pen, poster.footer, WIDTH / 2, y + 64, { size: 24, colour: FADED, font: "serif", align: "center" });
  return Math.ceil(y + 124 + DESK);
}

const loaded = new Set();

// Through `fetch`, which gives a reader of Traditional Chinese their own fonts. Without one, the phone's is used.
async function loadFont(family, address) {
  if (loaded.has(address)) return;
  const response = await fetch(address);
  document.fonts.add(await new FontFace(family, await response.arrayBuffer()).load());
  loaded.add(address);
}

// The pieces that Flutter has fetched for the names on screen draw them here too, whatever fonts the phone has.
function loadFonts() {
  const fetched = new Set(performance.getEntriesByType("resource").map(({ name }) => name));
  return Promise.allSettled([
    loadFont("PosterSans", Loader.url("assets/fonts/sans.woff2")),
    loadFont("PosterSerif", Loader.url("assets/fonts/serif.woff2")),
    ...[...fetched].filter((name) => /\/noto\w+\/v\d+\/[^?]*\.woff2$/.test(name)).map((name) => loadFont("PosterPieces", name)),
  ]);
}

// For the page to print, which then has the right glyphs whatever fonts the computer has.
export async function lendFonts(other) {
  await loadFonts();
  document.fonts.forEach((face) => face.family.startsWith("Poster") && other.fonts.add(face));
}

// Gives a PNG in base64.
export async function draw(poster) {
  await loadFonts();
  const pen = surface(WIDTH, contents(surface(1, 1), poster));
  paper(pen, pen.canvas.height, poster.tab);
  contents(pen, poster);
  const png = pen.canvas.toDataURL("image/png");
  pen.canvas.width = 0; // Safari counts a canvas against its limit until then
  return png.slice(png.indexOf(",") + 1);
}
