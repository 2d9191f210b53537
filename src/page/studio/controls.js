// The controls of the studio's forms, each of which shows one value of a file and changes it.

/** @import {Mistake, Slot, Word} from "./types.js" */
/** @import {Spot} from "./project.js" */
/** @import {Child} from "../dom.js" */

import { button, dialog, h, select } from "../dom.js";
import { lang } from "../words.js";
import { s } from "./words.js";

/** A file may have the Chinese name in place of the id. @template {Word} W @param {W[]} words @param {unknown} value */
export const wordOf = (words, value) =>
  words.find(({ id }) => id === value) ?? words.find(({ twin }) => twin === value);

/** @param {Word[]} words @param {string} value */
export const nameOf = (words, value) => wordOf(words, value)?.name ?? value;

/** A name or a text, which may be given in each language. @param {any} value @returns {string} */
export const inLang = (value) =>
  (typeof value === "object" ? (value[lang] ?? value.en ?? value.zh) : value) ?? "";

/** Has the form drawn again once this event has been dealt with. */
export const redraw = () => document.dispatchEvent(new Event("reshaped"));

/** @param {string} label @param {(Child | Child[])[]} controls */
export const line = (label, ...controls) =>
  h("div", "line", h("span", "", label), h("div", "row", ...controls));

/** @param {string} label @param {Child} control */
export const labelled = (label, control) => h("label", "labelled", h("small", "", label), control);

/** A value that is none of the words stays, as it is written. @param {Word[]} words @param {string} value @param {(id: string) => void} chosen @param {string} label @param {string} key */
export function menu(words, value, chosen, label, key) {
  const known = wordOf(words, value);
  const choose = (/** @type {string} */ id) => (chosen(id), redraw());
  return select(known ? words : [{ id: value, name: value }, ...words], known?.id ?? value, choose, {
    "aria-label": label,
    "data-key": key,
  });
}

/** @param {Spot} spot @param {Word[]} words @param {string} label @param {string} [none] What to call having none, if that is allowed. */
export function choice(spot, words, label, none) {
  const all = none === undefined ? words : [{ id: "", name: none }, ...words];
  return menu(all, String(spot.value ?? ""), (id) => spot.set(id || null), label, spot.key);
}

/** A menu that adds something, and goes back to its label. @param {string} label @param {Word[]} words @param {(id: string) => void} chosen @param {string} key */
export function adder(label, words, chosen, key) {
  const element = menu([{ id: "", name: `+ ${label}` }, ...words], "", chosen, label, `add ${key}`);
  element.classList.add("adder");
  return element;
}

/** @param {string} what @param {() => void} remove */
export const remover = (what, remove) =>
  button("×", () => (remove(), redraw()), { class: "quiet remove", "aria-label": s("removeIt", what) });

/** @param {Spot} spot @param {string} label @param {"input" | "textarea"} tag */
export function words(spot, label, tag = "input") {
  const oninput = () =>
    typeof spot.value === "object" ? spot.at(lang).set(input.value) : spot.set(input.value || null);
  const input = h(tag, { "aria-label": label, "data-key": spot.key, oninput });
  input.value = inLang(spot.value);
  return input;
}

/** @param {number | undefined} value @param {(number: number | null) => void} changed @param {string} label @param {string} key */
export function numberBox(value, changed, label, key, placeholder = "") {
  const oninput = () => input.reportValidity() && changed(input.value === "" ? null : input.valueAsNumber);
  const input = h("input", {
    type: "number",
    value: value ?? "",
    placeholder,
    "aria-label": label,
    "data-key": key,
    oninput,
  });
  return input;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} changed @param {string} key */
export function tick(label, checked, changed, key) {
  const onchange = () => (changed(box.checked), redraw());
  const box = h("input", { type: "checkbox", checked, "data-key": key, onchange });
  return h("label", "tick", box, label);
}

/** @param {Spot} spot @param {string} label */
export const flag = (spot, label) => tick(label, spot.value === true, (on) => spot.set(on || null), spot.key);

/** The control for an option or an attribute. @param {Spot} spot @param {Slot} slot @param {any} usual What holds when the file says nothing. */
export function typed(spot, slot, usual = slot.usual) {
  const value = spot.value ?? usual;
  if (slot.type === "int") return numberBox(value, (number) => spot.set(number), slot.name, spot.key);
  if (slot.type === "bool") return tick("", value, (on) => spot.set(on), spot.key);
  if (slot.type === "choice") return menu(slot.choices, value, (id) => spot.set(id), slot.name, spot.key);
  return words(spot, slot.name);
}

/** Some words, each of which can be taken out. @param {string[]} ids @param {Word[]} all @param {(place: number) => void} remove */
export const pills = (ids, all, remove) =>
  ids.map((id, place) =>
    h(
      "span",
      "pill",
      nameOf(all, id),
      remover(nameOf(all, id), () => remove(place)),
    ),
  );

/** A list of words in a file, and a menu that adds to it. @param {Spot} spot @param {Word[]} all @param {string} label */
export const wordList = (spot, all, label) => [
  ...pills(spot.list, all, (place) => spot.remove(place)),
  adder(label, all, (id) => spot.add(id), spot.key),
];

/** Asks for a name. @param {string} title @param {(name: string) => unknown} given @param {Child[]} more */
export function askName(title, given, usual = "", ...more) {
  const input = h("input", { required: true, pattern: ".*\\S.*", maxlength: 60, value: usual, name: "name" });
  const fault = h("pre", { class: "fault", role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await given(input.value.trim());
      element.close();
    } catch (error) {
      fault.textContent = /** @type {Error} */ (error).message;
      submit.disabled = false;
    }
  };
  const submit = h("button", { class: "primary", type: "submit" }, s("ok"));
  const buttons = h(
    "div",
    "row",
    submit,
    button(s("cancel"), () => element.close(), { class: "quiet" }),
  );
  const element = dialog(
    title,
    h("form", { class: "asking", onsubmit }, labelled(s("name"), input), more, fault, buttons),
  );
}

/** @param {string} title @param {string} text @param {[string, () => unknown][]} answers */
export function askWhich(title, text, ...answers) {
  const each = answers.map(([label, act]) => button(label, () => (element.close(), act())));
  const element = dialog(
    title,
    h("p", "aside", text),
    h(
      "div",
      "row",
      button(s("cancel"), () => element.close(), { class: "primary" }),
      each,
    ),
  );
}

/** @param {Mistake[]} mistakes @param {(mistake: Mistake) => void} goTo */
export function mistakeList(mistakes, goTo) {
  const item = (/** @type {Mistake} */ mistake) => {
    const place =
      mistake.file && button(`${mistake.file}:${mistake.line}`, () => goTo(mistake), { class: "quiet" });
    return h(
      "li",
      mistake.severity,
      place,
      h("span", "", mistake.message),
      mistake.help && h("small", "", mistake.help),
    );
  };
  return h("ol", "mistakes", mistakes.map(item));
}
