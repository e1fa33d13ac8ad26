// The table screen's cues, from companion/games/intel/screens/cues/. Each returns the time at which the next may start.
import "./fonts.js";
import { FADE_MS, ONWARD, SPRING, add, around, centre, during, fadesOut, grown, px, rises, scatter } from "./pieces.js";
import { shake, sized, stamped, token, turnOver, unit, withHoles } from "./pieces.js";

export { ruling } from "./ruling.js";

const FLIGHT_MS = 850;
const BURN_MS = 1300;
const LIGHT_MS = 480;
const SEAT_MS = 600;
const PATCH = 1.15; // of a slot's size
const STEPS = 20; // of a flight's curve
const SVG = "http://www.w3.org/2000/svg";

await new Promise((onload) => {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: Loader.url("motion/cues.css"), onload }));
});

// A show stays in the board's room, and passes under any question in the middle of it.
export function plan(show, cue, at) {
  show.plan = cue;
  show.layer.style.setProperty("--scale", cue.unit);
  show.layer.style.clipPath = withHoles(cue.room, cue.is_asking ? [cue.middle] : []);
  return at;
}

// Intel

// Where a card lies on a tile: in a slot for each of its colours, or else in the middle.
function places({ plan }, { tile, slots }) {
  const box = plan.tiles[tile];
  const onTile = ([x, y]) => [box[0] + x, box[1] + y];
  if (!slots) return [{ point: centre(box) }];
  return Object.entries(slots).map(([colour, index]) => {
    const row = plan.slots[colour];
    return { colour, point: onTile(row[Math.min(index, row.length - 1)]), onward: row.slice(index).map(onTile) };
  });
}

// From one point to the other, bowed towards the middle of the table.
function curve({ plan }, from, to) {
  const middle = centre(plan.middle);
  const bow = [0, 1].map((axis) => 0.2 * (from[axis] + to[axis]) + 0.6 * middle[axis] - axis * 60 * unit());
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const part = step / STEPS;
    return [0, 1].map((axis) => (1 - part) ** 2 * from[axis] + 2 * part * (1 - part) * bow[axis] + part ** 2 * to[axis]);
  });
}

function trail(show, points, colour, at) {
  const picture = show.layer.appendChild(document.createElementNS(SVG, "svg"));
  const line = picture.appendChild(document.createElementNS(SVG, "polyline"));
  line.setAttribute("points", points.join(" "));
  line.setAttribute("pathLength", 1);
  line.style.stroke = colour;
  show.animate(line, { strokeDashoffset: [1, 0] }, at, FLIGHT_MS);
  fadesOut(show, picture, at, at + FLIGHT_MS + FADE_MS);
}

export function fly(show, { from, to }, at) {
  const { size, middle } = show.plan;
  const [starts, ends] = [from ? places(show, from) : [{ point: centre(middle) }], places(show, to)];
  const colours = Object.keys(to.slots || {});
  const points = curve(show, starts[0].point, ends[0].point);
  const landed = at + FLIGHT_MS;
  if (from) trail(show, points, from.bright, at);

  const carrier = during(show, add(show.layer, "flying", { box: around([0, 0], size) }), at, landed);
  const sheet = around([size / 2, size / 2], 1.5 * size, 2 * size);
  const paper = to.slots ? token(carrier, colours, sheet) : add(carrier, "face-down column", { box: sheet, text: "?" });
  paper.classList.add("letter");
  if (to.slots) token(carrier, colours, [0, 0, size, size]);
  show.animate(carrier, { translate: points.map((point) => px(...point)) }, at, FLIGHT_MS);
  show.animate(carrier, { scale: [from && from.slots ? 1 : 0.3, 1.5, 1.7, 1.5, 1], rotate: ["-25deg", "10deg", "0deg"] }, at, FLIGHT_MS, { easing: "linear" });
  show.animate(paper, { scale: [1, 0.4], opacity: [1, 0] }, landed - 170, 170);
  if (!to.slots) {
    show.sound("flip", at);
    return landed;
  }

  for (const { colour, point, onward } of ends) {
    // The slots after it too, since the last one lights up when it is next.
    for (const slot of onward) {
      const patch = add(show.layer, "patch", { box: around(slot, size * PATCH), deep: to.deep });
      token(during(show, patch, 0, landed), [colour], around([(size * PATCH) / 2, (size * PATCH) / 2], size)).classList.add("empty");
    }
    const landing = fadesOut(show, token(add(show.layer, "flying"), [colour], around(point, size)), landed, landed + FADE_MS);
    show.animate(landing, { scale: [1.35, 1] }, landed, 250, SPRING);
    const ripple = during(show, add(show.layer, "flying ripple", { box: around(point, size) }), landed, landed + 500);
    show.animate(ripple, { scale: [1, 3], opacity: [0.9, 0] }, landed, 500, { easing: "ease-out" });
  }
  show.sound("land", landed);
  return landed;
}

