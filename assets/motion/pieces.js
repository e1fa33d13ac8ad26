// What cues are made of. Boxes are [left, top, width, height], and all text is set as text.
export const SPRING = { easing: "cubic-bezier(.3, 1.5, .5, 1)" };
export const ONWARD = { fill: "forwards" }; // for an element's later animations, which leave its earlier ones be
export const FADE_MS = 300;
const TURN_MS = 170;
const SMALLEST = 14;
const ruler = document.createElement("canvas").getContext("2d");

export const px = (...lengths) => lengths.map((length) => `${length}px`).join(" ");
export const centre = ([left, top, width, height]) => [left + width / 2, top + height / 2];
export const around = ([x, y], width, height = width) => [x - width / 2, y - height / 2, width, height];
export const grown = ([left, top, width, height], by) => [left - by, top - by, width + 2 * by, height + 2 * by];
// How much larger than on a laptop the screen is. `1em` in cues.css is 20 of these.
export const unit = () => (innerWidth > innerHeight ? Math.min(innerWidth / 1280, innerHeight / 720) : innerWidth / 1000);

export function withHoles(box, holes) {
  const outlines = [box, ...holes].map(([left, top, width, height]) => `M${left} ${top}h${width}v${height}h${-width}z`);
  return `path(evenodd, "${outlines.join("")}")`;
}

export function add(parent, className, { box, text, ...variables } = {}) {
  const element = Object.assign(document.createElement("div"), { className, textContent: text || "" });
  if (box) Object.assign(element.style, { position: "absolute", left: px(box[0]), top: px(box[1]), width: px(box[2]), height: px(box[3]) });
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return parent.appendChild(element);
}

// The largest text, up to `most`, that takes no more than this width on one line. At its `least` size it wraps.
export function sized(element, width, most, least = SMALLEST) {
  const sans = document.documentElement.style.getPropertyValue("--sans");
  ruler.font = `100px ${element.matches(".serif, .stamp") ? "ShowSerif," : ""} ${sans}`;
  const ems = ruler.measureText(element.textContent).width / 100;
  element.style.fontSize = px(Math.max(SMALLEST, least, Math.min(most, width / ems)));
  return element;
}

export function during(show, element, from, until) {
  element.style.visibility = "hidden";
  show.animate(element, { visibility: ["visible", "visible"] }, from, until - from, { fill: "none" });
  return element;
}

export function fadesOut(show, element, from, until) {
  show.animate(during(show, element, from, until), { opacity: [1, 0] }, until - FADE_MS, FADE_MS, ONWARD);
  return element;
}

export function rises(show, element, at) {
  show.animate(element, { opacity: [0, 1], translate: ["0 .6em", "0 0"] }, at, FADE_MS, { easing: "ease-out" });
  return element;
}

// It strikes at `at`.
export function stamped(show, element, at) {
  show.animate(element, { opacity: [0, 1], scale: [2.6, 1] }, at - 200, 200, { easing: "cubic-bezier(.6, 0, 1, .6)" });
  return element;
}

export function shake(show, element, at) {
  const jolts = ["0 0", ".35em .2em", "-.3em -.12em", ".15em .08em", "0 0"];
  show.animate(element, { transform: jolts.map((each) => `translate(${each.replace(" ", ",")})`) }, at, 260, { fill: "none" });
}

export function turnOver(show, front, back, at) {
  const turned = (...degrees) => ({ transform: degrees.map((each) => `perspective(60em) rotateY(${each}deg)`) });
  show.animate(front, { ...turned(0, 90), opacity: [1, 1, 0] }, at, TURN_MS, { easing: "ease-in" });
  show.animate(back, { ...turned(-90, 0), opacity: [0, 1, 1] }, at + TURN_MS, TURN_MS * 1.5, { easing: "ease-out" });
  show.sound("flip", at);
}

// Intel, in the shapes that the board gives it. A card of two colours is half of each.
export function token(parent, colours, box) {
  const [first, last] = [colours[0], colours[colours.length - 1]];
  return add(parent, `token from-${first} to-${last}`, { box, first: `var(--${first})`, last: `var(--${last})`, edge: `var(--${last}-edge)` });
}

// A steady stand-in for chance, from 0 to 1, so that a show is the same every time.
export const scatter = (index, salt) => (((Math.sin(index * 12.9898 + salt * 78.233) * 43758.5453) % 1) + 1) % 1;
