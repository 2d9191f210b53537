// A game's own account of its rules.

import { button, dialog, h } from "./dom.js";
import { t } from "./words.js";

/** Paragraphs, in which a line may be a heading after `# ` or an item after `- `. @param {string} text */
function blocks(text) {
  const parts = text.trim().split(/\n\s*\n|\n(?=[-#] )|(?<=^# .*)\n/m);
  return parts.map((part) => {
    // Chinese has no spaces, so a line that is broken in the file joins up without one.
    const joined = part.trim().replace(/(?<=[^ -~\s])\s*\n\s*(?=[^ -~\s])/g, "");
    if (joined.startsWith("# ")) return h("h3", "", joined.slice(2));
    return joined.startsWith("- ") ? h("p", "item", joined.slice(2)) : h("p", "", joined);
  });
}

/** @param {import("./types.js").Rules} rules @param {string[]} chosen The table's own packs and options. */
export function showHowToPlay({ name, about, how_to_play: texts }, chosen) {
  const own = chosen.length > 0 && [
    h("h3", "", t("atThisTable")),
    ...chosen.map((choice) => h("p", "item", choice)),
  ];
  const tips = [h("h3", "", t("controls")), h("p", "", t("controlTips"))];
  const text = h(
    "div",
    { class: "prose", tabindex: 0, autofocus: true },
    h("p", "", about),
    texts.flatMap(blocks),
    own,
    tips,
  );
  const element = dialog(
    name,
    text,
    button(t("close"), () => element.close(), { class: "quiet close" }),
  );
  element.classList.add("wide");
}
