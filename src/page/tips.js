// The text of a card, hero or skill, shown on hover, on focus and on a tap.

/** @import {Entry} from "./types.js" */
import { all, fill, h } from "./dom.js";

/** @type {WeakMap<Element, Entry[]>} */
const tips = new WeakMap();

/** @template {HTMLElement} E @param {E} element @param {Entry[]} entries */
export function tipped(element, entries) {
  if (entries.length === 0) return element;
  tips.set(element, entries);
  element.classList.add("tipped");
  element.setAttribute("aria-description", entries.map(({ name, text }) => `${name}. ${text}`).join(" "));
  if (!element.matches("button")) element.tabIndex = 0;
  return element;
}

/** @param {Entry} entry */
export function describe({ name, facts, text }) {
  return h(
    "p",
    "entry",
    h("b", "", name),
    facts.length > 0 && h("small", "", facts.join(" · ")),
    text && h("span", "", text),
  );
}

/** @param {EventTarget | null} target */
function show(target) {
  const [tip, about] = [
    all(document, "#tip")[0],
    target instanceof Element ? target.closest(".tipped") : null,
  ];
  tip.hidden = !about;
  if (!about) return;
  fill(tip, tips.get(about)?.map(describe));
  const [place, size] = [about.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = place.left + (place.width - size.width) / 2;
  const top = place.top - size.height - 8 > 0 ? place.top - size.height - 8 : place.bottom + 8;
  tip.style.left = `${Math.max(6, Math.min(left, innerWidth - size.width - 6))}px`;
  tip.style.top = `${Math.max(6, Math.min(top, innerHeight - size.height - 6))}px`;
}

export function watchTips() {
  let [timer, usesKeys] = [0, false];
  /** @param {EventTarget | null} target */
  const soon = (target) => {
    clearTimeout(timer);
    show(null);
    timer = setTimeout(() => show(target instanceof Element && target.isConnected ? target : null), 350);
  };
  addEventListener("pointerover", (event) => event.pointerType === "mouse" && soon(event.target));
  addEventListener("focusin", ({ target }) => usesKeys && soon(target));
  addEventListener("pointerdown", () => (usesKeys = false));
  addEventListener("keydown", (event) => {
    usesKeys = true;
    if (event.key === "Escape") show(null);
  });
  addEventListener("hashchange", () => show(null));
  // A tap on something that can be picked is a pick, and the question then shows its text.
  addEventListener(
    "click",
    ({ target }) => {
      clearTimeout(timer);
      show(target instanceof Element && !target.closest("button:enabled") ? target : null);
    },
    true,
  );
}
