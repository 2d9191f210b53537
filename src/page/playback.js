// Showing what the server has said at a pace that a person can follow, and stopping at each score sheet.

/** @import {Line, Standing} from "./types.js" */
/** @import {Stage} from "./stage.js" */

import { button, h } from "./dom.js";
import { totals, working } from "./score-sheet.js";
import { t } from "./words.js";

/** Lines of a score sheet may have so many others between them. */
const GAP = 4;

/** How long a score sheet stays when the game cannot wait, in milliseconds. */
const GLANCE = 7000;

export class Playback {
  /** Lines that have not been shown yet. @type {Line[]} */
  queue = [];
  /** How the game stands after them, and when its time is up. @type {{standing: Standing, until: number | null} | null} */
  latest = null;
  /** The lines of the score sheet so far. @type {Line[]} */
  sheet = [];
  skipping = false;
  /** Nobody is there to press a button. */
  unattended = false;
  #timeout = 0;
  #waits = false;

  /**
   * @param {Stage} stage
   * @param {{idle: (...parts: import("./dom.js").Child[]) => void, settle: (standing: Standing) => void}} show
   */
  constructor(stage, show) {
    this.stage = stage;
    this.show = show;
  }

  stop() {
    clearTimeout(this.#timeout);
    this.#waits = false;
  }

  reset() {
    this.stop();
    [this.queue, this.latest, this.sheet] = [[], null, []];
  }

  /** @param {Standing} standing */
  arrive(standing) {
    const seconds = "seconds" in standing ? standing.seconds : undefined;
    this.latest = { standing, until: seconds === undefined ? null : Date.now() + seconds * 1000 };
    if (!this.#waits) this.#step();
  }

  /** @param {number | null} time With none, until a button is pressed. @param {() => void} then */
  #wait(time, then) {
    this.#waits = true;
    if (time !== null) this.#timeout = setTimeout(then, time);
  }

  /** Shows the next line, or when there is none, how the game stands. */
  #step() {
    const { stage, queue } = this;
    this.stop();
    const skip = () => {
      this.skipping = true;
      this.#step();
    };
    if (queue.length > 0 && !stage.board.bar.querySelector(".skip"))
      this.show.idle(button(t("skip"), skip, { class: "quiet skip" }));
    for (let line; (line = queue.shift());) {
      // A timer is running, so the lines must not take more than the server allows for them.
      const hurries = this.latest?.until || this.unattended;
      const haste =
        this.skipping || document.hidden ? 0 : hurries ? Math.min(0.55, 12 / (queue.length + 1)) : 1;
      const time = stage.perform(line, haste);
      if (stage.cast.isOnSheet(line)) this.sheet.push(line);
      if (this.#isSheetWhole()) return this.#showSheet();
      if (time > 0) return this.#wait(time, () => this.#step());
    }
    if (this.latest) this.show.settle(this.latest.standing);
  }

  /** The last deal's sheet goes with the result. */
  #isSheetWhole() {
    const isOnSheet = (/** @type {Line} */ line) => this.stage.cast.isOnSheet(line);
    if (this.sheet.length === 0 || this.queue.slice(0, GAP).some(isOnSheet)) return false;
    return this.latest?.standing.type !== "over" || this.queue.some(isOnSheet);
  }

  #showSheet() {
    const { board, cast } = this.stage;
    const lines = this.sheet.splice(0);
    const goOn = () => {
      board.forget();
      this.#step();
    };
    // A seat that is out of the game can skip all the deals that are left.
    if (this.skipping && this.queue.some((line) => cast.isOnSheet(line))) return this.#wait(0, goOn);
    this.skipping = false;
    const next = button(t("goOn"), goOn, { class: "primary go-on" });
    this.show.idle(
      h(
        "div",
        { class: "question score-sheet", role: "group", "aria-label": t("scoreSheet") },
        working(lines, cast),
        h("div", "row", board.view && totals(board.view, cast), next),
      ),
    );
    if (document.activeElement === document.body) next.focus({ preventScroll: true });
    this.#wait(this.latest?.until || this.unattended ? GLANCE : null, goOn);
  }
}
