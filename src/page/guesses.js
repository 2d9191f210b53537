// A player's own note of the role that they take each other seat to have. It never leaves the browser.

/** @import {Seat} from "./types.js" */
/** @import {Cast} from "./cast.js" */

import { button } from "./dom.js";
import { t } from "./words.js";

/** A button that goes through the roles. @param {Seat} seat @param {Cast} cast @param {Record<number, string>} guesses @param {() => void} changed */
export function guessButton(seat, cast, guesses, changed) {
  const roles = Object.keys(cast.rules.cards).filter((id) => cast.kind(id)?.family === "role");
  const guess = guesses[seat.seat] ?? "";
  const next = () => {
    guesses[seat.seat] = roles[roles.indexOf(guess) + 1] ?? "";
    changed();
  };
  const more = {
    class: "role guess",
    title: t("guess"),
    "aria-label": `${t("guess")}: ${cast.kind(guess)?.name ?? ""}`,
    "data-key": `guess-${seat.seat}`,
  };
  return cast.dress(button(`${cast.kind(guess)?.name ?? ""}?`, next, more), guess);
}
