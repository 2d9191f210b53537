// The result of a game.

/** @import {Over} from "./types.js" */
/** @import {Cast} from "./cast.js" */
import { button, dialog, h, icon } from "./dom.js";
import { t } from "./words.js";

/** @param {Over} over @param {number | null} own */
export function verdict({ winners, view }, own) {
  if (view.joint_score !== undefined) return t(winners.length > 0 ? "wonWith" : "lostWith", view.joint_score);
  return t(own !== null && winners.includes(own) ? "won" : winners.length > 0 ? "over" : "drawn");
}

/** @param {Over} over @param {Cast} cast @param {number | null} own @param {HTMLElement} actions */
export function showOutcome(over, cast, own, actions) {
  const { view, winners, scores } = over;
  // Scores that only say who won add nothing.
  const scored = scores.some((score) => Math.abs(score) > 1) || !view.seats.some((seat) => seat.hero);
  const order = [...view.seats].sort(
    (a, b) =>
      Number(winners.includes(b.seat)) - Number(winners.includes(a.seat)) ||
      scores[b.seat - 1] - scores[a.seat - 1],
  );
  const rows = order.map(({ seat, hero, role, team }) =>
    h(
      "tr",
      winners.includes(seat) ? "winner" : "",
      h(
        "td",
        "",
        winners.includes(seat) && h("span", { role: "img", "aria-label": t("winner") }, icon("crown")),
      ),
      h("th", { scope: "row" }, cast.player(seat), seat === own && h("small", "", ` (${t("you")})`)),
      h("td", "", hero?.name),
      h(
        "td",
        "",
        [team, role].map((side) => side && cast.dress(h("span", "role", side.name), side.id)),
      ),
      h("td", "number", scored && scores[seat - 1]),
    ),
  );
  const element = dialog(
    verdict(over, own),
    h("table", "outcome", h("tbody", "", rows)),
    actions,
    button(t("close"), () => element.close(), { class: "quiet close" }),
  );
}
