// Talk between the players. A line is kept, and sent again, until the server has said it back.

import { fill, h } from "./dom.js";
import { t } from "./words.js";

/** @param {(message: object) => void} send */
export function chat(send) {
  const lines = h("ol", { class: "log talk", role: "log", "aria-label": t("chat"), tabindex: 0 });
  const input = h("input", {
    maxlength: 300,
    required: true,
    pattern: ".*\\S.*",
    placeholder: t("say"),
    "aria-label": t("say"),
    autocomplete: "off",
  });
  /** By id. @type {Map<number, {text: string, line: HTMLElement}>} */
  const unsent = new Map();
  const scroll = () => (lines.scrollTop = lines.scrollHeight);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const [id, text] = [Math.floor(Math.random() * 2 ** 48), input.value];
    const line = h("li", "unsent", text, h("small", "", ` ${t("unsent")}`));
    unsent.set(id, { text, line });
    lines.append(line);
    send({ type: "chat", text, id });
    input.value = "";
    scroll();
  };
  const form = h("form", { class: "row", onsubmit }, input, h("button", { type: "submit" }, t("send")));
  return {
    element: h("section", "chat", h("h2", "", t("chat")), lines, form),
    form,
    clear: () =>
      fill(
        lines,
        [...unsent.values()].map(({ line }) => line),
      ),
    resend: () => unsent.forEach(({ text }, id) => send({ type: "chat", text, id })),
    /** @param {{name: string | null, text: string, id?: number}} said */
    add({ name, text, id = -1 }) {
      unsent.get(id)?.line.remove();
      unsent.delete(id);
      lines.insertBefore(h("li", "", h("b", "", name), " ", text), lines.querySelector(".unsent"));
      scroll();
    },
  };
}
