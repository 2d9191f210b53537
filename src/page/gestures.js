// The pointer at the table: sweeping across the hand, throwing a card out of it, and clicks that were not meant.

/** @import {Picker} from "./picker.js" */

/** Two clicks within so many milliseconds and pixels are one double click. */
const [DOUBLE_TIME, DOUBLE_REACH] = [450, 30];

/** How far above the hand a card must be let go to be played, in pixels. */
const THROW = 24;

/**
 * @typedef {object} Drag
 * @property {Picker} picker
 * @property {number} card The one on which it began.
 * @property {boolean} unpicks That card was picked, so the sweep takes picks back.
 * @property {Set<number>} swept
 * @property {{x: number, y: number}} last
 * @property {number} top The upper edge of the hand.
 * @property {HTMLElement} ghost
 */

/** @param {Element | null} element */
const handCard = (element) =>
  /** @type {HTMLElement | null} */ (element?.closest(".hand button[data-card]") ?? null);

export class Gestures {
  /** @type {Drag | null} */
  #drag = null;
  /** A button is being pressed, and would lose its click if it were drawn again now. */
  #pressing = false;
  /** @type {(() => void) | null} */
  #postponed = null;
  #click = { time: -Infinity, x: 0, y: 0, about: "" };
  #tap = { time: -Infinity, card: -1 };

  /** @param {HTMLElement} board @param {() => Picker | null} picker */
  constructor(board, picker) {
    this.board = board;
    this.picker = picker;
    board.addEventListener("pointerdown", (event) => this.#down(event));
    board.addEventListener("pointermove", (event) => this.#move(event));
    board.addEventListener("pointerup", (event) => this.#up(event));
    board.addEventListener("pointercancel", () => this.#end());
    board.addEventListener("pointerleave", () => this.#drag || this.#end());
    board.addEventListener("click", (event) => this.#guard(event), true);
  }

  /** Draws now, or once the button that is being pressed has had its click. @param {() => void} draw */
  whenFree(draw) {
    if (this.#pressing) this.#postponed = draw;
    else draw();
  }

  /** The second half of a double click must not answer a question that came up between the two. @param {MouseEvent} event */
  #guard(event) {
    if (event.detail === 0) return;
    const now = {
      time: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      about: String(this.picker()?.question.question),
    };
    const last = this.#click;
    const isDouble =
      now.time - last.time < DOUBLE_TIME && Math.hypot(now.x - last.x, now.y - last.y) < DOUBLE_REACH;
    const isStray = isDouble && now.about !== last.about;
    if (isStray || handCard(/** @type {Element} */ (event.target))) event.stopPropagation();
    if (!isStray) this.#click = now;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const [target, picker] = [/** @type {Element} */ (event.target), this.picker()];
    const element = handCard(target);
    if (!element || !picker || event.button !== 0) {
      this.#pressing = target.closest("button") !== null;
      return;
    }
    const card = Number(element.dataset.card);
    const ghost = /** @type {HTMLElement} */ (element.cloneNode(true));
    ghost.classList.add("flying", "thrown");
    ghost.removeAttribute("data-card");
    const { picked, pick } = picker.card(card);
    const [last, top] = [
      { x: event.clientX, y: event.clientY },
      element.closest(".hand")?.getBoundingClientRect().top ?? 0,
    ];
    this.#drag = { picker, card, unpicks: picked, swept: new Set([card]), last, top, ghost };
    // The cards are drawn again under the pointer, so it is the board that follows it.
    this.board.setPointerCapture(event.pointerId);
    if (!picked) pick();
  }

  /** @param {PointerEvent} event */
  #move({ clientX: x, clientY: y }) {
    const drag = this.#drag;
    if (!drag) return;
    if (y < drag.top - THROW) {
      Object.assign(drag.ghost.style, { left: `${x - 28}px`, top: `${y - 40}px` });
      return this.board.append(drag.ghost);
    }
    drag.ghost.remove();
    const [across, down] = [x - drag.last.x, y - drag.last.y];
    drag.last = { x, y };
    // A card that is on its way up does not pick those that it passes.
    const steps = Math.abs(across) > Math.abs(down) ? Math.ceil(Math.abs(across) / 5) : 0;
    for (let step = steps - 1; step >= 0; step--) {
      const element = handCard(document.elementFromPoint(x - (across * step) / steps, y));
      const card = Number(element?.dataset.card);
      if (!element || drag.swept.has(card)) continue;
      if (drag.unpicks && drag.swept.size === 1) drag.picker.card(drag.card).pick();
      drag.swept.add(card);
      const { picked, pick } = drag.picker.card(card);
      if (picked === drag.unpicks) pick();
    }
  }

  /** @param {PointerEvent} event */
  #up({ clientX: x, clientY: y, timeStamp: time }) {
    const drag = this.#drag;
    this.#end();
    if (!drag || drag.picker !== this.picker()) return;
    const { picker, card } = drag;
    if (y < drag.top - THROW) {
      const under = document.elementFromPoint(x, y);
      const [seat, other] = ["seat", "card"].map((key) =>
        under?.closest(`[data-${key}]`)?.getAttribute(`data-${key}`),
      );
      const pile = under?.closest("[data-pile]")?.getAttribute("data-pile")?.split(":");
      if (seat) picker.seat(Number(seat)).pick();
      if (other) picker.target(Number(other)).pick();
      if (pile) picker.target({ zone: pile[1], seat: Number(pile[0]) || null }).pick();
      return picker.confirm();
    }
    const isDouble = this.#tap.card === card && time - this.#tap.time < DOUBLE_TIME;
    this.#tap = { time, card: drag.unpicks ? -1 : card };
    if (!drag.unpicks || drag.swept.size > 1) return;
    // A double tap plays a card that is a whole answer by itself.
    picker.inTurn(() =>
      isDouble && picker.next.complete && picker.picks.cards.length === 1
        ? picker.confirm()
        : picker.card(card).pick(),
    );
  }

  #end() {
    this.#drag?.ghost.remove();
    this.#drag = null;
    // The click comes just after the pointer is lifted.
    setTimeout(() => {
      const draw = this.#postponed;
      [this.#pressing, this.#postponed] = [false, null];
      draw?.();
    });
  }
}
