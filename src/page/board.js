// The table: seats round the middle, and the viewer's own at the bottom.

/** @import {Card, Line, Seat, View, Zone} from "./types.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Picker} from "./picker.js" */
import { face, spread } from "./cards.js";
import { fill, h } from "./dom.js";
import { laidOut, layoutOf } from "./layout.js";
import { moving } from "./motion.js";
import { pile, seatPanel, variable } from "./seat.js";
import { t } from "./words.js";

export const PHONE = matchMedia("(max-width: 760px)");

/** The most cards that stay in the middle after they have left the game's own zones. */
const TRAIL = 5;

/** A view that has only the seats which changed, made whole. @param {View | null} view @param {View} changes */
export function merged(view, changes) {
  const seats = view?.seats.map((seat) => changes.seats.find((other) => other.seat === seat.seat) ?? seat);
  return { ...changes, seats: seats ?? changes.seats };
}

export class Board {
  /** @type {View | null} */
  view = null;
  /** The seat that is drawn at the bottom. @type {number | null} */
  own = null;
  /** @type {Picker | null} */
  picker = null;
  /** A control for a seat's panel. @type {(seat: number) => HTMLElement | false} */
  tool = () => false;
  /** The cards that the log has lately named. @type {Card[]} */
  #trail = [];
  /** @type {number | null} */
  #trailTurn = null;
  /** Who last did something with each card. @type {Map<number, number>} */
  #players = new Map();
  /** Cards on their way out of a hand. @type {number[]} */
  #leaving = [];
  /** @type {Set<number>} */
  #aimed = new Set();
  #caption = "";

