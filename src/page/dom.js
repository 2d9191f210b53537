// Making elements. A string is always text, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} attributes A class, or attributes and `on…` listeners.
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(
    typeof attributes === "string" ? { class: attributes } : attributes,
  )) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || (name === "value" && value === ""))
      element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. The keyboard's focus stays on whichever has the same `data-key`.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const focused =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  if (focused) all(element, `[data-key="${CSS.escape(focused)}"]`)[0]?.focus({ preventScroll: true });
  return element;
}

/** @param {ParentNode} within @param {string} selector */
export function all(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/** One of the symbols in index.html. @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#${name}` }));
}

/** A text with its red suits in red. @param {string} text */
export function withSuits(text) {
  return text.split(/([♥♦][\dAJQK]*)/).map((part, index) => (index % 2 ? h("span", "red", part) : part));
}

/** @param {string} label @param {() => void} onclick @param {Record<string, unknown>} more */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", "data-key": label, onclick, ...more }, label);
}

/**
 * @param {import("./types.js").Word[]} choices
 * @param {string} chosen
 * @param {(id: string) => void} changed
 * @param {Record<string, unknown>} more
 */
export function select(choices, chosen, changed, more = {}) {
  const options = choices.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
  const element = h("select", { onchange: () => changed(element.value), ...more }, options);
  return element;
}

/** Says something for a few seconds, or until it is clicked. @param {string} text */
export function toast(text, seconds = 5) {
  const note = h("p", { class: "toast", onclick: () => note.remove() }, text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), seconds * 1000);
}

/** @param {unknown} error */
export const complain = (error) => toast(error instanceof Error ? error.message : String(error), 30);

export const clearToast = () => document.getElementById("toasts")?.replaceChildren();

/** A modal dialog, which is gone once it is closed. @param {string} title @param {(Child | Child[])[]} children */
export function dialog(title, ...children) {
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("h2", "", title),
    ...children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}
