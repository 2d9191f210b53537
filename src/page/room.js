// A room: it listens to the server, and shows the seats, the game or its question.

/** @import {Message, Question, Room, Screen, Seat, Standing} from "./types.js" */

import { connect } from "./api.js";
import { chat } from "./chat.js";
import { controls } from "./controls.js";
import { button, clearToast, fill, h, toast } from "./dom.js";
import { Gestures } from "./gestures.js";
import { guessButton } from "./guesses.js";
import { header } from "./header.js";
import { focusQuestion, onKey } from "./keys.js";
import { hold, tables } from "./memory.js";
import { Menu, askToLeave } from "./menu.js";
import { showOutcome, verdict } from "./outcome.js";
import { Picker } from "./picker.js";
import { Playback } from "./playback.js";
import { seating } from "./seating.js";
import { muteButton, play } from "./sound.js";
import { Stage, paceSelect } from "./stage.js";
import { t } from "./words.js";

class Visit {
  element = h("div");
  #menu = new Menu(
    (message) => this.link.send(message),
    (close) => this.#menuActions(close),
  );
  #stage = new Stage(this.#menu.element);
  #playback = new Playback(this.#stage, {
    idle: (...parts) => this.#idle("", ...parts),
    settle: (standing) => this.#settle(standing),
  });
  #gestures = new Gestures(this.#stage.board.element, () => this.#stage.board.picker);
  /** @type {Room | null} */
  #room = null;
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
    const held = tables().find((held) => held.id === id);
    this.id = id;
    this.token = held?.token;
    this.guesses = held?.guesses ?? {};
    this.link = connect(id, () => this.token, {
      opened: () => this.#reset(),
      heard: (message) => this.#hear(message),
      lost: () => this.#lost(),
    });
    this.seating = seating(this.link.send, this.#stage.cast);
    this.chat = chat(this.link.send);
    this.#stage.element.append(this.#announcer);
    this.#stage.board.tools = (seat) => this.#tools(seat);
    this.#stage.element.querySelector(".brand")?.addEventListener("click", (event) => {
      if (!this.#isPlaying) return;
      event.preventDefault();
      const hasFriends =
        this.#room?.seats.some((sitter, index) => !sitter.bot && index + 1 !== this.#room?.you) ?? false;
      askToLeave(hasFriends, () => this.#autoplay(true));
    });
    addEventListener("keydown", this.#onKey);
  }

  leave = () => {
    this.link.close();
    this.#stage.leave();
    this.#playback.stop();
    clearInterval(this.#ticking);
    removeEventListener("keydown", this.#onKey);
  };

  get #isPlaying() {
    return this.#room !== null && this.#room.you !== null && this.#room.result === null;
  }

  get #hasBot() {
    return this.#isPlaying && this.#room?.seats[(this.#room.you ?? 0) - 1].playing_for !== undefined;
  }

  /** @param {boolean} on */
  #autoplay(on) {
    this.link.send({ type: "autoplay", on });
  }

  /** @param {() => void} close */
  #menuActions(close) {
    const toggle = () => {
      this.#autoplay(!this.#hasBot);
      close();
    };
    return [
      this.#isPlaying && button(t(this.#hasBot ? "takeBack" : "autoplay"), toggle, { class: "autoplay" }),
      paceSelect(),
      muteButton(),
    ];
  }

  /** @param {Seat} seat */
  #tools(seat) {
    const { board, cast } = this.#stage;
    const sitter = this.#room?.seats[seat.seat - 1];
    const isAway = this.#room?.host && this.#room.result === null && sitter && !sitter.bot && !sitter.online;
    const toBot = () => this.link.send({ type: "bot", seat: seat.seat, kind: "rule" });
    const isSecret = this.#isPlaying && !seat.role && board.view?.seats.some((other) => other.role);
    const guessed = () => {
      this.#remember({ guesses: this.guesses });
      board.draw();
    };
    return [
      !!isSecret && guessButton(seat, cast, this.guesses, guessed),
      !!isAway && button(t("giveBot"), toBot, { class: "quiet", "data-key": `bot-${seat.seat}` }),
    ];
  }

  /** Keeps the seat's token, with what the list of games in progress says of it. @param {Partial<import("./memory.js").Held>} more */
  #remember(more) {
    const [room, token] = [this.#room, this.token];
    if (!room || room.you === null || !token) return;
    const players = room.seats.flatMap((sitter, index) =>
      sitter.free ? [] : this.#stage.cast.player(index + 1),
    );
    hold({
      id: this.id,
      token,
      name: this.#stage.cast.rules.name,
      over: room.result !== null,
      players,
      seen: Date.now(),
      ...more,
    });
  }

  #reset() {
    this.#playback.reset();
    [this.#fresh, this.#room, this.#stage.board.picker] = [true, null, null];
    fill(this.#stage.log);
    this.chat.clear();
    this.#menu.setHabits([]);
  }

  #lost() {
    this.#playback.reset();
    this.#idle(t("lost"));
    if (!this.#room?.started) toast(t("lost"), 2);
  }

  /** @param {Message} message */
  #hear(message) {
    const { board, cast } = this.#stage;
    switch (message.type) {
      case "rules":
        // Under edited rules the same question may have other words and other answers.
        board.picker = null;
        return this.#stage.setRules(message);
      case "room":
        return this.#enter(message);
      case "seated":
        this.token = message.token;
        return;
      case "chat":
        if (this.#room) this.#stage.beckon();
        return this.chat.add(message);
      case "notice":
        return toast(message.text, message.error ? 3600 : 4);
      case "remembered":
        return this.#menu.setHabits(message.answers);
      case "late": {
        const text = t(message.passed ? "latePassed" : "lateAnswered", cast.player(message.seat));
        return void this.#playback.queue.push({
          key: "",
          text,
          seats: [],
          numbers: [],
          skills: [],
          cards: [],
        });
      }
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
        // How the game stands always follows, and starts the showing.
        this.#playback.latest = null;
        return this.#fresh
          ? this.#stage.write(message.lines)
          : void this.#playback.queue.push(...message.lines);
      default:
        this.#fresh = false;
        // The answer that halted the game has been taken back, so its question starts afresh.
        if (message.type === "halted") board.picker = null;
        return this.#playback.arrive(message);
    }
  }

  /** @param {Room} room */
  #enter(room) {
    const { cast, board } = this.#stage;
    const [isNew, hadBot] = [this.#room === null, this.#hasBot];
    [this.#room, cast.sitters, board.own, this.#stage.chosen] = [room, room.seats, room.you, room.chosen];
    this.#playback.unattended = this.#hasBot || room.you === null;
    this.chat.form.hidden = room.you === null;
    if (isNew && room.you !== null) this.chat.resend();
    this.#remember(room.started ? {} : { standing: t("waitingForFriends") });
    const token = room.you !== null && this.token;
    if (token && room.rematch && !tables().some((held) => held.id === room.rematch))
      hold({ id: room.rematch, token, name: cast.rules.name, over: false });
    if (room.rematch && this.#wantsRematch) location.hash = `#/room/${room.rematch}`;
    this.seating.show(room);
    const shown = room.started ? this.#stage.element : this.seating.element;
    if (!shown.isConnected) {
      if (room.started && this.seating.element.isConnected) clearToast();
      (room.started ? this.#stage.side : this.seating.talk).append(this.chat.element);
      fill(this.element, room.started ? shown : h("div", "page", header(cast.rules.name), shown));
    }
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
    const { latest, queue } = this.#playback;
    if (hadBot !== this.#hasBot && latest && queue.length === 0) this.#settle(latest.standing);
    board.draw();
  }

  /** Takes away any question. @param {string} text @param {import("./dom.js").Child[]} more */
  #idle(text, ...more) {
    const { board } = this.#stage;
    const takeBack =
      this.#hasBot && button(t("takeBack"), () => this.#autoplay(false), { class: "primary take-back" });
    board.picker = null;
    fill(board.bar, h("div", "row idle", text && h("p", "prompt", text), more, takeBack));
    board.draw();
  }

  /** @param {Question} question @param {HTMLElement[]} faults What went wrong with the last answer to it. */
  #put(question, faults) {
    const { board, cast } = this.#stage;
    if (this.#hasBot) return this.#idle(t("botIsPlaying"));
    if (
      board.picker?.question.question === question.question &&
      board.picker.question.prompt === question.prompt
    )
      return;
    const draw = () => {
      if (board.picker !== picker) return;
      const element = controls(picker, cast, this.#timer);
      element.prepend(...faults);
      fill(board.bar, element);
      board.draw();
      if (!picker.busy) focusQuestion(board.element);
    };
    const picker = new Picker(question, this.link.send, () => this.#gestures.whenFree(draw));
    board.picker = picker;
    picker.restart();
    fill(this.#announcer, cast.personal(question.prompt));
    play("asked");
  }

  /** @param {Standing} standing */
  #settle(standing) {
    const { board, cast } = this.#stage;
    const [playback, own, { view }] = [this.#playback, this.#room?.you ?? null, standing];
    board.acting =
      standing.type === "question" ? standing.seat : standing.type === "waiting" ? standing.on : null;
    board.show(view, playback.skipping ? 0 : 250 * this.#stage.pace, true);
    playback.skipping &&= standing.type === "waiting" && standing.on === null;
    this.#tick();
    const score = own && view.seats[own - 1].vars.find(({ id }) => id === "score");
    const parts = [
      view.stage,
      view.round > 1 && t("round", view.round),
      score && `${score.name} ${score.text}`,
      standing.type === "question" && t("yourMove"),
    ];
    this.#remember({ standing: parts.filter(Boolean).join(" · ") });
    if (standing.type === "question") {
      this.#put(standing, []);
    } else if (standing.type === "waiting") {
      const text = standing.on ? t("waitingOn", cast.name(view, standing.on)) : t("waiting");
      this.#idle(own === null ? `${t("watching")} ${text}` : text, this.#timer);
    } else if (standing.type === "halted") {
      const errors = standing.errors.map(({ file, line, message }) =>
        h("pre", "fault", file ? `${file}:${line}: ${message}` : message),
      );
      if (standing.question) this.#put(standing.question, [h("p", "fault", t("haltedTryAgain")), ...errors]);
      else this.#idle(t("halted"), ...errors);
    } else {
      const show = () => showOutcome(standing, cast, own, this.#afterwards[1], playback.sheet);
      this.#idle(verdict(standing, own), button(t("result"), show), this.#afterwards[0]);
      if (this.#celebrated) return;
      this.#celebrated = true;
      play(own !== null && standing.winners.includes(own) ? "won" : "over");
      show();
    }
  }

  #tick() {
    const until = this.#playback.latest?.until;
    const seconds = until ? Math.max(0, Math.ceil((until - Date.now()) / 1000)) : null;
    this.#timer.textContent = seconds === null ? "" : String(seconds);
    this.#timer.classList.toggle("low", seconds !== null && seconds <= 5);
  }
}

/** @param {string} id @returns {Screen} */
export const room = (id) => new Visit(id);
