// What things are called and how they look, from the game's rules and from who sits where.

/** @import {Card, Entry, Line, Look, Rules, Seat, Sitter, View} from "./types.js" */
import { letter, named, t } from "./words.js";

/** @template T @param {Record<string, T>} entries @param {string} id */
const own = (entries, id) => (Object.hasOwn(entries, id) ? entries[id] : undefined);

/** The heroes that a seat goes by: those that are not hidden. @param {Seat} seat @returns {Card[]} */
export function shownHeroes({ hero, heroes }) {
  if (heroes) return heroes.flatMap(({ card, hidden }) => (card && !hidden ? card : []));
  return hero ? [hero] : [];
}

/** All the heroes of a seat that the viewer knows, by name. @param {Seat} seat */
export function heroNames({ hero, heroes }) {
  return (heroes?.map(({ card }) => card) ?? [hero]).flatMap((card) => card?.name ?? []).join("/");
}

export class Cast {
  /** @type {Rules} */
  rules = {
    type: "rules",
    name: "",
    about: "",
    how_to_play: [],
    seat: "",
    cards: {},
    skills: {},
    zones: {},
    looks: {},
  };
  /** @type {Sitter[]} */
  sitters = [];
  /** The hero that each seat was last seen to have. @type {(string | undefined)[]} */
  heroes = [];

  /** @param {string} id */
  kind(id) {
    return own(this.rules.cards, id);
  }

  /** @param {string} id */
  skill(id) {
    return own(this.rules.skills, id);
  }

  /** The first of a thing's own look, and those of its groups and attributes, that says this. @param {string} id @param {Exclude<keyof Look, "slots" | "score_sheet">} what */
  look(id, what, suit = "") {
    const ids = [id, ...(this.kind(id)?.looks ?? []), suit];
    const found = ids.map((each) => own(this.rules.looks, each)?.[what]).find(Boolean) ?? null;
    // The server gives addresses from its own root, which a proxy may have put under a path.
    return found?.replace(/^\//, "") ?? null;
  }

  /** The fixed places of a zone. @param {string} id */
  slots(id) {
    return own(this.rules.looks, id)?.slots ?? [];
  }

  /** @param {Line} line */
  isOnSheet(line) {
    return own(this.rules.looks, line.key)?.score_sheet ?? false;
  }

  /** How a line of the log is shown. A gain of less than nothing is a loss. @param {Line} line */
  cue(line) {
    const cue = this.look(line.key, "cue");
    return cue === "gain" && line.numbers[0] < 0 ? "lose" : cue;
  }

  /** Gives an element a thing's colour and picture. @param {HTMLElement} element @param {string} id */
  dress(element, id, { prefix = "", suit = "" } = {}) {
    const [color, image] = [this.look(id, "color", suit), this.look(id, "image", suit)];
    element.style.setProperty(`--${prefix}color`, color);
    element.style.setProperty(`--${prefix}image`, image && `url("${image}")`);
    element.classList.toggle(`${prefix}pictured`, image !== null);
    return element;
  }

  /** What a card or a hero does. @param {string} id @returns {Entry[]} */
  about(id) {
    const kind = this.kind(id);
    if (!kind) return [];
    return [kind, ...(kind.family === "card" ? [] : kind.skills.flatMap((skill) => this.skill(skill) ?? []))];
  }

  /** Who sits there. Bots, and people of one name, are told apart by their letters. @param {number} seat */
  player(seat) {
    const sitter = this.sitters[seat - 1];
    if (sitter?.playing_for) return sitter.playing_for;
    if (!sitter || sitter.bot) return `${named("rule")} ${letter(seat)}`;
    const isShared = this.sitters.some((other) => other !== sitter && other.name === sitter.name);
    return isShared ? `${sitter.name} ${letter(seat)}` : sitter.name;
  }

  /** @param {View} view @param {number} seat */
  name(view, seat) {
    const shown = view.seats[seat - 1] ? shownHeroes(view.seats[seat - 1]) : [];
    return shown.map(({ name }) => name).join("/") || this.player(seat);
  }

  /** Notes who is who, for the texts that follow. @param {View | null} view */
  meet(view) {
    this.heroes = view?.seats.map((seat) => shownHeroes(seat)[0]?.id) ?? [];
  }

  /** A text of the game, with players' names in place of "Seat a" and "[a]". @param {string} lettered */
  personal(lettered) {
    const text = lettered.replace(/\[([a-p])\]/g, (whole, found) => {
      const seat = found.charCodeAt(0) - 96;
      const [hero, sitter] = [this.heroes[seat - 1], this.sitters[seat - 1]];
      if (!sitter) return whole;
      const isAlone = this.heroes.filter((other) => hero && other === hero).length <= 1;
      return sitter.bot && !sitter.playing_for && isAlone ? "" : t("byPlayer", this.player(seat));
    });
    const [before, after = ""] = this.rules.seat
      .split("{0}")
      .map((part) => part.replace(/[^\w\s\u0080-\uffff]/g, "\\$&"));
    if (!before) return text;
    const seat = new RegExp(`${before}([a-p])${after}(?![a-z])`, "g");
    return text.replace(seat, (_, found) => this.player(found.charCodeAt(0) - 96));
  }

  /** A card as a screen reader should say it. @param {Card} card */
  spoken(card) {
    const numbers = [...(card.attributes ?? []), ...(card.vars ?? [])].flatMap(({ name, text }) => [
      name,
      text,
    ]);
    const marks = [...numbers, ...(card.notes ?? [])];
    return [card.name, card.suit && named(card.suit), card.rank, ...marks].filter(Boolean).join(" ");
  }
}
