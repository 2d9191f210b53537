// The score sheet at the end of a deal: the lines that work it out, and the totals.

/** @import {Line, View} from "./types.js" */
/** @import {Cast} from "./cast.js" */

import { h, withSuits } from "./dom.js";

/** @param {Line[]} lines @param {Cast} cast */
export function working(lines, cast) {
  const items = lines.map((line) => h("li", "", withSuits(cast.personal(line.text))));
  return lines.length > 0 && h("ol", { class: "working", tabindex: 0 }, items);
}

/** Each side's score, where the table shows one. @param {View} view @param {Cast} cast */
export function totals(view, cast) {
  const each = view.seats.flatMap(({ seat, vars }) => {
    const score = vars.find(({ id }) => id === "score");
    return score ? h("span", "var", cast.name(view, seat), h("b", "", score.text)) : [];
  });
  return each.length > 0 && h("div", "row totals", each);
}
