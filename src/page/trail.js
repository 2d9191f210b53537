// What the log has said of the cards lately: who played them, what they served as, and which stay in the middle.

/** @import {Card, Line, View} from "./types.js" */

/** The most cards that stay in the middle after they have left the game's own zones. */
const KEPT = 5;

/** @param {View} view */
export const allZones = (view) => [...view.zones, ...view.seats.flatMap((seat) => seat.zones)];

export class Trail {
  /** @type {Card[]} */
  cards = [];
  /** Who last did something with each card. @type {Map<number, number>} */
  players = new Map();
  /** What each card that a skill has converted counts as. @type {Map<number, NonNullable<Line["made"]>[0]>} */
  made = new Map();
  /** Cards on their way out of a hand. @type {number[]} */
  leaving = [];
  /** Cards that were aimed stay for the turn. Any others give way to the next. @type {Set<number>} */
  #aimed = new Set();
  #moment = "";

  /** The middle is cleared when the turn or the stage changes. @param {View} view */
  follow(view) {
    const moment = `${view.stage} ${view.turn}`;
    if (moment !== this.#moment) [this.cards, this.#aimed, this.#moment] = [[], new Set(), moment];
  }

  /** @param {Line} line @param {View | null} view The table just then. @param {boolean} isAimed */
  note(line, view, isAimed) {
    this.leaving = isAimed ? line.cards.map((card) => card.number) : [];
    if (!view) return;
    this.follow(view);
    const hands = allZones(view).filter((zone) => zone.id === "hand");
    const held = new Set(hands.flatMap((zone) => zone.cards.map((card) => card.number)));
    held.forEach((card) => (this.players.delete(card), this.made.delete(card)));
    const played = line.cards.filter(({ number }) => !held.has(number) || this.leaving.includes(number));
    for (const { number } of played) {
      if (!this.players.has(number) && line.seats.length > 0) this.players.set(number, line.seats[0]);
      if (isAimed) this.made.delete(number);
    }
    line.made?.forEach((made) => made.of.forEach((number) => this.made.set(number, made)));
    if (played.length === 0) return;
    this.leaving.forEach((card) => this.#aimed.add(card));
    const isOlder = (/** @type {Card} */ card) =>
      this.#aimed.has(card.number) && !played.some((other) => other.number === card.number);
    this.cards = [...this.cards.filter(isOlder), ...played].slice(-KEPT);
  }

  /** Cards as they lie in the middle: those of a conversion as the one card that they make. @param {Card[]} cards @returns {Card[]} */
  asPlayed(cards) {
    return cards.flatMap((card) => {
      const made = this.made.get(card.number);
      if (!made) return card;
      const raw = cards.filter(({ number }) => this.made.get(number) === made);
      const index = raw.length === 1 ? {} : { suit: "", rank: "" };
      const notes = raw.map(({ name, label }) => name || label);
      return raw[0] === card
        ? { ...card, ...index, id: made.id, name: made.name, attributes: [], notes }
        : [];
    });
  }

  forget() {
    [this.cards, this.leaving] = [[], []];
    this.players.clear();
    this.made.clear();
  }
}
