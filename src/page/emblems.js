// An emblem for each hero and a motif for each card, drawn from its id, so that each has its own with no picture.

import { svg } from "./dom.js";

/** Figures that point upwards from the origin, about 20 high. */
const FIGURES = [
  "M0 0Q8-10 0-20Q-8-10 0 0Z",
  "M-5 0L0-20L5 0Z",
  "M0 0L6-10L0-20L-6-10Z",
  "M0 0C12-16 5-20 0-20C-5-20-12-16 0 0Z",
  "M0-6a5 5 0 1 1 .1 0Z",
  "M-7-4L0-18L7-4L0-9Z",
  "M-2 0C-10-10 0-20 8-18C0-14 1-6 3 0Z",
  "M-2 0V-13H-6L0-20L6-13H2V0Z",
  "M-8-16Q0-4 8-16Q0 4-8-16Z",
  "M-6-6H6V-18H-3V-11H2V-14H0V-15H3.500V-8.500H-6Z",
  "M-1.500 0V-20H1.500V0Z",
];

/** The same numbers for the same text, each below the bound that it is given. @param {string} text */
function dice(text) {
  let state = [...text].reduce(
    (sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16777619),
    2166136261,
  );
  return (/** @type {number} */ bound) => {
    state = Math.imul(state ^ (state >>> 15), 2246822519) + 374761393;
    return ((state ^ (state >>> 13)) >>> 0) % bound;
  };
}

/** One figure, repeated round a circle. @param {string} figure @param {{count: number, radius: number, size: number, turn: number}} how */
function ring(figure, { count, radius, size, turn }) {
  const copies = Array.from({ length: count }, (_, index) =>
    svg("path", {
      d: figure,
      transform: `rotate(${((index + turn) * 360) / count}) translate(0 ${-radius}) scale(${size})`,
    }),
  );
  return svg("g", {}, ...copies);
}

/** @type {Map<string, Element>} */
const drawn = new Map();

/** @param {string} key @param {() => Element[]} draw */
function once(key, draw) {
  const art =
    drawn.get(key) ??
    svg("svg", { class: "art", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, ...draw());
  drawn.set(key, art);
  return art.cloneNode(true);
}

/** A crest: a rosette within a border, in a metal of its own. @param {string} id */
export const emblem = (id) =>
  once(`hero ${id}`, () => {
    const roll = dice(id);
    const [count, hue] = [[3, 4, 5, 6, 7, 8][roll(6)], roll(360)];
    const figure = () => FIGURES[roll(FIGURES.length)];
    const border = ring(figure(), { count: count * (2 + roll(2)), radius: 36, size: 0.6, turn: 0.5 });
    const [outer, inner] = [
      ring(figure(), { count, radius: 4 + roll(5), size: 1.35, turn: 0 }),
      ring(figure(), { count, radius: 14 + roll(6), size: 0.6, turn: 0.5 }),
    ];
    border.setAttribute("fill", `hsl(${hue} 70% 72%)`);
    outer.setAttribute("fill", "#fff6df");
    inner.setAttribute("fill", `hsl(${hue} 80% 68%)`);
    return [border, outer, inner, svg("circle", { r: 2 + roll(5), fill: `hsl(${hue} 80% 68%)` })];
  });

/** A rosette in the colour of the text. @param {string} id */
export const motif = (id) =>
  once(`card ${id}`, () => {
    const roll = dice(id);
    const [count, figure] = [[3, 4, 5, 6, 8, 12][roll(6)], () => FIGURES[roll(FIGURES.length)]];
    return [
      ring(figure(), { count, radius: 6 + roll(6), size: count > 6 ? 1.4 : 1.8, turn: 0 }),
      ring(figure(), { count, radius: 30, size: 0.85, turn: 0.5 }),
      svg("circle", { r: 24 + roll(3) * 11, fill: "none", stroke: "currentColor", "stroke-width": 1.5 }),
    ];
  });
