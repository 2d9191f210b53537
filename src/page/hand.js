// The viewer's own hand, in the order that they like.

/** @import {Card, Zone} from "./types.js" */
/** @import {Board} from "./board.js" */

import { face, spread } from "./cards.js";
import { button, h } from "./dom.js";
import { laidOut, layoutOf } from "./layout.js";
import { recall, remember } from "./memory.js";
import { pile } from "./seat.js";
import { t } from "./words.js";

/** A phone that is held upright, as in phone.css. */
const NARROW = matchMedia("(max-width: 560px), (max-width: 760px) and (min-height: 521px)");

const SUITS = ["spade", "heart", "club", "diamond", ""];

/** @param {Card} card */
const rankOf = ({ rank }) => Number(rank) || { J: 11, Q: 12, K: 13, A: 14 }[rank] || 99;

/** Cards that are equal keep the game's own order. @type {Record<string, (one: Card, other: Card) => number>} */
const ORDERS = {
  asGiven: () => 0,
  bySuit: (one, other) => SUITS.indexOf(one.suit) - SUITS.indexOf(other.suit),
  byRank: (one, other) => rankOf(one) - rankOf(other),
  byName: (one, other) => one.name.localeCompare(other.name),
};

/** @param {Board} board @param {Zone} hand @param {number} seat */
export function ownHand(board, hand, seat) {
  const { cast, picker } = board;
  const attributes = { class: "hand", "data-pile": `${seat}:hand`, role: "group", "aria-label": hand.name };
  if (layoutOf(hand, cast)) return [h("div", attributes, laidOut(hand, seat, cast, picker))];
  if (hand.cards.length < hand.count) return [h("div", attributes, pile(hand, seat, cast, "large"))];

  const key = `order.${cast.rules.name}`;
  const order = ORDERS[recall(key) ?? ""] ? /** @type {"asGiven"} */ (recall(key)) : "asGiven";
  const sorted = (/** @type {string} */ name) => hand.cards.toSorted(ORDERS[name]);
  const cards = sorted(order);
  const names = Object.keys(ORDERS);
  const later = [...names.slice(names.indexOf(order) + 1), ...names];
  // An order that would change nothing is passed over.
  const next = later.find((name) => sorted(name).some((card, index) => card !== cards[index]));
  const sort = () => {
    remember(key, next ?? order);
    board.draw();
  };
  const isNamed = cards.some((card) => cast.kind(card.id)?.facts.length);
  const most = isNamed ? (NARROW.matches ? 8 : 18) : NARROW.matches ? 14 : 30;
  const faces = cards.map((card) =>
    face(card, cast, picker?.takesCards ? picker.card(card.number) : undefined),
  );
  return [
    h("div", attributes, spread(faces, most)),
    next && cards.length > 2 && button(t("sort"), sort, { class: "quiet sort", title: t(order) }),
  ];
}
