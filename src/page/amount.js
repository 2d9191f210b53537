// Choosing a number: a button for each of a few, or else chips, a slider and a box.

/** @import {Picker} from "./picker.js" */

import { button, fill, h } from "./dom.js";
import { t } from "./words.js";

/** The most numbers that each get a button. */
const FEW = 6;

const CHIPS = [1, 5, 25, 100, 500, 2500, 10000];

/** What each question's box holds. @type {WeakMap<Picker, string>} */
const typed = new WeakMap();

/** The number that was last given with each verb. @type {Map<string, number>} */
const lastGiven = new Map();

/** The controls for a number, and a way to send it. @param {Picker} picker */
export function amount(picker) {
  const range = picker.next.number;
  if (!range) return null;
  const { least, most, usual } = range;
  const id = picker.picks.verb;
  const verb = picker.question.verbs.find((verb) => verb.id === id)?.name;
  const give = (/** @type {number} */ number) => picker.inTurn(() => picker.draft({ number }, true));
  if (most - least < FEW) {
    const numbers = Array.from({ length: most - least + 1 }, (_, more) => least + more);
    return {
      controls: numbers.map((number) => button(`${verb} ${number}`, () => give(number), { class: "choice" })),
    };
  }

  const text = () => typed.get(picker) ?? String(usual ?? least);
  const fits = (/** @type {number} */ number) =>
    Number.isInteger(number) && number >= least && number <= most;
  const value = () => (text().trim() === "" ? NaN : Number(text()));
  const limits = h("small", { class: "limits", role: "status" });
  const show = () => {
    slider.value = text();
    box.setAttribute("aria-invalid", String(!fits(value())));
    limits.classList.toggle("fault", !fits(value()));
    fill(limits, t(fits(value()) ? "between" : "mustBeBetween", least, most));
  };
  /** @param {number} number */
  const set = (number) => {
    typed.set(picker, String(Math.min(most, Math.max(least, number))));
    box.value = text();
    show();
  };
  const bounds = { min: least, max: most, value: text(), "aria-label": t("amount") };
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    ...bounds,
    "data-key": "slider",
    oninput: () => set(slider.valueAsNumber),
  });
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "number",
    ...bounds,
    "data-key": "amount",
    oninput() {
      typed.set(picker, box.value);
      show();
    },
  });
  show();
  const chips = CHIPS.filter((chip) => chip < most - least)
    .slice(-4)
    .map((chip) =>
      button(`+${chip}`, () => set((fits(value()) ? value() : least) + chip), {
        class: `counter worth-${CHIPS.indexOf(chip) % 4}`,
      }),
    );
  const again = lastGiven.get(id) ?? NaN;
  const shortcuts = [
    button(t("least"), () => set(least), { class: "quiet" }),
    ...chips,
    button(t("most"), () => set(most), { class: "quiet" }),
    fits(again) && button(t("again", again), () => give(again), { class: "again" }),
  ];
  const send = () => {
    if (!fits(value())) return box.focus();
    lastGiven.set(id, value());
    give(value());
  };
  return {
    above: h("div", "row chips", shortcuts),
    controls: [h("span", "amount", slider, box, limits)],
    verb,
    send,
  };
}
