// Building the answer to a question, pick by pick. The server says which picks are legal.

/** @import {Hint, Next, NextPicks, Picks, Pile, Question, Target, Verb} from "./types.js" */
/** @import {Pickable} from "./cards.js" */

/** @param {string} verb @returns {Picks} */
export const blank = (verb) => ({
  verb,
  cards: [],
  groups: [],
  unseen: [],
  name: null,
  option: null,
  number: null,
  target: undefined,
  seats: [],
});

/** @type {NextPicks} */
const NOTHING = {
  complete: false,
  cards: [],
  groups: [],
  unseen: [],
  names: [],
  options: [],
  number: null,
  seats: [],
};

/** @param {Pile} one @param {Pile} other */
export const samePile = (one, other) =>
  one.zone === other.zone && one.seat === other.seat && one.place === other.place;

/** @param {Target | undefined} one @param {Target} other */
const sameTarget = (one, other) =>
  typeof one === "object" && typeof other === "object" ? samePile(one, other) : one === other;

export class Picker {
  picks = blank("");
  next = NOTHING;
  /** What could be picked first with this verb. */
  first = NOTHING;
  /** The picks in words, or the hint. */
  text = "";
  /** @type {Hint | null} */
  hint = null;
  /** A reply from the server is awaited. */
  busy = false;
  /** The seats that could be the first target of these cards. @type {number[]} */
  #targets = [];
  /** What to do with the next reply: send the answer if it is whole, or go on to these picks. @type {boolean | Picks} */
  #then = false;

  /** @param {Question} question @param {(message: object) => void} send @param {() => void} changed */
  constructor(question, send, changed) {
    this.question = question;
    this.send = send;
    this.changed = changed;
    /** The verbs that need more than a click. */
    this.open = question.verbs.filter((verb) => !verb.whole);
    /** The one that is meant unless another is chosen. */
    this.usual =
      this.open.find((verb) => !verb.skill) ??
      (this.open.length === 1 && !question.main ? this.open[0] : undefined);
  }

  /** @param {object} message */
  #ask(message) {
    if (this.busy) return;
    this.busy = true;
    this.send({ ...message, question: this.question.question });
    this.changed();
  }

  /** @param {Partial<Picks>} changes @param {boolean | Picks} then */
  draft(changes, then = false) {
    if (this.busy) return;
    this.#then = then;
    this.hint = null;
    this.#ask({ type: "draft", picks: { ...this.picks, ...changes } });
  }

  restart() {
    if (this.usual) return this.draft(blank(this.usual.id));
    [this.picks, this.next, this.first, this.text] = [blank(""), NOTHING, NOTHING, ""];
    this.changed();
  }

  /** @param {Verb} verb */
  choose(verb) {
    if (verb.whole) this.#ask({ type: "answer", answer: blank(verb.id) });
    else if (verb.id === this.picks.verb) this.restart();
    else this.draft(blank(verb.id));
  }

  confirm() {
    if (this.next.complete) this.#ask({ type: "answer", answer: this.picks });
  }

  askHint() {
    this.#ask({ type: "hint" });
  }

  /** @param {Next | Hint | {type: "refused"}} message */
  hear(message) {
    this.busy = false;
    if (message.type === "hint") {
      const verb = this.open.find((verb) => verb.id === message.picks.verb);
      if (verb) this.draft(blank(verb.id), message.picks);
      this.hint = message;
    } else if (message.type === "next") {
      this.#take(message);
    }
    this.changed();
  }

  /** @param {Next} message */
  #take({ picks, next, text }) {
    const [then, hint, isBlank] = [
      this.#then,
      this.hint,
      JSON.stringify(picks) === JSON.stringify(blank(picks.verb)),
    ];
    [this.picks, this.next, this.text] = [picks, next, isBlank ? "" : text];
    if (isBlank) this.first = next;
    if (picks.seats.length === 0) this.#targets = next.seats;
    const isLast =
      next.complete && next.seats.length + next.options.length === 0 && !next.number && !next.targets;
    if (typeof then === "object") this.draft(then);
    else if (then && isLast) this.confirm();
    else if (isBlank && next.groups.length > 0)
      this.draft({ cards: next.cards, groups: next.cards.map(() => next.groups[0].id) });
    this.hint = hint;
  }

  /** Whether the verb has cards to pick, so that the rest are worth dimming. */
  get takesCards() {
    return this.first.cards.length > 0 && this.first.groups.length === 0;
  }

  /** Whether one card is picked and no second can be, so that another may take its place. */
  get #swaps() {
    const { picks, next } = this;
    return picks.cards.length + picks.unseen.length === 1 && next.cards.length + next.unseen.length === 0;
  }

  /** @param {Partial<Picks>} cards */
  #pickCards(cards) {
    this.draft({ ...blank(this.picks.verb), ...cards });
  }

  /** A zone or a card to aim at. An answer that needs nothing more is given at once. @param {Target} target @returns {Pickable} */
  target(target) {
    const picked = sameTarget(this.picks.target, target);
    return {
      lit: this.next.targets?.some((other) => sameTarget(other.target, target)) ?? false,
      picked,
      pick: () => this.draft({ target: picked ? undefined : target, seats: [] }, !picked),
    };
  }

  /** @param {number} number @returns {Pickable} */
  card(number) {
    const aim = this.target(number);
    if (aim.lit || aim.picked) return aim;
    const { cards, unseen } = this.picks;
    const [picked, adds] = [cards.includes(number), this.next.cards.includes(number)];
    const then = picked
      ? { cards: cards.filter((other) => other !== number), unseen }
      : adds
        ? { cards: [...cards, number], unseen }
        : { cards: [number] };
    return {
      lit: adds || ((this.#swaps || cards.length === 0) && this.first.cards.includes(number)),
      picked,
      pick: () => this.#pickCards(then),
    };
  }

  /** One of a pile's face-down cards, the `nth` to be picked. @param {Pile} pile @param {number} nth @returns {Pickable} */
  unseen(pile, nth) {
    const { cards, unseen } = this.picks;
    const [same, adds] = [
      unseen.filter((other) => samePile(other, pile)),
      this.next.unseen.some((other) => samePile(other, pile)),
    ];
    const picked = nth < same.length;
    const then = picked
      ? { cards, unseen: unseen.filter((other) => other !== same[nth]) }
      : adds
        ? { cards, unseen: [...unseen, pile] }
        : { unseen: [pile] };
    return { lit: adds || (this.#swaps && same.length === 0), picked, pick: () => this.#pickCards(then) };
  }

  /** @param {number} seat */
  seat(seat) {
    const { seats } = this.picks;
    const [count, adds] = [seats.filter((other) => other === seat).length, this.next.seats.includes(seat)];
    const swaps =
      count === 0 && seats.length === 1 && this.next.seats.length === 0 && this.#targets.includes(seat);
    const then = adds ? [...seats, seat] : swaps ? [seat] : seats.slice(0, seats.indexOf(seat));
    return {
      lit: adds || swaps,
      count,
      order: seats.indexOf(seat) + 1,
      pick: () => this.draft({ seats: then }),
    };
  }
}
