// Drawing cards.

/** @import {Card, Choices, Variable} from "./types.js" */
/** @import {Cast} from "./cast.js" */
import { h, icon } from "./dom.js";
import { emblem, motif } from "./emblems.js";
import { describe, tipped } from "./tips.js";

/** @typedef {{lit: boolean, picked: boolean, pick: () => void}} Pickable */

/** The rows of a card's pips: how many are in each. @type {Record<string, number[]>} */
const PIPS = {
  2: [1, 1],
  3: [1, 1, 1],
  4: [2, 2],
  5: [2, 1, 2],
  6: [2, 2, 2],
  7: [2, 1, 2, 2],
  8: [2, 2, 2, 2],
  9: [2, 2, 1, 2, 2],
  10: [2, 2, 2, 2, 2],
};

/** @param {Pick<Card, "suit" | "rank">} card */
const index = ({ suit, rank }) => h("span", `index ${suit}`, h("b", "", rank), suit && icon(suit));

/** @param {Pick<Card, "suit" | "rank">} card */
function plainFace({ suit, rank }) {
  if (["J", "Q", "K"].includes(rank))
    return h("span", `court ${suit}`, icon("crown"), h("b", "", rank), icon(suit));
  const rows = (PIPS[rank] ?? [1]).map((count) =>
    h(
      "span",
      "",
      Array.from({ length: count }, () => icon(suit)),
    ),
  );
  return h("span", `pips ${suit} ${PIPS[rank] ? "" : "single"}`, rows);
}

/** Numbers and notes as lines of text. @param {Variable[]} numbers @param {string[]} notes */
const marks = (numbers, notes) =>
  numbers.length + notes.length > 0 &&
  h(
    "span",
    "marks",
    numbers.map(({ name, text }) => h("span", "", `${name} ${text}`.trim())),
    notes.map((note) => h("span", "note", note)),
  );

/** A card's attributes, counters and notes: in the corner that `[look]` says, or else as text. @param {Card} card @param {Cast} cast */
function numbersOn({ name, attributes = [], vars = [], notes = [] }, cast) {
  const all = [...attributes, ...vars];
  const cornered = all.filter(({ id }) => cast.look(id, "corner"));
  const badges = cornered.map(({ id, name, text }) => {
    const badge = h(
      "span",
      { class: `badge ${cast.look(id, "corner")}`, title: name },
      text || initial(name),
    );
    return cast.dress(badge, id, { prefix: "badge-" });
  });
  const rest = all.filter((each) => !cornered.includes(each));
  const ribbon = !name && notes.length > 0 && h("span", "ribbon", notes.join(" "));
  return [marks(rest, name ? notes : []), ribbon, ...badges];
}

/** The letter that stands in for a portrait. @param {string} name */
export const initial = (name) => [...name.trim()][0]?.toUpperCase() ?? "";

/** Chinese is written downwards, and long words smaller. @param {string} name */
function titleStyle(name) {
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  if (/\p{Script=Han}/u.test(name)) return `upright ${longest > 4 ? "longer" : longest > 2 ? "long" : ""}`;
  return longest > 11 ? "longer" : longest > 8 ? "long" : "";
}

/** @param {Card} card @param {Cast} cast */
function faceStyle(card, cast) {
  const kind = cast.kind(card.id);
  if (!card.name) return "plain";
  if (kind?.family === "hero") return "hero";
  return card.suit || card.rank || kind?.facts[0] ? "named" : "named bare";
}

/** @param {Card} card @param {Cast} cast */
function namedFace(card, cast) {
  const kind = cast.kind(card.id);
  if (kind?.family === "hero") {
    const facts = h("small", "", kind.facts.join(" · "));
    const skills = cast.about(card.id).slice(1).map(describe);
    return [
      h("span", "portrait", emblem(card.id), h("b", "", card.name), facts),
      h("span", "powers", skills),
    ];
  }
  return [
    h("span", "emblem", motif(card.id)),
    h("span", `title ${titleStyle(card.name)}`, card.name),
    index(card),
    h("span", "kind", kind?.facts[0]),
  ];
}

/**
 * A card's face. With `pickable` it is a button.
 * @param {Card} card @param {Cast} cast @param {Pickable} [pickable]
 */
export function face(card, cast, pickable) {
  const style = faceStyle(card, cast);
  const parts = [
    card.name ? namedFace(card, cast) : [plainFace(card), index(card)],
    numbersOn(card, cast),
  ].flat();
  const usable = pickable && (pickable.lit || pickable.picked);
  const state = pickable ? (pickable.picked ? "picked" : pickable.lit ? "lit" : "dim") : "";
  const common = {
    class: `card ${style} ${state}`,
    "aria-label": cast.spoken(card),
    "data-card": card.number,
    "data-key": `card-${card.number}`,
  };
  const element = usable
    ? h(
        "button",
        { ...common, type: "button", "aria-pressed": String(pickable.picked), onclick: pickable.pick },
        parts,
      )
    : h("span", { ...common, role: "img" }, parts);
  cast.dress(element, card.id, { suit: card.suit });
  if (style !== "hero") return tipped(element, cast.about(card.id));
  element.setAttribute("aria-description", element.textContent ?? "");
  return element;
}

/** A card as a line of text, for where there is little room. @param {Card} card @param {Cast} cast */
export function chip(card, cast) {
  const numbers = (card.attributes ?? []).map(({ name, text }) =>
    h("b", { class: "figure", title: name }, text),
  );
  const attributes = {
    class: `chip ${card.name ? "" : "plain"}`,
    role: "img",
    "aria-label": cast.spoken(card),
    "data-card": card.number,
  };
  return tipped(
    cast.dress(
      h(
        "span",
        attributes,
        index(card),
        card.name && h("span", "", card.name),
        numbers,
        marks(card.vars ?? [], card.notes ?? []),
      ),
      card.id,
    ),
    cast.about(card.id),
  );
}

export const back = () => h("span", { class: "card back", "aria-hidden": "true" });

/** Cards that overlap as far as they must, in rows of at most `most`. @param {HTMLElement[]} cards */
export function spread(cards, most = Infinity) {
  const across = Math.ceil(cards.length / Math.max(1, Math.ceil(cards.length / most)));
  const element = h("div", "spread", cards);
  element.style.gridTemplateColumns = `${across > 1 ? `repeat(${across - 1}, minmax(0, var(--step)))` : ""} var(--card)`;
  return element;
}

/** A few cards to stand for a game. @param {Choices} game @param {number} number */
export function fan(game, number) {
  const cards = [0, 1].map((place) => {
    const card = {
      suit: ["spade", "heart", "club", "diamond"][(number + place) % 4],
      rank: ["A", "K", "8", "Q", "3", "J", "10"][(number * 2 + place) % 7],
    };
    const hero = game.heroes[place];
    return hero
      ? h("span", "card named", h("span", "emblem", motif(hero.id)), h("span", "title", hero.name))
      : h("span", "card plain", plainFace(card), index(card));
  });
  return h("div", { class: "fan", "aria-hidden": "true" }, back(), cards);
}
