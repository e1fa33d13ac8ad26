// A shown ruling: its cards are dealt, each resolves in its turn, and the verdict is stamped under them.
import { ONWARD, SPRING, add, fadesOut, px, rises, shake, sized, stamped, unit } from "./pieces.js";

const ACROSS = 7;
const DEALING_MS = 700;
const RESOLVING_MS = 6000; // a longer argument goes faster
const CARD_MS = 950;
const READING_MS = 1700;

export function ruling(show, { room, cards, order, rule, headline, why }, at) {
  const table = add(show.layer, "ruling solid column", { box: room });
  const rows = Math.ceil(cards.length / ACROSS) || 1;
  const across = Math.ceil(cards.length / rows);
  const width = Math.min(230 * unit(), (0.84 * room[2]) / across, (0.42 * room[3]) / rows);
  const row = add(table, "plays", { across });
  row.style.fontSize = px(width / 10);

  const dealt = at + (cards.length ? DEALING_MS + 300 : 0);
  const beat = Math.min(CARD_MS, RESOLVING_MS / cards.length);
  cards.forEach(({ by, name, target, outcome, is_void, bright, deep }, index) => {
    const place = add(row, "");
    const card = add(place, `play ${is_void ? "void" : ""}`, { bright, deep });
    sized(add(card, "by name", { text: by }), 0.88 * width, 0.16 * width);
    const face = add(card, "face column");
    sized(add(face, "serif", { text: name }), 0.86 * width, 0.28 * width);
    if (target) sized(add(face, "name", { text: target }), 0.88 * width, 0.13 * width);
    const mark = sized(add(card, "stamp outcome", { text: outcome }), 0.7 * width, 0.17 * width);
    const turn = dealt + order.indexOf(index) * beat;
    const lit = "0 0 0 .25em var(--gold), 0 0 3em var(--gold)";

    show.animate(place, { opacity: [0, 1], translate: ["0 -3em", "0 0"], rotate: ["-8deg", "0deg"] }, at + (index * DEALING_MS) / cards.length, 350, SPRING);
    show.animate(card, { scale: [1, 1.12, 1.12, 1], boxShadow: ["none", lit, lit, "none"], zIndex: [1, 1] }, turn, beat * 1.1, { fill: "none" });
    stamped(show, mark, turn + beat / 2);
    show.sound(is_void ? "flip" : "land", turn + beat / 2);
    if (is_void) show.animate(face, { opacity: [1, 0.4] }, turn + beat / 2, 250, ONWARD);
    if (is_void) show.animate(card, { rotate: ["0deg", "4deg"], translate: ["0 0", "0 .7em"] }, turn + beat / 2, 250, ONWARD);
  });

  const ruled = dealt + cards.length * beat + 350;
  const below = add(table, "verdict column");
  if (rule) fadesOut(show, rises(show, add(add(below, "veil column"), "rule", { text: rule }), dealt - 300).parentNode, at, ruled - 150);
  stamped(show, sized(add(below, "headline", { text: headline }), 0.8 * room[2], 68 * unit(), 32 * unit()), ruled);
  if (why) rises(show, sized(add(below, "why", { text: why }), 1.6 * room[2], 26 * unit(), 18 * unit()), ruled + 250);
  shake(show, row, ruled);
  show.sound("verdict", ruled);
  fadesOut(show, table, at, ruled + READING_MS);
  return ruled + READING_MS;
}
