// The conditions of a skill, as menus and in words. In a file each is a text such as `hp <= 2`.

/** @import {Menus, Slot, Word} from "./types.js" */
/** @import {Spot} from "./project.js" */

import { h } from "../dom.js";
import { adder, menu, nameOf, numberBox, remover, wordOf } from "./controls.js";
import { s } from "./words.js";

const COMPARISONS = [
  ["<=", "≤"],
  [">=", "≥"],
  ["==", "="],
  ["!=", "≠"],
  ["<", "<"],
  [">", ">"],
].map(([id, name]) => ({ id, name }));

/** What can be asked about: the fields of the event, variables, and the sizes of zones. @param {Menus} menus @param {Slot[]} fields @returns {Slot[]} */
export function subjects({ vars, zones }, fields) {
  const bare = { text: "", choices: [], usual: null };
  const all = [
    ...fields.filter(({ type }) => ["int", "bool", "choice", "card", "cards"].includes(type)),
    { ...bare, id: "own_turn", name: s("ownTurn"), type: "bool" },
    ...vars,
    ...zones.map(({ id, name }) => ({ ...bare, id, name: s("sizeOf", name), type: "int" })),
  ];
  return all.filter((subject) => wordOf(all, subject.id) === subject);
}

/** @typedef {{subject: Slot, sign: string, value: string}} Condition */

/** @param {string} text @param {Slot[]} all @returns {Condition | null} */
function read(text, all) {
  const [, not, id, sign, value = ""] =
    text.trim().match(/^(not )?([\p{L}\p{N}_]+)\s*(is |[<>=!]=|[<>])?\s*(.*)$/u) ?? [];
  const subject = all.find((subject) => subject.id === id);
  if (!subject) return null;
  if (subject.type === "int") return !not && sign && /^-?\d+$/.test(value) ? { subject, sign, value } : null;
  if (subject.type === "choice") return not || !sign ? null : { subject, sign, value };
  return (subject.type === "bool") === !sign ? { subject, sign: not ? "!=" : "==", value } : null;
}

/** @param {Condition} condition */
function write({ subject: { id, type }, sign, value }) {
  if (type === "int" || type === "choice") return `${id} ${sign} ${value}`;
  return `${sign === "!=" ? "not " : ""}${id}${type === "bool" ? "" : ` is ${value}`}`;
}

/** @param {Slot} subject @param {Menus} menus @returns {[Word[], Word[] | null]} Its signs, and its values unless they are numbers. */
function menusFor({ type, choices }, { patterns }) {
  if (type === "int") return [COMPARISONS, null];
  const signs = type === "bool" ? [s("yes"), s("no")] : [s("is"), s("isNot")];
  return [
    [
      { id: "==", name: signs[0] },
      { id: "!=", name: signs[1] },
    ],
    type === "bool" ? [] : type === "choice" ? choices : patterns,
  ];
}

/** @param {string} text @param {Slot[]} all @param {Menus} menus */
export function conditionInWords(text, all, menus) {
  const condition = read(text, all);
  if (!condition) return text;
  const [{ subject, sign, value }, [signs, values]] = [condition, menusFor(condition.subject, menus)];
  if (subject.type === "bool") return sign === "==" ? subject.name : s("not", subject.name);
  return s("compared", subject.name, nameOf(signs, sign), nameOf(values ?? [], value));
}

/** @param {Spot} list @param {Slot[]} all @param {string} label */
export function conditionRows(list, all, label) {
  const { menus } = list.project;
  const rows = list.list.map((text, place) => {
    const [spot, condition] = [Array.isArray(list.value) ? list.at(place) : list, read(text, all)];
    const remove = remover(text, () => list.remove(place));
    if (text === "other") return false;
    if (!condition) return h("div", "row step", h("code", "", text), remove);
    const [signs, values] = menusFor(condition.subject, menus);
    const change = (/** @type {Partial<Condition>} */ part) =>
      spot.set(write(Object.assign(condition, part)));
    const value = values
      ? values.length > 0 &&
        menu(values, condition.value, (value) => change({ value }), s("value"), `${spot.key} value`)
      : numberBox(
          Number(condition.value),
          (number) => change({ value: String(number ?? 0) }),
          s("value"),
          `${spot.key} value`,
        );
    const sign = menu(
      signs,
      condition.sign,
      (sign) => change({ sign }),
      condition.subject.name,
      `${spot.key} sign`,
    );
    return h("div", "row step", condition.subject.name, sign, value, remove);
  });
  const add = (/** @type {string} */ id) => {
    const subject = /** @type {Slot} */ (wordOf(all, id));
    const [signs, values] = menusFor(subject, menus);
    list.add(
      write({
        subject,
        sign: signs[0].id,
        value: values ? (values.find(({ id }) => id !== "hand")?.id ?? "") : "1",
      }),
    );
  };
  return [...rows, adder(label, all, add, list.key)];
}
