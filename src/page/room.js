// A room: it listens to the server, and plays what it hears at a pace that a person can follow.

/** @import {Line, Message, Room, Screen, Standing} from "./types.js" */
import { connect } from "./api.js";
import { chat } from "./chat.js";
import { controls } from "./controls.js";
import { button, fill, h, toast } from "./dom.js";
import { header } from "./header.js";
import { focusQuestion, onKey } from "./keys.js";
import { hold, tables } from "./memory.js";
import { showOutcome, verdict } from "./outcome.js";
import { Picker } from "./picker.js";
import { seating } from "./seating.js";
import { play } from "./sound.js";
import { Stage } from "./stage.js";
import { t } from "./words.js";

class Visit {
  element = h("div");
  #stage = new Stage();
  /** @type {Room | null} */
  #room = null;
  /** Lines that have not been shown yet. @type {Line[]} */
  #queue = [];
  /** How the game stands after them, and when its time is up. @type {{standing: Standing, until: number | null} | null} */
  #latest = null;
  #pause = 0;
  #skipping = false;
  /** Nothing has been shown since connecting, so that the first lines are the past. */
  #fresh = true;
  #wantsRematch = false;
  #celebrated = false;
  #timer = h("span", { class: "timer", role: "timer" });
  #ticking = setInterval(() => this.#tick(), 250);
  #announcer = h("p", { class: "unseen", "aria-live": "assertive" });
  /** What can be done once the game is over: under the table, and in the result. */
  #afterwards = [h("div", "row"), h("div", "row")];
  #onKey = (/** @type {KeyboardEvent} */ event) => onKey(this.#stage.board.element, event);

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.token = tables().find((held) => held.id === id)?.token;
    this.link = connect(id, () => this.token, {
      opened: () => this.#reset(),
      heard: (message) => this.#hear(message),
      lost: () => this.#lost(),
    });
    this.seating = seating(this.link.send, this.#stage.cast);
    this.chat = chat(this.link.send);
    this.#stage.side.append(this.chat.element);
    this.#stage.element.append(this.#announcer);
    this.#stage.board.tool = (seat) => {
      const sitter = this.#room?.seats[seat - 1];
      const isAway =
        this.#room?.host && this.#room.result === null && sitter && !sitter.bot && !sitter.online;
      return isAway
        ? button(t("giveBot"), () => this.link.send({ type: "bot", seat, kind: "rule" }), {
            class: "quiet",
            "data-key": `bot-${seat}`,
          })
        : false;
    };
    addEventListener("keydown", this.#onKey);
  }

