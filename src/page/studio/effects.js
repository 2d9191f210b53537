// The effects of a skill, as menus and in words.

/** @import {Happening, Menus, Slot, Toml, Word} from "./types.js" */
/** @import {Spot} from "./project.js" */

import { h } from "../dom.js";
import { subjects } from "./conditions.js";
import { adder, choice, labelled, menu, nameOf, numberBox, remover, typed, wordOf } from "./controls.js";
import { s } from "./words.js";

/** @typedef {{menus: Menus, skill: Toml, timing?: Happening, skills: Word[]}} Scene What the words of an effect may refer to. */

/** @param {Scene} scene */
function seatWords({ menus, skill, timing }) {
  const named = menus.seats.filter(({ id }) => id !== "targets" || skill.targets !== undefined);
  return [
    ...named,
    ...(timing?.fields ?? []).filter(({ id, type }) => type.startsWith("seat") && id !== "targets"),
  ];
}

/** Numbers that are known only in play. @param {Scene} scene */
function amounts({ menus, skill, timing }) {
  const picked = skill.cards === undefined ? [] : [{ id: "picked", name: s("picked") }];
  return [...picked, ...subjects(menus, timing?.fields ?? []).filter(({ type }) => type === "int")];
}

/** The words that an argument may be, if it is a word. @param {Slot} field @param {string} effect @param {Scene} scene @returns {Word[] | undefined} */
function wordsFor({ type, choices }, effect, scene) {
  const { menus, timing, skills } = scene;
  const cards = menus.cards.filter(({ copies }) => copies > 0);
  const fields = (timing?.fields ?? []).filter(({ type }) =>
    effect === "take_cards" ? type.startsWith("card") : type === "int",
  );
  const queries = menus.queries.filter((query) => query.is_flag !== (effect === "boost_query"));
  const [seat, pattern] = [seatWords(scene), menus.patterns];
  const all = {
    choice: choices,
    seat,
    seats: seat,
    pattern,
    card: cards,
    card_id: cards,
    skill: skills,
    lasts: menus.periods,
  };
  return { ...all, field: fields, query: queries, phase: menus.phases, var: menus.vars }[type];
}

/** These must be given, and start as the first that they may be. */
const NEEDED = ["card", "card_id", "skill", "field", "query", "phase", "var"];

/** @param {Happening} effect @param {Scene} scene */
function fresh({ id, fields }, scene) {
  /** @param {Slot} field */
  const first = (field) => {
    if (field.type === "int") return field.usual;
    if (NEEDED.includes(field.type) || field.id === "pattern")
      return wordsFor(field, id, scene)?.find(({ id }) => id !== "hand")?.id;
    return id === "set" ? 1 : undefined;
  };
  const given = fields.map((field) => [field.id, first(field)]).filter(([, value]) => value !== undefined);
  return { type: id, ...Object.fromEntries(given) };
}

/** @param {Spot} spot @param {Slot} field @param {string} effect @param {Scene} scene @returns {HTMLElement | false} */
function argument(spot, field, effect, scene) {
  const words = wordsFor(field, effect, scene);
  if (words)
    return labelled(
      field.name,
      choice(spot, words, field.name, NEEDED.includes(field.type) ? undefined : s("usual")),
    );
  if (field.type === "effects")
    return h("div", "nested", h("small", "", field.name), effectRows(spot, scene));
  if (field.type === "value")
    return (
      effect === "set" &&
      labelled(field.name, typed(spot, { ...field, type: typeof spot.value === "boolean" ? "bool" : "int" }))
    );
  if (field.type !== "int") return labelled(field.name, typed(spot, field));
  const isFixed = typeof spot.value !== "string";
  const kinds = [{ id: "", name: s("fixed") }, ...amounts(scene)];
  const source = menu(
    kinds,
    isFixed ? "" : spot.value,
    (id) => spot.set(id || 1),
    s("sourceOf", field.name),
    `${spot.key} source`,
  );
  const number =
    isFixed && numberBox(spot.value ?? field.usual, (number) => spot.set(number), field.name, spot.key);
  return labelled(field.name, h("span", "row", number, source));
}

/** @param {Spot} list @param {Scene} scene @returns {HTMLElement[]} */
export function effectRows(list, scene) {
  const { menus, timing, skill } = scene;
  const fits = (/** @type {Happening} */ { id, only_on: only }) => {
    if (["cancel", "amend", "take_cards"].includes(id)) return timing !== undefined;
    return id === "give_cards"
      ? skill.cards !== undefined
      : !only || [only].flat().includes(timing?.id ?? "");
  };
  const rows = list.list.map((written, place) => {
    const [spot, effect] = [list.at(place), wordOf(menus.effects, written.type)];
    const who = menu(
      seatWords(scene),
      written.who ?? "owner",
      (id) => spot.at("who").set(id === "owner" ? null : id),
      s("who"),
      `${spot.key} who`,
    );
    const controls = effect?.fields.map((field) => argument(spot.at(field.id), field, effect.id, scene));
    const name = effect?.name ?? written.type;
    return h(
      "div",
      { class: "row step", title: effect?.text },
      who,
      h("b", "", name),
      remover(name, () => list.remove(place)),
      h("div", "row arguments", controls),
    );
  });
  const add = (/** @type {string} */ id) => {
    const who = skill.targets === undefined ? {} : { who: "targets" };
    list.add({ ...fresh(/** @type {Happening} */ (wordOf(menus.effects, id)), scene), ...who });
  };
  return [...rows, adder(s("addEffect"), menus.effects.filter(fits), add, list.key)];
}

/** @param {Toml} written @param {Scene} scene @param {boolean} isOptional */
function effectInWords(written, scene, isOptional) {
  const effect = wordOf(scene.menus.effects, written.type);
  const fields = effect?.fields ?? [];
  /** @param {Slot} field @returns {string} */
  const said = (field) => {
    const value = written[field.id] ?? field.usual;
    if (field.type === "effects") return effectsInWords(value, scene);
    return nameOf(wordsFor(field, effect?.id ?? "", scene) ?? amounts(scene), value);
  };
  const inPhrase = fields.filter(({ id }) => effect?.phrase?.includes(`{${id}}`));
  const phrase = inPhrase.reduce(
    (text, field) => text.replace(`{${field.id}}`, () => said(field)),
    effect?.phrase || effect?.name || written.type,
  );
  const rest = fields.filter((field) => written[field.id] !== undefined && !inPhrase.includes(field));
  const who = wordOf(seatWords(scene), written.who ?? "owner") ?? { id: "", name: written.who };
  let deed = s("deed", who.name, phrase);
  if (isOptional) deed = who.id === "owner" ? s("youMay", phrase) : s("youMayHave", deed);
  return rest.length > 0
    ? s("withArguments", deed, rest.map((field) => s("argument", field.name, said(field))).join(s("comma")))
    : deed;
}

/** @param {Toml[]} effects @param {Scene} scene @param {boolean} isOptional @returns {string} */
export const effectsInWords = (effects, scene, isOptional = false) =>
  effects.map((written, place) => effectInWords(written, scene, isOptional && place === 0)).join(s("then"));