  status = h("span", "status");
  /** Between the table and the hand: the question, or the controls of a replay. */
  bar = h("div", "bar");
  #arena = h("div", "arena");
  #dock = h("div", "dock");
  element = h("main", "felt", this.#arena, this.bar, this.#dock);

  /** @param {Cast} cast */
  constructor(cast) {
    this.cast = cast;
  }

  /** Takes note of a line of the log. @param {Line} line @param {View | null} view The table just then. */
  note(line, view) {
    this.#caption = this.cast.personal(line.text);
    this.#leaving = this.cast.cue(line) === "aim" ? line.cards.map((card) => card.number) : [];
    const zones = view ? [...view.zones, ...view.seats.flatMap((seat) => seat.zones)] : [];
    const held = new Set(
      zones.filter((zone) => zone.id === "hand").flatMap((zone) => zone.cards.map((card) => card.number)),
    );
    const played = line.cards.filter(({ number }) => !held.has(number) || this.#leaving.includes(number));
    if (!view) return;
    if (view.turn !== this.#trailTurn)
      [this.#trail, this.#aimed, this.#trailTurn] = [[], new Set(), view.turn];
    held.forEach((card) => this.#players.delete(card));
    for (const { number } of played) {
      if (!this.#players.has(number) && line.seats.length > 0) this.#players.set(number, line.seats[0]);
    }
    if (played.length === 0) return;
    // Cards that were aimed stay for the turn. Any others give way to the next.
    this.#leaving.forEach((card) => this.#aimed.add(card));
    const older = this.#trail.filter(
      (card) => this.#aimed.has(card.number) && !played.some((other) => other.number === card.number),
    );
    this.#trail = [...older, ...played].slice(-TRAIL);
  }

  forget() {
    [this.#trail, this.#leaving, this.#caption] = [[], [], ""];
    this.#players.clear();
  }

  /** @param {View} view @param {number} milliseconds How long cards may take to move. */
  show(view, milliseconds, settled = false) {
    if (settled) this.#leaving = [];
    const before = this.view;
    this.view = view;
    moving(this.element, before, view, milliseconds, () => this.draw());
  }

  draw() {
    const { cast, picker } = this;
    if (!this.view) return;
    const view = this.#withoutLeaving(this.view);
    cast.dress(this.element, "table", { prefix: "felt-" });
    cast.dress(this.element, "card_back", { prefix: "back-" });
    const phase = view.phase && view.phase !== view.stage && [t("round", view.round), view.phase];
    const turn = view.turn && t("turnOf", cast.name(view, view.turn));
    fill(
      this.status,
      [view.stage, turn, phase].flat().map((part) => part && h("span", "", part)),
    );

    const seats = view.order?.map((number) => view.seats[number - 1]) ?? view.seats;
    const bottom = seats.findIndex(({ seat }) => seat === (this.own ?? 1));
    const [own, ...others] = [...seats.slice(bottom), ...seats.slice(0, bottom)];
    const panels = [own, ...others].map((seat) =>
      seatPanel(seat, view, cast, {
        own: seat === own,
        partner:
          this.own !== null &&
          seat !== own &&
          view.joint_score === undefined &&
          !!own.team &&
          seat.team?.id === own.team.id,
        target: picker?.seat(seat.seat),
        tool: this.tool(seat.seat),
      }),
    );
    const side = others.length >= 9 ? 3 : others.length >= 7 ? 2 : Math.min(1, others.length >> 1);
    const [left, top, right] = [
      panels.slice(1, 1 + side),
      panels.slice(1 + side, panels.length - side),
      panels.slice(panels.length - side),
    ];
    this.#arena.dataset.others = String(others.length);
    fill(
      this.#arena,
      h("div", "left", left),
      h("div", "top", top),
      h("div", "right", right),
      this.#middle(view, own, others),
    );

    const hand = own.zones.find((zone) => zone.id === "hand") ?? {
      id: "hand",
      name: "",
      count: 0,
      cards: [],
    };
    const most = hand.cards.some((card) => cast.kind(card.id)?.facts.length)
      ? PHONE.matches
        ? 7
        : 14
      : PHONE.matches
        ? 11
        : 30;
    const cards = layoutOf(hand, cast)
      ? laidOut(hand, own.seat, cast, picker)
      : hand.cards.length < hand.count
        ? pile(hand, own.seat, cast, "large")
        : spread(
            hand.cards.map((card) =>
              face(card, cast, picker?.takesCards ? picker.card(card.number) : undefined),
            ),
            most,
          );
    fill(
      this.#dock,
      panels[0],
      own.zones.includes(hand) &&
        h(
          "div",
          { class: "hand", "data-pile": `${own.seat}:hand`, role: "group", "aria-label": hand.name },
          cards,
        ),
    );
  }

  /** @param {View} view @returns {View} */
  #withoutLeaving(view) {
    /** @param {Zone} zone */
    const rest = (zone) => {
      const cards = zone.cards.filter((card) => !this.#leaving.includes(card.number));
      return { ...zone, cards, count: zone.count - zone.cards.length + cards.length };
    };
    return { ...view, seats: view.seats.map((seat) => ({ ...seat, zones: seat.zones.map(rest) })) };
  }

  /** The zones that lie in front of some seats. @param {View} view @param {Seat[]} seats @param {Seat} own */
  #fronts(view, seats, own) {
    const { cast, picker } = this;
    const fronts = seats.map((seat) => {
      const zones = seat.zones.filter(
        (zone) => layoutOf(zone, cast) && !(seat === own && zone.id === "hand"),
      );
      const piles = zones.map((zone) => laidOut(zone, seat.seat, cast, picker));
      piles[0]?.firstElementChild?.prepend(h("b", "", cast.name(view, seat.seat)));
      return piles.length > 0 && h("div", "front", piles);
    });
    return fronts.some(Boolean) && h("div", "fronts", fronts);
  }

  /** @param {View} view @param {Seat} own @param {Seat[]} others */
  #middle(view, own, others) {
    const { cast, picker } = this;
    const zones = [...view.zones, ...view.seats.flatMap((seat) => seat.zones)];
    const drawn = new Set(zones.flatMap((zone) => zone.cards.map((card) => card.number)));
    const trail = this.#trail.filter((card) => !drawn.has(card.number));
    /** @param {number} card */
    const player = (card) => {
      const seat = this.#players.get(card);
      return seat ? cast.name(view, seat) : undefined;
    };
    const isStack = (/** @type {Zone} */ zone) =>
      zone.cards.length === 0 && ["deck", "discard"].includes(zone.id);
    const inColumns = view.zones.filter((zone) => layoutOf(zone, cast) === "column");
    const columns = h(
      "div",
      "columns",
      inColumns.map((zone) => laidOut(zone, 0, cast, picker)),
    );
    columns.style.setProperty("--across", String(inColumns.length));
    const piles = view.zones
      .filter(
        (zone) => !inColumns.includes(zone) && (zone.count > 0 || !isStack(zone) || layoutOf(zone, cast)),
      )
      .map((zone) => {
        if (layoutOf(zone, cast)) return laidOut(zone, 0, cast, picker);
        const players = new Set(zone.cards.map((card) => player(card.number)));
        const caption = (/** @type {number} */ card) =>
          players.size > 1 || card === zone.cards.at(-1)?.number ? player(card) : undefined;
        return pile(zone, 0, cast, isStack(zone) ? "small" : "large", caption);
      });
    const lately =
      trail.length > 0 &&
      pile({ id: "", name: "", count: trail.length, cards: trail }, 0, cast, "large", player);
    if (lately) lately.classList.add("trail");
    return h(
      "div",
      "middle",
      this.#fronts(view, others, own),
      h(
        "div",
        "vars",
        view.vars.map((each) => variable(each, cast)),
      ),
      h("div", "piles", piles, inColumns.length === 0 && lately),
      columns,
      h("p", { class: "caption", "aria-hidden": "true" }, this.#caption),
      this.#fronts(view, [own], own),
    );
  }
}