  leave = () => {
    this.link.close();
    this.#stage.leave();
    clearTimeout(this.#pause);
    clearInterval(this.#ticking);
    removeEventListener("keydown", this.#onKey);
  };

  #reset() {
    clearTimeout(this.#pause);
    [this.#queue, this.#latest, this.#pause, this.#fresh, this.#room] = [[], null, 0, true, null];
    fill(this.#stage.log);
    this.chat.clear();
  }

  #lost() {
    clearTimeout(this.#pause);
    this.#idle(t("lost"));
    if (!this.#room?.started) toast(t("lost"), 2);
  }

  /** @param {Message} message */
  #hear(message) {
    const { board } = this.#stage;
    switch (message.type) {
      case "rules":
        return this.#stage.setRules(message);
      case "room":
        return this.#enter(message);
      case "seated":
        this.token = message.token;
        return;
      case "chat":
        if (this.#room) this.#stage.beckon();
        return this.chat.add(message.name, message.text);
      case "notice":
        return toast(message.text, message.error ? 30 : 3);
      case "refused":
        board.picker?.hear(message);
        if (this.#room) return toast(message.reason);
        this.link.close();
        return void fill(
          this.element,
          h("div", "page", header(""), h("main", "sheet", h("pre", "fault", message.reason))),
        );
      case "next":
      case "hint":
        return message.question === board.picker?.question.question ? board.picker.hear(message) : undefined;
      case "accepted":
        return;
      case "log":
        this.#latest = null;
        if (this.#fresh) this.#stage.write(message.lines);
        else this.#queue.push(...message.lines);
        return this.#pause || this.#fresh ? undefined : this.#step();
      default:
        this.#fresh = false;
        this.#latest = {
          standing: message,
          until:
            "seconds" in message && message.seconds !== undefined
              ? Date.now() + message.seconds * 1000
              : null,
        };
        return this.#pause ? undefined : this.#step();
    }
  }

  /** @param {Room} room */
  #enter(room) {
    const { cast, board } = this.#stage;
    [this.#room, cast.sitters, board.own] = [room, room.seats, room.you];
    this.chat.form.hidden = room.you === null;
    const token = room.you !== null && this.token;
    if (token) hold({ id: this.id, token, name: cast.rules.name, over: room.result !== null });
    if (token && room.rematch && !tables().some((held) => held.id === room.rematch))
      hold({ id: room.rematch, token, name: cast.rules.name, over: false });
    if (room.rematch && this.#wantsRematch) location.hash = `#/room/${room.rematch}`;
    this.seating.show(room);
    const shown = room.started ? this.#stage.element : this.seating.element;
    if (!shown.isConnected)
      fill(this.element, room.started ? shown : h("div", "page", header(cast.rules.name), shown));
    const rematch = () => {
      this.#wantsRematch = true;
      this.link.send({ type: "rematch" });
    };
    this.#afterwards.forEach((row) =>
      fill(
        row,
        room.rematch
          ? h("a", { class: "button primary", href: `#/room/${room.rematch}` }, t("joinRematch"))
          : room.you !== null && button(t("rematch"), rematch, { class: "primary" }),
        h("a", { class: "button", href: `#/replay/${room.result}` }, t("replay")),
        h("a", { class: "button", href: "#/" }, t("home")),
      ),
    );
    board.draw();
  }

  /** Shows the next line, or when there is none, how the game stands. */
  #step() {
    this.#pause = 0;
    const skip = () => {
      this.#skipping = true;
      clearTimeout(this.#pause);
      this.#step();
    };
    if (this.#queue.length > 0 && !this.#stage.board.bar.querySelector(".skip"))
      this.#idle("", button(t("skip"), skip, { class: "quiet skip" }));
    for (let line; (line = this.#queue.shift());) {
      // A timer is running, so the lines must not take more than the server allows for them.
      const haste =
        this.#skipping || document.hidden
          ? 0
          : this.#latest?.until
            ? Math.min(0.55, 12 / (this.#queue.length + 1))
            : 1;
      const time = this.#stage.perform(line, haste);
      if (time > 0) return void (this.#pause = setTimeout(() => this.#step(), time));
    }
    if (this.#latest) this.#settle(this.#latest.standing);
  }

  /** Takes away any question. @param {string} text @param {import("./dom.js").Child[]} more */
  #idle(text, ...more) {
    const { board } = this.#stage;
    board.picker = null;
    fill(board.bar, h("div", "row idle", text && h("p", "prompt", text), more));
    board.draw();
  }

  /** @param {Standing} standing */
  #settle(standing) {
    const { board, cast } = this.#stage;
    const own = this.#room?.you ?? null;
    board.show(standing.view, this.#skipping ? 0 : 250 * this.#stage.pace, true);
    this.#skipping &&= standing.type === "waiting" && standing.on === null;
    this.#tick();
    if (standing.type === "question") {
      if (
        board.picker?.question.question === standing.question &&
        board.picker.question.prompt === standing.prompt
      )
        return;
      const picker = new Picker(standing, this.link.send, () => {
        fill(board.bar, controls(picker, cast, this.#timer));
        board.draw();
        if (!picker.busy) focusQuestion(board.element);
      });
      board.picker = picker;
      picker.restart();
      fill(this.#announcer, cast.personal(standing.prompt));
      play("asked");
    } else if (standing.type === "waiting") {
      const text = standing.on ? t("waitingOn", cast.name(standing.view, standing.on)) : t("waiting");
      this.#idle(own === null ? `${t("watching")} ${text}` : text, this.#timer);
    } else if (standing.type === "halted") {
      const errors = standing.errors.map(({ file, line, message }) =>
        h("pre", "fault", file ? `${file}:${line}: ${message}` : message),
      );
      this.#idle(t("halted"), ...errors);
    } else {
      const show = () => showOutcome(standing, cast, own, this.#afterwards[1]);
      this.#idle(verdict(standing, own), button(t("result"), show), this.#afterwards[0]);
      if (this.#celebrated) return;
      this.#celebrated = true;
      play(own !== null && standing.winners.includes(own) ? "won" : "over");
      show();
    }
  }

  #tick() {
    const until = this.#latest?.until;
    const seconds = until ? Math.max(0, Math.ceil((until - Date.now()) / 1000)) : null;
    this.#timer.textContent = seconds === null ? "" : String(seconds);
    this.#timer.classList.toggle("low", seconds !== null && seconds <= 5);
  }
}

/** @param {string} id @returns {Screen} */
export const room = (id) => new Visit(id);
