// A player's menu at the table, and the question that is asked before they leave.

/** @import {Word} from "./types.js" */

import { button, dialog, fill, h } from "./dom.js";
import { t } from "./words.js";

export class Menu {
  #habits = h("ol", "habits");
  element = button(t("menu"), () => this.#open(), { class: "quiet menu" });

  /** @param {(message: object) => void} send @param {(close: () => void) => (HTMLElement | false)[]} actions */
  constructor(send, actions) {
    this.send = send;
    this.actions = actions;
    this.setHabits([]);
  }

  /** @param {Word[]} answers The seat's standing answers. */
  setHabits(answers) {
    const rows = answers.map(({ id, name }) =>
      h(
        "li",
        "",
        h("span", "", name),
        button(t("undo"), () => this.send({ type: "forget", id }), { "data-key": id }),
      ),
    );
    fill(this.#habits, rows.length > 0 ? rows : h("li", "", h("small", "", t("noHabits"))));
    fill(this.element, t("menu"), answers.length > 0 && h("b", "count", answers.length));
  }

  #open() {
    const close = () => element.close();
    const element = dialog(
      t("menu"),
      h("div", "row", this.actions(close)),
      h("h3", "", t("habits")),
      this.#habits,
      button(t("close"), close, { class: "quiet close" }),
    );
  }
}

/** @param {boolean} hasFriends Others are waiting for this seat. @param {() => void} autoplay */
export function askToLeave(hasFriends, autoplay) {
  const leave = () => (location.hash = "#/");
  const element = dialog(
    t("leaveTitle"),
    h("p", "aside", t(hasFriends ? "leaveFriends" : "leaveAlone")),
    h(
      "div",
      "row",
      button(t("stay"), () => element.close(), { class: "primary" }),
      hasFriends && button(t("leaveToBot"), () => (autoplay(), leave())),
      button(t("leave"), leave, { class: "leave" }),
    ),
  );
}
