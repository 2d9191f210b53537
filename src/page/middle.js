// The middle of the table: the shared zones, what lies in front of each seat, and the cards just played.

/** @import {Seat, View, Zone} from "./types.js" */
/** @import {Board} from "./board.js" */

import { face, spread } from "./cards.js";
import { h } from "./dom.js";
import { laidOut, layoutOf, pileAttributes } from "./layout.js";
import { pile, variable } from "./seat.js";
import { allZones } from "./trail.js";

/** @typedef {{own: Seat, left: Seat[], top: Seat[], right: Seat[]}} Ring Where the seats are drawn. */

/** The zones that lie in front of some seats. @param {Board} board @param {View} view @param {Seat[]} seats @param {Seat} own */
function fronts({ cast, picker }, view, seats, own) {
  const each = seats.map((seat) => {
    const zones = seat.zones.filter((zone) => layoutOf(zone, cast) && !(seat === own && zone.id === "hand"));
    const piles = zones.map((zone) => laidOut(zone, seat.seat, cast, picker));
    piles[0]?.firstElementChild?.prepend(h("b", "", cast.name(view, seat.seat)));
    return piles.length > 0 && h("div", "front", piles);
  });
  return each.some(Boolean) && h("div", "fronts", each);
}

/** A zone whose cards lie towards the seats that played them. @param {Board} board @param {View} view @param {Zone} zone @param {Ring} ring */
function towardsSeats({ cast, trail }, view, zone, { own, left, top, right }) {
  /** @param {string} side @param {(Seat | null)[]} seats */
  const at = (side, seats) => {
    const plays = seats.map((seat) => {
      const cards = zone.cards.filter((_, index) => (zone.players?.[index] ?? null) === (seat?.seat ?? null));
      const faces = trail.asPlayed(cards).map((card) => face(card, cast));
      return (
        cards.length > 0 &&
        h("div", "play", spread(faces), seat && h("small", "", cast.name(view, seat.seat)))
      );
    });
    return h("div", side, plays);
  };
  return h(
    "div",
    pileAttributes(zone, 0, "large round"),
    at("west", left),
    at("north", top),
    at("east", right),
    at("south", [own, null]),
  );
}

/** @param {Zone} zone */
const isStack = (zone) => zone.cards.length === 0 && ["deck", "discard"].includes(zone.id);

/** @param {Board} board @param {View} view @param {Ring} ring @param {string} caption */
export function middle(board, view, ring, caption) {
  const { cast, picker, trail } = board;
  const player = (/** @type {number} */ card) => {
    const seat = trail.players.get(card);
    return seat ? cast.name(view, seat) : undefined;
  };
  /** @param {Zone} zone */
  const plain = (zone) => {
    const cards = trail.asPlayed(zone.cards);
    const players = new Set(cards.map((card) => player(card.number)));
    const under = (/** @type {number} */ card) =>
      players.size > 1 || card === cards.at(-1)?.number ? player(card) : undefined;
    const count = zone.count - zone.cards.length + cards.length;
    return pile({ ...zone, cards, count }, 0, cast, isStack(zone) ? "small" : "large", under);
  };
  const laid = (/** @type {(string | null)[]} */ ...layouts) =>
    view.zones.filter((zone) => layouts.includes(layoutOf(zone, cast)));
  const piles = laid(null, "row", "fan", "stack")
    .filter((zone) => zone.count > 0 || !isStack(zone) || layoutOf(zone, cast))
    .map((zone) => (layoutOf(zone, cast) ? laidOut(zone, 0, cast, picker) : plain(zone)));
  const columns = h(
    "div",
    "columns",
    laid("column").map((zone) => laidOut(zone, 0, cast, picker)),
  );
  columns.style.setProperty("--across", String(columns.children.length));

  const drawn = new Set(allZones(view).flatMap((zone) => zone.cards.map((card) => card.number)));
  const left =
    laid("column", "seats").length > 0 ? [] : trail.cards.filter((card) => !drawn.has(card.number));
  const lately = left.length > 0 && plain({ id: "", name: "", count: left.length, cards: left });
  if (lately) lately.classList.add("trail");
  const rounds = laid("seats").map((zone) => towardsSeats(board, view, zone, ring));
  return h(
    "div",
    "middle",
    fronts(board, view, [...ring.left, ...ring.top, ...ring.right], ring.own),
    h(
      "div",
      "vars",
      view.vars.map((each) => variable(each, cast)),
    ),
    h("div", "piles", piles, lately),
    rounds,
    columns,
    h("p", { class: "caption", "aria-hidden": "true" }, caption),
    fronts(board, view, [ring.own], ring.own),
  );
}
