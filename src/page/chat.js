// Talk between the players.

import { fill, h } from "./dom.js";
import { t } from "./words.js";

/** @param {(message: object) => void} send */
export function chat(send) {
  const lines = h("ol", { class: "log talk", role: "log", "aria-label": t("chat"), tabindex: 0 });
  const input = h("input", {
    maxlength: 300,
    required: true,
    placeholder: t("say"),
    "aria-label": t("say"),
    autocomplete: "off",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ type: "chat", text: input.value });
    input.value = "";
  };
  const form = h("form", { class: "row", onsubmit }, input, h("button", { type: "submit" }, t("send")));
  return {
    element: h("section", "chat", h("h2", "", t("chat")), lines, form),
    form,
    clear: () => fill(lines),
    /** @param {string} name @param {string} text */
    add(name, text) {
      lines.append(h("li", "", h("b", "", name), " ", text));
      lines.scrollTop = lines.scrollHeight;
    },
  };
}
