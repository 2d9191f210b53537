// What a game in play and a replay share: the board, the log beside it, and the pace of showing lines.

/** @import {Line, Rules} from "./types.js" */
import { Board, merged } from "./board.js";
import { Cast } from "./cast.js";
import { button, fill, h, select, withSuits } from "./dom.js";
import { header } from "./header.js";
import { showHowToPlay } from "./how-to-play.js";
import { recall, remember } from "./memory.js";
import { signal } from "./motion.js";
import { muteButton, play, setMusic } from "./sound.js";
import { named, t } from "./words.js";

/** @type {Record<string, number>} */
const PACES = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };
/** The most lines that the log keeps on the page. */
const KEPT = 400;

export function paceSelect() {
  const paces = Object.keys(PACES).map((id) => ({ id, name: named(id) }));
  return select(paces, recall("pace") ?? "normal", (id) => remember("pace", id), {
    "aria-label": t("pace"),
    class: "quiet pace",
  });
}

export class Stage {
  /** What sets this table apart from the game as it comes. @type {string[]} */
  chosen = [];
  cast = new Cast();
  board = new Board(this.cast);
  log = h("ol", { class: "log", role: "log", "aria-label": t("log"), tabindex: 0 });
  side = h("aside", "", h("h2", "", t("log")), this.log);
  #title = h("span");
  #drawer = button(t("logAndChat"), () => this.#toggle(), {
    class: "quiet drawer",
    "aria-expanded": "false",
  });
  #redraw = () => this.board.draw();

  /** @param {HTMLElement[]} tools For the header. */
  constructor(...tools) {
    const rules = button(t("howToPlay"), () => showHowToPlay(this.cast.rules, this.chosen), {
      class: "quiet how",
    });
    this.element = h(
      "div",
      "page playing",
      header(
        h("span", "", this.#title, this.board.status),
        rules,
        paceSelect(),
        muteButton(),
        this.#drawer,
        ...tools,
      ),
      this.board.element,
      this.side,
    );
    addEventListener("resize", this.#redraw);
  }

  /** How much longer than usual everything takes. */
  get pace() {
    return PACES[recall("pace") ?? "normal"] ?? 1;
  }

  #toggle() {
    this.#drawer.setAttribute("aria-expanded", String(this.side.classList.toggle("open")));
    this.#drawer.classList.remove("news");
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Marks the button of the side panel, where that is hidden. */
  beckon() {
    this.#drawer.classList.toggle("news", !this.side.classList.contains("open"));
  }

  /** @param {Rules} rules */
  setRules(rules) {
    this.cast.rules = rules;
    fill(this.#title, rules.name);
    document.title = `${rules.name} · paiju`;
    setMusic(this.cast.look("table", "sound"));
  }

  leave() {
    setMusic(null);
    removeEventListener("resize", this.#redraw);
  }

  /** @param {Line[]} lines */
  write(lines) {
    const { log } = this;
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
    for (const line of lines.slice(-KEPT)) {
      const style = line.key === "turn_begins" ? "turn" : (this.cast.cue(line) ?? "");
      log.append(h("li", style, withSuits(this.cast.personal(line.text))));
    }
    while (log.children.length > KEPT) log.firstChild?.remove();
    if (follows) log.scrollTop = log.scrollHeight;
  }

  /**
   * Shows one line, and gives the milliseconds for which it should stay.
   * @param {Line} line @param {number} haste 1 is the chosen pace, and 0 is at once.
   */
  perform(line, haste = 1) {
    const { cast, board } = this;
    const cue = cast.cue(line);
    const time = (cue ? 850 : line.cards.length > 0 ? 650 : 480) * this.pace * haste;
    const view = line.view ? merged(board.view, line.view) : board.view;
    cast.meet(view);
    // Where turns have no phases, one turn may be a whole trick, and it is whoever plays that is acting.
    board.acting = view?.phase === view?.stage && line.cards.length > 0 ? (line.seats[0] ?? null) : null;
    this.write([line]);
    board.note(line, view);
    if (!view || time === 0) {
      board.view = view;
      return 0;
    }
    board.show(view, Math.min(420, time * 0.8));
    const words =
      line.skills.map((id) => cast.skill(id)?.name).join(" ") ||
      (cue === "say" ? cast.personal(line.text) : "");
    signal(board.element, line, cue, words, time);
    const file = [...line.skills, line.key, ...(cue ? line.cards.map((card) => card.id) : [])]
      .map((id) => cast.look(id, "sound"))
      .find(Boolean);
    if (time > 100) play(cue ?? (line.cards.length > 0 ? "card" : ""), file);
    return time;
  }
}
