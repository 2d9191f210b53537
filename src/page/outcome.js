// The result of a game.

/** @import {Over} from "./types.js" */
/** @import {Cast} from "./cast.js" */
import { heroNames } from "./cast.js";
import { button, dialog, h, icon } from "./dom.js";
import { working } from "./score-sheet.js";
import { lang, t } from "./words.js";

/** @param {Over} over @param {number | null} own */
export function verdict({ winners, view }, own) {
  if (view.joint_score !== undefined) return t(winners.length > 0 ? "wonWith" : "lostWith", view.joint_score);
  if (winners.length === 0) return t("drawn");
  return t(own === null ? "over" : winners.includes(own) ? "won" : "lostGame");
}

/** Who has won: their teams or roles, or else their names. @param {Over} over @param {Cast} cast */
function winningSide({ winners, view }, cast) {
  const names = winners.map((seat) => {
    const { team, role } = view.seats[seat - 1];
    const isWhole =
      role && view.seats.every((other) => other.role?.id !== role.id || winners.includes(other.seat));
    return team?.name ?? (isWhole ? role.name : cast.name(view, seat));
  });
  return (
    winners.length > 0 &&
    view.joint_score === undefined &&
    h("p", "side", t("wonBy", new Intl.ListFormat(lang).format(new Set(names))))
  );
}

/** @param {Over} over @param {Cast} cast @param {number | null} own @param {HTMLElement} actions @param {import("./types.js").Line[]} sheet The last deal's. */
export function showOutcome(over, cast, own, actions, sheet) {
  const { view, winners, scores } = over;
  // Scores that only say who won add nothing.
  const scored = scores.some((score) => Math.abs(score) > 1) || !view.seats.some((seat) => seat.hero);
  const order = [...view.seats].sort(
    (a, b) =>
      Number(winners.includes(b.seat)) - Number(winners.includes(a.seat)) ||
      scores[b.seat - 1] - scores[a.seat - 1],
  );
  const rows = order.map(({ seat, role, team }) =>
    h(
      "tr",
      winners.includes(seat) ? "winner" : "",
      h(
        "td",
        "",
        winners.includes(seat) && h("span", { role: "img", "aria-label": t("winner") }, icon("crown")),
      ),
      h("th", { scope: "row" }, cast.player(seat), seat === own && h("small", "", ` (${t("you")})`)),
      h("td", "", heroNames(view.seats[seat - 1])),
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
    winningSide(over, cast),
    working(sheet, cast),
    h("table", "outcome", h("tbody", "", rows)),
    actions,
    button(t("close"), () => element.close(), { class: "quiet close" }),
  );
}
