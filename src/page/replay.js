// A finished game, step by step in either direction, as any seat saw it or with everything shown.

/** @import {Replay, Screen, View} from "./types.js" */
import { ask, recordAt } from "./api.js";
import { merged } from "./board.js";
import { heroNames } from "./cast.js";
import { button, complain, fill, h, select } from "./dom.js";
import { Stage } from "./stage.js";
import { download, fileButton } from "./transfer.js";
import { t } from "./words.js";

/** How many earlier lines it takes to lay out the middle of the table. */
const CONTEXT = 30;

/** The lines of a game, each with the whole table as it stood. @param {Replay} game */
function steps({ log, over }) {
  /** @type {View | null} */
  let view = null;
  const end = { key: "", text: t("over"), seats: [], numbers: [], skills: [], cards: [], view: over.view };
  return [...(log?.lines ?? []), end].map((line) => {
    view = line.view ? merged(view, line.view) : (view ?? over.view);
    return { ...line, view };
  });
}

/** A record from the person's own disk, in base64. */
let opened = "";

export const openRecordButton = () =>
  fileButton(t("openRecord"), ".ron", (_, bytes) => {
    opened = bytes;
    location.hash = "#/replay/file";
  });

/** @param {string} number @returns {Promise<Screen>} */
export async function replay(number) {
  const path = `results/${encodeURIComponent(number)}`;
  /** @returns {Promise<Replay>} */
  const seenBy = (seat = "") =>
    number === "file"
      ? ask("studio", {}, { type: "replay", bytes: opened, seat: seat ? Number(seat) : null })
      : ask(`${path}/replay`, seat ? { seat } : {});
  const game = await seenBy();
  const stage = new Stage();
  const { board, cast } = stage;
  let [lines, at, timer] = [steps(game), 0, 0];
  stage.setRules(game.rules);
  cast.sitters = game.seats;

  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("step"),
    oninput: () => jump(slider.valueAsNumber),
  });
  const [count, toggle] = [
    h("span", "steps"),
    button(t("play"), () => (timer ? jump(at) : run()), { class: "primary" }),
  ];

  function mark() {
    Object.assign(slider, { max: lines.length - 1, value: at });
    fill(count, `${at + 1} / ${lines.length}`);
    fill(toggle, t(timer ? "pause" : "play"));
  }

  /** @param {number} step */
  function jump(step) {
    clearTimeout(timer);
    const to = Math.max(0, Math.min(step, lines.length - 1));
    const isNear = Math.abs(to - at) === 1;
    [at, timer] = [to, 0];
    board.forget();
    lines.slice(Math.max(0, at - CONTEXT), at + 1).forEach((line) => board.note(line, line.view));
    board.show(lines[at].view, isNear ? 300 : 0);
    fill(stage.log);
    stage.write(lines.slice(0, at + 1));
    mark();
  }

  function run() {
    if (at === lines.length - 1) return jump(at);
    const time = stage.perform(lines[++at]);
    if (time === 0) board.draw();
    timer = setTimeout(run, Math.max(time, 60));
    mark();
  }

  /** @param {string} seat */
  async function lookAs(seat) {
    const done = at / Math.max(1, lines.length - 1);
    lines = steps(await seenBy(seat));
    board.own = Number(seat) || null;
    jump(Math.round(done * (lines.length - 1)));
  }

  const seats = game.seats.map((_, index) => ({
    id: String(index + 1),
    name: [cast.player(index + 1), heroNames(game.over.view.seats[index])].filter(Boolean).join(" · "),
  }));
  const eyes = [{ id: "", name: t("everything") }, ...seats, { id: "0", name: t("spectator") }];
  /** @param {string} sign @param {"first" | "back" | "forward" | "last"} name @param {() => number} step */
  const mover = (sign, name, step) => button(sign, () => jump(step()), { "aria-label": t(name) });
  fill(
    board.bar,
    h(
      "div",
      "row replaying",
      mover("«", "first", () => 0),
      mover("‹", "back", () => at - 1),
      toggle,
      mover("›", "forward", () => at + 1),
      mover("»", "last", () => lines.length),
      slider,
      count,
      select(eyes, "", (seat) => lookAs(seat).catch(complain), {
        "aria-label": t("seenBy"),
      }),
    ),
  );
  const save = () =>
    recordAt(`${path}/record`).then((text) => download(`paiju-${number}.ron`, text), complain);
  if (number !== "file") stage.side.append(button(t("record"), save));

  /** @param {KeyboardEvent} event */
  function onKey({ key, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !(target instanceof Element && target.matches("input, select"))) jump(at + step);
  }
  addEventListener("keydown", onKey);
  jump(0);
  return {
    element: stage.element,
    leave() {
      clearTimeout(timer);
      stage.leave();
      removeEventListener("keydown", onKey);
    },
  };
}
