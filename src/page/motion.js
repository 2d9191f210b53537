// Cards that fly, lines to targets, and numbers that float up from a seat.

/** @import {Line, View} from "./types.js" */
import { back } from "./cards.js";
import { all, h, svg } from "./dom.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} element */
function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}

/** @param {View} view @returns {Map<string, number>} */
function counts(view) {
  const owners = [{ seat: 0, zones: view.zones }, ...view.seats];
  return new Map(
    owners.flatMap(({ seat, zones }) => zones.map((zone) => [`${seat}:${zone.id}`, zone.count])),
  );
}

/** Where a pile is drawn, or else its seat, or else the middle. @param {HTMLElement} board @param {string} pile */
function anchor(board, pile) {
  const selectors = [`[data-pile="${CSS.escape(pile)}"]`, `[data-seat="${parseInt(pile)}"]`, ".middle"];
  return centre(selectors.flatMap((selector) => all(board, selector))[0] ?? board);
}

/** Shows something over the board for a while. @param {HTMLElement} board @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function flash(board, element, frames, timing) {
  element.setAttribute("aria-hidden", "true");
  board.append(element);
  element.animate(frames, { fill: "both", easing: "ease-out", ...timing }).onfinish = () => element.remove();
}

/**
 * Redraws the board, and has each card fly from where it was.
 * @param {HTMLElement} board @param {View | null} before @param {View} after @param {number} duration @param {() => void} draw
 */
export function moving(board, before, after, duration, draw) {
  if (!before || duration < 60 || STILL.matches) return draw();
  const drawn = () => all(board, ":is(.arena, .dock) [data-card]");
  const was = new Map(drawn().map((card) => [card.dataset.card, { ...centre(card), card }]));
  const [old, now] = [counts(before), counts(after)];
  const change = (/** @type {string} */ pile) => (now.get(pile) ?? 0) - (old.get(pile) ?? 0);
  const giver = [...old.keys()].find((pile) => change(pile) < 0);
  draw();
  const source = anchor(board, giver ?? `${after.turn}:hand`);
  /** @type {Map<string | undefined, number>} */
  const arrived = new Map();
  for (const card of drawn()) {
    const [from, to, pile] = [
      was.get(card.dataset.card) ?? { ...source, width: 30 },
      centre(card),
      card.closest("[data-pile]")?.getAttribute("data-pile") ?? "",
    ];
    was.delete(card.dataset.card);
    if (Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
    arrived.set(pile, (arrived.get(pile) ?? 0) + 1);
    const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${Math.min(2, from.width / to.width)})`;
    card.animate([{ transform }, { transform: "none" }], { duration, easing: "cubic-bezier(.2, .8, .3, 1)" });
  }
  // What arrives unseen is shown by a card that has gone from sight, or else by a back.
  const gone = [...was.values()].filter(({ card }) => card.matches(".card"));
  for (const pile of giver ? now.keys() : []) {
    const to = anchor(board, pile);
    for (let nth = 0; nth < Math.min(4, change(pile) - (arrived.get(pile) ?? 0)); nth++) {
      const from = gone.pop() ?? { ...source, card: back() };
      const at = (/** @type {{x: number, y: number}} */ { x, y }) =>
        `translate(${x}px, ${y}px) translate(-50%, -50%)`;
      const frames = [
        { transform: at(from) },
        { opacity: 1, offset: 0.8 },
        { transform: `${at(to)} scale(.5)`, opacity: 0 },
      ];
      flash(board, h("div", { class: "flying", inert: true }, from.card), frames, {
        duration,
        delay: nth * 50,
      });
    }
  }
}

/**
 * Shows what a line of the log does to the seats. Where motion is unwanted, it only appears and fades.
 * @param {HTMLElement} board @param {Line} line @param {string | null} cue @param {string} words @param {number} duration
 */
export function signal(board, line, cue, words, duration) {
  const [actor, ...others] = line.seats.flatMap((seat) => all(board, `[data-seat="${seat}"]`));
  if (!actor || !cue || duration < 60) return;
  const from = centre(actor);
  for (const to of cue === "aim" ? others.filter((other) => other !== actor).map(centre) : []) {
    const beam = svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, pathLength: 1 });
    const frames = [
      { strokeDashoffset: STILL.matches ? 0 : 1 },
      { strokeDashoffset: 0, offset: 0.35 },
      { opacity: 1, offset: 0.8 },
      { strokeDashoffset: 0, opacity: 0 },
    ];
    flash(board, svg("svg", { class: "beam" }, beam, svg("circle", { cx: to.x, cy: to.y, r: 9 })), frames, {
      duration: duration * 1.3,
    });
  }
  const amount = { harm: -1, lose: 1, heal: 1, gain: 1 }[cue];
  const change = amount && amount * (line.numbers[0] ?? 0);
  const text =
    change === undefined ? words : change === 0 ? "" : `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  if (cue === "harm" && !STILL.matches)
    actor.animate({ translate: ["0", "-7px", "6px", "-4px", "2px", "0"] }, 350);
  if (!text) return;
  const note = h("div", `floating ${cue}`, text);
  Object.assign(note.style, {
    left: `${Math.min(Math.max(from.x, 70), innerWidth - 70)}px`,
    top: `${from.y}px`,
  });
  const frames = [
    { opacity: 0 },
    { opacity: 1, offset: 0.12 },
    { opacity: 1, offset: 0.75 },
    { opacity: 0, translate: STILL.matches ? "0" : "0 -26px" },
  ];
  flash(board, note, frames, { duration: duration * 1.6 });
}