export function burn(show, cue, at) {
  const { size } = show.plan;
  for (const { colour, point } of places(show, cue.at)) {
    const fire = during(show, add(show.layer, "flying", { box: around(point, size) }), 0, at + BURN_MS + FADE_MS);
    const heat = add(fire, "heat", { box: around([size / 2, size / 2], 3.4 * size) });
    const card = token(fire, [colour], [0, 0, size, size]);
    show.animate(fire, { scale: [1, 2] }, at, 300, SPRING);
    show.animate(heat, { opacity: [0, 1, 0.7, 1, 0.6, 0] }, at, BURN_MS, { easing: "linear" });
    show.animate(card, { clipPath: ["inset(0)", "inset(0 0 100% 0)"] }, at + 350, BURN_MS - 550, { easing: "linear" });
    for (let index = 0; index < 34; index++) {
      const isEmber = index % 3 === 0;
      const height = index / 34; // the fire climbs as the card goes
      const foot = [size * (0.05 + 0.9 * scatter(index, 1)), size * (0.95 - 0.85 * height)];
      const flame = add(fire, isEmber ? "ember" : "flame", { box: around(foot, size * (isEmber ? 0.07 : 0.3 + 0.2 * scatter(index, 2))) });
      const drift = px(size * (scatter(index, 3) - 0.5) * (isEmber ? 1.4 : 0.3), -size * (isEmber ? 1.5 : 0.45 + 0.6 * scatter(index, 6)));
      const life = { translate: ["0 0", drift], scale: [0.4, 1.15, 0.2], opacity: [0, 1, 0.9, 0] };
      show.animate(flame, life, at + 80 + height * (BURN_MS - 550), isEmber ? 750 : 480, { easing: "ease-out" });
    }
  }
  show.sound("burn", at + 150);
  return at + BURN_MS - FADE_MS;
}

// The turn

export function light(show, { from, to }, at) {
  const [was, now] = [from, to].map(({ tile }) => show.plan.tiles[tile]);
  const arrived = at + LIGHT_MS;
  during(show, add(show.layer, "tile unlit", { box: now, deep: to.deep }), 0, arrived);
  const ring = fadesOut(show, add(show.layer, "tile light", { box: now }), 0, arrived + 450);
  show.animate(ring, { translate: [px(was[0] - now[0], was[1] - now[1]), "0 0"] }, at, LIGHT_MS);
  show.animate(ring, { scale: [1, 1.05, 1] }, arrived - 60, 320);
  return arrived;
}

// Identities

// A copy of a tile, `zoom` times as large, with its identity on the back.
function twoSided({ layer, plan }, card, box, zoom = 1) {
  const whole = add(layer, "card solid", { box, deep: card.deep, bright: card.bright, fill: card.fill, scale: plan.unit * zoom });
  const [front, back] = [add(whole, "tile front"), card.identity && add(whole, "tile back column")];
  const caption = plan.caption.map((length) => length * zoom);
  sized(add(add(front, "caption", { box: caption }), "name", { text: card.name }), caption[2] - 20 * plan.unit * zoom, 40 * plan.unit * zoom);
  for (const [colour, row] of Object.entries(plan.slots)) {
    row.forEach((point, index) => {
      const slot = token(front, [colour], around(point, plan.size).map((length) => length * zoom));
      slot.classList.toggle("empty", index >= card.held[colour]);
    });
  }
  if (back) {
    sized(add(back, "name", { text: card.name }), 0.84 * box[2], 0.17 * box[3]);
    sized(add(back, "serif", { text: card.identity }), 0.84 * box[2], 0.34 * box[3]);
  }
  return { whole, front, back };
}

// The board stays in sight through it, since taps go through. `lit` tiles are left bright.
function dim(show, until, lit = []) {
  const scrim = add(show.layer, "scrim");
  scrim.style.clipPath = withHoles(show.plan.room, lit);
  show.animate(scrim, { opacity: [0, 1] }, 0, FADE_MS);
  fadesOut(show, scrim, 0, until);
}

export function reveal(show, { card }, at) {
  const { whole, front, back } = twoSided(show, card, show.plan.tiles[card.tile]);
  during(show, add(show.layer, "tile gap", { box: grown(show.plan.tiles[card.tile], 1) }), 0, at + 1500);
  turnOver(show, front, back, at + 250);
  show.animate(whole, { scale: [1, 1.1, 1.1, 1], offset: [0, 0.15, 0.85, 1] }, at, 1900);
  fadesOut(show, whole, 0, at + 2100);
  return at + 1200;
}

