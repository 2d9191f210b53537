// A text editor: a plain text box, over a coloured copy of its text.

/** @import {Mistake, Suggestion} from "./types.js" */

import { fill, h } from "../dom.js";
import { kindsIn } from "./colours.js";
import { engine } from "./project.js";

const WORD = /[\p{L}\p{N}_]/u;
const WORD_END = /[\p{L}\p{N}_]*$/u;

/** How long the pointer rests before help is shown, and typing before suggestions are, in milliseconds. */
const [HOVER, SUGGEST] = [350, 200];

export class Editor {
  /** @type {Mistake[]} */
  mistakes = [];
  #copy = h("div", { class: "copy", "aria-hidden": "true" });
  #list = h("ol", { class: "suggestions", role: "listbox", hidden: true });
  #help = h("div", { class: "help", role: "tooltip", hidden: true });
  /** @type {Suggestion[]} */
  #suggestions = [];
  #chosen = 0;
  #waits = { hover: 0, suggest: 0 };

  /**
   * @param {string} path @param {string} text
   * @param {{changed: () => void, save: () => void, follow: (found: any) => void} | null} on With none, it is only for reading.
   */
  constructor(path, text, on) {
    this.path = path;
    this.on = on;
    this.box = h("textarea", {
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      readonly: !on,
      "aria-label": path,
      oninput: (/** @type {InputEvent} */ event) => this.#typed(event),
      oncompositionend: () => this.#suggestSoon(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#pointed(event),
      onpointerleave: () => this.#hideHelp(),
      onclick: (/** @type {MouseEvent} */ event) =>
        event.ctrlKey || event.metaKey ? this.#follow() : this.#suggest([]),
      onblur: () => this.#suggest([]),
    });
    this.box.value = text;
    this.element = h(
      "div",
      "editor",
      h("div", "sheet-of-text", this.#copy, this.box, this.#list, this.#help),
    );
    this.draw();
  }

  /** @param {number} line @param {number} column Both from 1, and in characters. */
  offsetOf(line, column) {
    const lines = this.box.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
    return before.join("\n").length;
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    this.box.focus({ preventScroll: true });
    this.box.selectionStart = this.box.selectionEnd = this.offsetOf(line, column);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "center" });
    this.#copy.children[line - 1]?.classList.add("sought");
  }

  /** The units of the text that each mistake marks. */
  #marks() {
    return this.mistakes.flatMap((mistake) => {
      const { file, line, column, length } = mistake;
      if (file !== this.path || !line || !column) return [];
      const [start, end] = [this.offsetOf(line, column), this.offsetOf(line, column + (length ?? 1))];
      return { mistake, start: end > start ? start : start - 1, end };
    });
  }

  draw() {
    const text = this.box.value;
    const kinds = kindsIn(text, this.path);
    for (const { mistake, start, end } of this.#marks()) {
      for (let at = Math.max(0, start); at < end; at++) kinds[at] += ` ${mistake.severity}`;
    }
    let at = 0;
    const lines = text.split("\n").map((line) => {
      const pieces = [];
      const end = at + line.length;
      while (at < end) {
        const start = at++;
        while (at < end && kinds[at] === kinds[start] && WORD.test(text[at]) === WORD.test(text[start])) at++;
        pieces.push(h("span", { class: kinds[start], "data-at": start }, text.slice(start, at)));
      }
      at++;
      return h("div", "", pieces);
    });
    fill(this.#copy, lines);
  }

  /** @param {string} type @param {number} offset */
  #ask(type, offset) {
    return engine(type, { path: this.path, text: this.box.value, offset }).catch(() => null);
  }

  /** @param {InputEvent} event */
  #typed({ data, isComposing }) {
    this.mistakes = [];
    this.draw();
    this.#hideHelp();
    this.#suggest([]);
    if (isComposing) return;
    this.on?.changed();
    if (data && /^[\p{L}_."]$/u.test(data)) this.#suggestSoon();
  }

  #suggestSoon(wait = SUGGEST) {
    clearTimeout(this.#waits.suggest);
    this.on?.changed();
    this.#waits.suggest = setTimeout(async () => {
      const { value, selectionStart } = this.box;
      const found = await this.#ask("complete", selectionStart);
      if (value === this.box.value && selectionStart === this.box.selectionStart) this.#suggest(found ?? []);
    }, wait);
  }

  /** @param {Suggestion[]} suggestions */
  #suggest(suggestions, chosen = 0) {
    clearTimeout(this.#waits.suggest);
    [this.#suggestions, this.#chosen, this.#list.hidden] = [suggestions, chosen, suggestions.length === 0];
    const items = suggestions.map(({ word, detail, about }, index) => {
      const onpointerdown = (/** @type {Event} */ event) => (event.preventDefault(), this.#accept(word));
      const attributes = { role: "option", "aria-selected": String(index === chosen), onpointerdown };
      return h(
        "li",
        attributes,
        h("b", "", word),
        detail !== word && h("span", "", detail),
        index === chosen && h("small", "", about),
      );
    });
    fill(this.#list, items);
    const caret = this.box.selectionStart;
    const piece =
      items.length > 0 &&
      [...this.#copy.querySelectorAll("span")].findLast((piece) => Number(piece.dataset.at) < caret);
    if (piece) this.#place(this.#list, piece);
    items[chosen]?.scrollIntoView({ block: "nearest" });
    if (piece) this.#list.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} popup @param {HTMLElement} piece */
  #place(popup, { offsetLeft, offsetTop, offsetHeight }) {
    const left = Math.min(offsetLeft, this.element.scrollLeft + this.element.clientWidth - 440);
    Object.assign(popup.style, { left: `${Math.max(0, left)}px`, top: `${offsetTop + offsetHeight + 3}px` });
  }

  /** @param {string} word */
  #accept(word) {
    const typed = this.box.value.slice(0, this.box.selectionStart).match(WORD_END)?.[0] ?? "";
    this.box.selectionStart -= typed.length;
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, word);
    this.#suggest([]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, ctrlKey, metaKey, isComposing } = event;
    const [count, step] = [this.#suggestions.length, { ArrowDown: 1, ArrowUp: -1 }[key]];
    if (isComposing || !this.on) return;
    else if ((ctrlKey || metaKey) && key === "s") this.on.save();
    else if (ctrlKey && key === " ") this.#suggestSoon(0);
    else if (key === "F12") this.#follow();
    else if (count > 0 && step) this.#suggest(this.#suggestions, (this.#chosen + step + count) % count);
    else if (count > 0 && ["Enter", "Tab"].includes(key)) this.#accept(this.#suggestions[this.#chosen].word);
    else if (key === "Enter")
      document.execCommand(
        "insertText",
        false,
        `\n${this.box.value.slice(0, this.box.selectionStart).match(/^ *(?=.*$(?![^]))/m)?.[0] ?? ""}`,
      );
    else return void (key.length > 1 && this.#suggest([]));
    event.preventDefault();
  }

  async #follow() {
    const found = await this.#ask("definition", this.box.selectionStart);
    if (found) this.on?.follow(found);
  }

  #hideHelp() {
    clearTimeout(this.#waits.hover);
    this.#waits.hover = 0;
    this.#help.hidden = true;
  }

  /** @param {PointerEvent} event */
  #pointed({ clientX, clientY }) {
    this.#hideHelp();
    const wait = (this.#waits.hover = setTimeout(async () => {
      const piece = document
        .elementsFromPoint(clientX, clientY)
        .find((element) => element.matches("[data-at]"));
      if (!(piece instanceof HTMLElement) || !this.on) return;
      const offset = Number(piece.dataset.at);
      const mistake = this.#marks().find(({ start, end }) => offset >= start && offset < end)?.mistake;
      const found = mistake
        ? { detail: mistake.message, about: mistake.help }
        : WORD.test(this.box.value[offset]) && (await this.#ask("explain", offset));
      if (!found || wait !== this.#waits.hover || !(found.detail || found.about)) return;
      fill(this.#help, h("b", "", found.detail), h("p", "", found.about)).hidden = false;
      this.#place(this.#help, piece);
    }, HOVER));
  }
}
