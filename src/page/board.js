// The table: seats round the middle, and the viewer's own at the bottom.

/** @import {Line, Seat, View, Zone} from "./types.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Picker} from "./picker.js" */

import { all, button, dialog, fill, h } from "./dom.js";
import { ownHand } from "./hand.js";
import { middle } from "./middle.js";
import { moving } from "./motion.js";
import { seatPanel } from "./seat.js";
import { Trail } from "./trail.js";
import { t } from "./words.js";

/** How many times the table may be drawn smaller and with less detail, so that all of it fits. */
const DENSEST = 3;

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
  /** The seat that is known to be acting, which need not have the turn. @type {number | null} */
  acting = null;
  /** @type {Picker | null} */
  picker = null;
  /** Controls for a seat's panel. @type {(seat: Seat) => (HTMLElement | false)[]} */
  tools = () => [];
  trail = new Trail();
  #caption = "";
  #density = { level: 0, during: "" };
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
    this.trail.note(line, view, this.cast.cue(line) === "aim");
  }

  forget() {
    this.#caption = "";
    this.trail.forget();
  }

  /** @param {View} view @param {number} milliseconds How long cards may take to move. */
  show(view, milliseconds, settled = false) {
    if (settled) this.trail.leaving = [];
    if (view.stage !== this.view?.stage) this.trail.follow(view);
    const before = this.view;
    this.view = view;
    moving(this.element, before, view, milliseconds, () => this.draw());
  }

  draw() {
    const { cast } = this;
    if (!this.view) return;
    const view = this.#withoutLeaving(this.view);
    cast.meet(view);
    cast.dress(this.element, "table", { prefix: "felt-" });
    cast.dress(this.element, "card_back", { prefix: "back-" });
    const phase = view.phase && view.phase !== view.stage && [t("round", view.round), view.phase];
    const actor = view.phase && view.phase !== view.stage ? view.turn : (this.acting ?? view.turn);
    const turn = actor && t("turnOf", cast.name(view, actor));
    fill(
      this.status,
      [view.stage, turn, phase].flat().map((part) => part && h("span", "", part)),
    );

    const ring = this.#ring(view);
    const panel = (/** @type {Seat} */ seat) => this.#panel(seat, view, ring.own);
    const sides = /** @type {const} */ (["left", "top", "right"]).map((side) =>
      h("div", side, ring[side].map(panel)),
    );
    this.#arena.dataset.others = String(view.seats.length - 1);
    fill(this.#arena, h("div", "others", sides), middle(this, view, ring, this.#caption));
    const hand = ring.own.zones.find((zone) => zone.id === "hand");
    fill(this.#dock, panel(ring.own), hand && ownHand(this, hand, ring.own.seat));
    this.#fit(
      `${view.stage} ${view.turn} ${innerWidth} ${innerHeight} ${this.bar.querySelector(".tray") !== null}`,
    );
  }

  /** The other seats go up the left, across the top and down the right. @param {View} view */
  #ring(view) {
    const seats = view.order?.map((number) => view.seats[number - 1]) ?? view.seats;
    const bottom = seats.findIndex(({ seat }) => seat === (this.own ?? 1));
    const [own, ...others] = [...seats.slice(bottom), ...seats.slice(0, bottom)];
    if (this.cast.look("table", "direction") === "counterclockwise") others.reverse();
    const side = others.length >= 9 ? 3 : others.length >= 6 ? 2 : Math.min(1, others.length >> 1);
    return {
      own,
      left: others.slice(0, side),
      top: others.slice(side, others.length - side),
      right: others.slice(others.length - side),
    };
  }

  /** @param {Seat} seat @param {View} view @param {Seat} own */
  #panel(seat, view, own) {
    const isPartner =
      this.own !== null && seat !== own && view.joint_score === undefined && own.team !== undefined;
    const marks = {
      own: seat === own,
      partner: isPartner && seat.team?.id === own.team?.id,
      acting: seat.seat === (this.acting ?? view.turn),
    };
    const open = () => {
      const close = button(t("close"), () => details.close(), { class: "quiet close" });
      const whole = seatPanel(seat, view, this.cast, { ...marks, tools: this.tools(seat), explains: true });
      const details = dialog(this.cast.name(view, seat.seat), whole, close);
      details.classList.add("details");
      whole.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && details.close());
    };
    return seatPanel(seat, view, this.cast, {
      ...marks,
      target: this.picker?.seat(seat.seat),
      tools: this.tools(seat),
      open,
    });
  }

  /** Draws the table smaller until nothing is cut off. So as not to flicker, it grows again only when the scene changes. @param {string} scene */
  #fit(scene) {
    const density = this.#density;
    if (density.during !== scene) [density.level, density.during] = [0, scene];
    const boxes = () => [
      this.element,
      ...all(this.element, ".others, .others > *, .middle, .hand, .bar, .question, .question > *"),
    ];
    const spills = (/** @type {HTMLElement} */ box) =>
      box.scrollHeight > box.clientHeight + 3 || box.scrollWidth > box.clientWidth + 3;
    const isCutOff = (/** @type {HTMLElement} */ box) =>
      spills(box) && getComputedStyle(box).overflowY !== "visible";
    for (;;) {
      this.element.dataset.density = "1 2 3".slice(0, 2 * density.level);
      if (density.level === DENSEST || !boxes().some(isCutOff)) return;
      density.level++;
    }
  }

  /** @param {View} view @returns {View} */
  #withoutLeaving(view) {
    /** @param {Zone} zone */
    const rest = (zone) => {
      const cards = zone.cards.filter((card) => !this.trail.leaving.includes(card.number));
      return { ...zone, cards, count: zone.count - zone.cards.length + cards.length };
    };
    return { ...view, seats: view.seats.map((seat) => ({ ...seat, zones: seat.zones.map(rest) })) };
  }
}
