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
  /** A hint has been asked for. */
  thinking = false;
  /** The further choices under the question are shown. */
  showsMore = false;
  /** The picks that the awaited reply is about. */
  #sent = this.picks;
  /** What the person has done while a reply was awaited, in order. @type {{act: () => void, card?: number}[]} */
  #queue = [];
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
    this.cancelHint();
    this.busy = true;
    this.send({ ...message, question: this.question.question });
    this.changed();
  }

  /** @param {Partial<Picks>} changes @param {boolean | Picks} then */
  draft(changes, then = false) {
    if (this.busy) return;
    this.#then = then;
    this.hint = null;
    this.#sent = { ...this.picks, ...changes };
    this.#ask({ type: "draft", picks: this.#sent });
  }

  /** Does something now, or over a slow link once all that came before it has been answered. @param {() => void} act @param {number} [card] */
  inTurn(act, card) {
    if (!this.busy) return act();
    this.#queue.push({ act, card });
    this.changed();
  }

  /** Whether there are picks that the server has yet to judge. */
  get hasUnjudged() {
    return this.busy && (this.#queue.length > 0 || this.#sent.cards.length > 0);
  }

  /** A pick that is judged afresh when its turn comes. @param {() => {lit: boolean, picked: boolean, pick: () => void}} judge @param {number} [card] */
  #deferred(judge, card) {
    const act = () => {
      const { lit, picked, pick } = judge();
      if (lit || picked) pick();
    };
    return () => this.inTurn(act, card);
  }

  /** Gives a standing answer. @param {string} id */
  remember(id) {
    this.inTurn(() => this.#ask({ type: "remember", id }));
  }

  restart() {
    if (this.usual) return this.draft(blank(this.usual.id));
    [this.picks, this.next, this.first, this.text] = [blank(""), NOTHING, NOTHING, ""];
    this.changed();
  }

  /** @param {Verb} verb */
  choose(verb) {
    this.inTurn(() => {
      if (verb.whole) this.#ask({ type: "answer", answer: blank(verb.id) });
      else if (verb.id === this.picks.verb) this.restart();
      else this.draft(blank(verb.id));
    });
  }

  confirm() {
    this.inTurn(() => this.next.complete && this.#ask({ type: "answer", answer: this.picks }));
  }

  askHint() {
    this.thinking = true;
    this.send({ type: "hint", question: this.question.question, cancellable: true });
    this.changed();
  }

  cancelHint() {
    if (!this.thinking) return;
    this.thinking = false;
    this.send({ type: "cancel" });
    this.changed();
  }

  /** @param {Next | Hint | {type: "refused"}} message */
  hear(message) {
    if (message.type === "hint" && !this.thinking) return;
    this.busy = false;
    if (message.type === "hint") {
      this.thinking = false;
      const verb = this.open.find((verb) => verb.id === message.picks.verb);
      if (verb) this.draft(blank(verb.id), message.picks);
      this.hint = message;
    } else if (message.type === "next") {
      this.#take(message);
    } else {
      [this.thinking, this.#queue] = [false, []];
    }
    while (!this.busy && this.#queue.length > 0) this.#queue.shift()?.act();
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

  /** @param {Target} target @returns {Pickable} */
  target(target) {
    return { ...this.#target(target), pick: this.#deferred(() => this.#target(target)) };
  }

  /** A card looks picked as soon as it is tapped. @param {number} number @returns {Pickable} */
  card(number) {
    const { lit, picked } = this.#card(number);
    const pick = this.#deferred(() => this.#card(number), number);
    if (!this.busy) return { lit, picked, pick };
    const taps = this.#queue.filter(({ card }) => card === number).length;
    const mayBeLit = this.first === NOTHING && this.question.cards.some((card) => card.number === number);
    return {
      lit: lit || picked || mayBeLit,
      picked: this.#sent.cards.includes(number) !== (taps % 2 === 1),
      pick,
    };
  }

  /** @param {Pile} pile @param {number} nth @returns {Pickable} */
  unseen(pile, nth) {
    return { ...this.#unseen(pile, nth), pick: this.#deferred(() => this.#unseen(pile, nth)) };
  }

  /** @param {number} seat */
  seat(seat) {
    return { ...this.#seat(seat), pick: this.#deferred(() => this.#seat(seat)) };
  }

  /** A zone or a card to aim at. An answer that needs nothing more is given at once. @param {Target} target @returns {Pickable} */
  #target(target) {
    const picked = sameTarget(this.picks.target, target);
    return {
      lit: this.next.targets?.some((other) => sameTarget(other.target, target)) ?? false,
      picked,
      pick: () => this.draft({ target: picked ? undefined : target, seats: [] }, !picked),
    };
  }

  /** @param {number} number @returns {Pickable} */
  #card(number) {
    const aim = this.#target(number);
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
  #unseen(pile, nth) {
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
  #seat(seat) {
    const { seats } = this.picks;
    const [count, adds] = [seats.filter((other) => other === seat).length, this.next.seats.includes(seat)];
    const swaps =
      count === 0 && seats.length === 1 && this.next.seats.length === 0 && this.#targets.includes(seat);
    const then = adds ? [...seats, seat] : swaps ? [seat] : seats.slice(0, seats.indexOf(seat));
    return {
      lit: adds || swaps,
      picked: count > 0,
      count,
      order: seats.indexOf(seat) + 1,
      pick: () => this.draft({ seats: then }),
    };
  }
}
