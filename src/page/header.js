// The bar at the top of every screen.

import { button, h } from "./dom.js";
import { remember } from "./memory.js";
import { lang, t } from "./words.js";

/** @param {string | Node} title @param {Node[]} tools */
export function header(title, ...tools) {
  const other = lang === "zh" ? "en" : "zh";
  const translate = () => {
    remember("lang", other);
    location.reload();
  };
  return h(
    "header",
    "",
    h(
      "a",
      { href: "#/", class: "brand", "aria-label": t("home") },
      h("img", { src: "icon.svg", alt: "" }),
      h("span", "", "paiju"),
    ),
    h("h1", "", title),
    tools,
    button(other === "zh" ? "中文" : "EN", translate, { class: "quiet", lang: other }),
  );
}
