// The keyboard at a question: arrows go from pick to pick, Space picks, Enter confirms, Escape starts over.

import { all } from "./dom.js";

/** @param {HTMLElement} board */
const stops = (board) =>
  all(board, ".tray button:enabled, .hand button, .target, .question > .row button:enabled");

/** Puts the focus on a pick, unless the person is busy elsewhere. @param {HTMLElement} board */
export function focusQuestion(board) {
  if (document.activeElement !== document.body) return;
  const picks = stops(board);
  (picks.find((pick) => pick.matches(".lit")) ?? picks[0])?.focus({ preventScroll: true });
}

/** @param {HTMLElement} board @param {KeyboardEvent} event */
export function onKey(board, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, aside, header, nav")) return;
  // A key that is held down must not answer the next question too.
  if (event.repeat && ["Enter", " "].includes(event.key) && !target.matches("input"))
    return event.preventDefault();
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const confirms = event.key === "Enter" && !target.closest(".question button:not(.card), a");
  const selector = confirms ? ".confirm:enabled" : { Escape: ".clear", h: ".hint" }[event.key];
  const control = selector && all(board, selector)[0];
  if (control) control.click();
  else if (step && !target.matches("input"))
    stops(board)
      .at((stops(board).indexOf(target) + step) % stops(board).length)
      ?.focus();
  else return;
  event.preventDefault();
}