// The tile comes forward to be stamped and turned over. While a question is asked, it stays where it is.
export function death(show, { card, stamp, why }, at) {
  const { room, tiles, is_asking } = show.plan;
  const tile = tiles[card.tile];
  const zoom = is_asking ? 1 : Math.min((0.6 * room[3]) / tile[3], (0.8 * room[2]) / tile[2]);
  const box = is_asking ? tile : around([centre(room)[0], room[1] + 0.44 * room[3]], tile[2] * zoom, tile[3] * zoom);
  const struck = at + 900;
  const back = struck + (card.identity ? 2300 : 1400);
  const over = back + 450;

  during(show, add(show.layer, "tile gap", { box: grown(tile, 1) }), 0, over - 50);
  const sides = twoSided(show, card, box, zoom);
  const [home, here] = [centre(tile), centre(box)];
  const atHome = { translate: px(home[0] - here[0], home[1] - here[1]), scale: 1 / zoom };
  const forward = { translate: "0 0", scale: 1 };
  sides.whole.classList.add("dying");
  show.animate(sides.whole, [atHome, forward], at + FADE_MS, 450);
  show.animate(sides.whole, [forward, atHome], back, over - back, ONWARD);
  fadesOut(show, sides.whole, 0, over + FADE_MS);
  const veil = add(sides.front, "veil column");
  show.animate(veil, { backgroundColor: ["#0000", "#000a"] }, struck - 200, 200);
  stamped(show, sized(add(veil, "stamp", { text: stamp, mark: "var(--alert)" }), 0.6 * box[2], 0.4 * box[3]), struck);
  shake(show, sides.whole, struck);
  show.sound("death", struck);
  if (sides.back) turnOver(show, sides.front, sides.back, struck + 800);
  if (!is_asking) {
    dim(show, over);
    const below = box[1] + box[3];
    const words = add(show.layer, "words column", { box: [room[0], below, room[2], 110 * unit()] });
    if (why) rises(show, add(words, "why slip", { text: why }), struck + 100);
    fadesOut(show, words, at, back + 150);
  }
  return over;
}

// The end

function sparks(show, point, at) {
  for (let index = 0; index < 44; index++) {
    const [angle, reach] = [scatter(index, 4) * 2 * Math.PI, (220 + 420 * scatter(index, 5)) * unit()];
    const spark = add(show.layer, "flying spark", { box: around(point, 9 * unit(), 16 * unit()) });
    const flown = { translate: ["0 0", px(reach * Math.cos(angle), 0.6 * reach * Math.sin(angle))], rotate: ["0deg", `${index * 37}deg`], opacity: [1, 1, 1, 0] };
    show.animate(during(show, spark, at, at + 1400), flown, at, 1400, { easing: "cubic-bezier(.1, .7, .3, 1)" });
  }
}

// It hides the middle of the table, where the frame has already said how things end.
const board = (show, until) => fadesOut(show, add(show.layer, "board solid column", { box: show.plan.middle }), 0, until);

function announce(show, panel, { stamp, ink, words }, at) {
  const width = show.plan.middle[2];
  const least = Math.min(0.115 * width, 36 * unit()); // at which the longest word still fits
  stamped(show, sized(add(panel, "stamp", { text: stamp, mark: ink }), 0.72 * width, 72 * unit(), least), at);
  rises(show, sized(add(panel, "why", { text: words }), 1.7 * width, 34 * unit(), 18 * unit()), at + 250);
}

export function declare(show, { seats, stamp, why }, at) {
  const { tiles, is_asking } = show.plan;
  const lit = seats.map(({ tile }) => tiles[tile]);
  const [struck, over] = [at + 550, at + 3200];
  show.sound("verdict", struck);
  for (const box of lit) show.animate(fadesOut(show, add(show.layer, "tile light", { box }), at, over), { scale: [1, 1.05, 1] }, struck, 800, { iterations: 3 });
  if (is_asking) return over;
  dim(show, over, lit);
  const panel = board(show, over);
  announce(show, panel, { stamp, ink: "var(--gold)", words: why }, struck);
  shake(show, panel, struck);
  return over;
}

export function open(show, { cards, why, stamp, ink, winners }, at) {
  const { room, tiles, middle, dock } = show.plan;
  const first = at + (why ? 900 : 400);
  const won = first + cards.filter((card) => !card.is_known).length * SEAT_MS + 400;
  const over = won + 2400;
  // The frame has lit the winners already. Its buttons stay in reach, and so does a seat with nothing to open.
  const spared = cards.filter((card) => !card.identity).map((card) => tiles[card.tile]);
  fadesOut(show, add(show.layer, "scrim curtain solid"), 0, over).style.clipPath = withHoles(room, [dock, ...spared]);
  let next = first;
  for (const card of cards) {
    if (!card.identity) continue;
    const { whole, front, back } = twoSided(show, card, tiles[card.tile]);
    fadesOut(show, whole, 0, over);
    if (card.is_known) {
      front.remove();
    } else {
      turnOver(show, front, back, next);
      show.animate(whole, { scale: [1, 1.12, 1] }, next, SEAT_MS);
      next += SEAT_MS;
    }
    const lit = { boxShadow: ["none", "0 0 0 .3em var(--gold), 0 0 2em var(--gold)"] };
    show.animate(back, card.has_won ? lit : { filter: ["none", "brightness(.45)"] }, won, FADE_MS);
  }

  const panel = board(show, over);
  const [reason, result] = [add(panel, "veil column"), add(panel, "veil column")];
  sized(add(reason, "why", { text: why }), 1.7 * middle[2], 38 * unit(), 18 * unit());
  fadesOut(show, reason, at, won - 100);
  announce(show, result, { stamp, ink, words: winners }, won);
  if (cards.some((card) => card.has_won)) sparks(show, centre(middle), won);
  show.sound("win", won);
  return over;
}
