// The first screen: the games, the tables in progress, and the results.

/** @import {Choices, Results, Screen, Sitter} from "./types.js" */
import { ask, hasStudio } from "./api.js";
import { fan } from "./cards.js";
import { h, icon } from "./dom.js";
import { header } from "./header.js";
import { hold, tables } from "./memory.js";
import { openRecordButton } from "./replay.js";
import { lang, named, t } from "./words.js";

/** @param {Choices} game @param {number} index */
function tile(game, index) {
  const { least, most } = game.players;
  const seats = t("seatCount", least === most ? least : `${least}–${most}`);
  const element = h(
    "a",
    { class: "tile", href: `#/new/${encodeURIComponent(game.id)}`, "data-game": game.id },
    fan(game, index),
    h("div", "", h("h3", "", game.name), h("p", "", game.about), h("small", "", seats)),
  );
  element.style.setProperty("--hue", String((160 + index * 47) % 360));
  return element;
}

/** @param {Sitter} sitter */
const nameOf = (sitter) => (sitter.bot ? named(sitter.name) : sitter.name);

/** @param {string[]} head @param {import("./dom.js").Child[][]} rows */
function table(head, rows) {
  const cells = head.map((title) => h("th", { scope: "col" }, title));
  const body = rows.map((row) =>
    h(
      "tr",
      "",
      row.map((cell) => h("td", "", cell)),
    ),
  );
  return h("table", "", h("thead", "", h("tr", "", cells)), h("tbody", "", body));
}

/** @param {number} milliseconds */
const when = (milliseconds) =>
  new Date(milliseconds).toLocaleString(lang, { dateStyle: "short", timeStyle: "short" });

/** @param {import("./memory.js").Held[]} held */
function inProgress(held) {
  const rows = held.map(({ id, name, players = [], seen, standing }) => [
    seen && when(seen),
    name,
    players.join(", "),
    standing,
    h("a", { class: "button", href: `#/room/${id}` }, t("resume")),
  ]);
  return h("div", "results in-progress", table([t("when"), t("game"), t("player"), t("standing"), ""], rows));
}

/** Each seat, with a crown if it won, and its score where that says more. @param {import("./types.js").Placing[]} seats */
function placings(seats) {
  const scored = seats.some(({ score }) => Math.abs(score) > 1);
  const each = seats.map((seat) =>
    h(
      "span",
      seat.won ? "placing winner" : "placing",
      seat.won && h("span", { role: "img", "aria-label": t("winner") }, icon("crown")),
      nameOf(seat),
      scored && ` ${seat.score}`,
    ),
  );
  return h(
    "div",
    "row",
    each,
    !seats.some((seat) => seat.won) && h("small", "", t(seats.length > 1 ? "drawn" : "lostShort")),
  );
}

/** @param {Results} results */
function finished({ games, players }) {
  const rows = games.map(({ number, name, ended, seats }) => [
    when(ended * 1000),
    name,
    placings(seats),
    h("a", { href: `#/replay/${number}` }, t("replay")),
  ]);
  const counts = players.map((player) => [nameOf(player), player.wins, player.games]);
  return h(
    "div",
    "results",
    table([t("when"), t("game"), t("result"), ""], rows),
    table([t("player"), t("wins"), t("played")], counts),
  );
}

/** @returns {Promise<Screen>} */
export async function lobby() {
  const unfinished = tables()
    .filter((held) => !held.over && !held.isTrial)
    .slice(0, 100);
  /** @type {[Choices[], Results]} */
  const [games, results] = await Promise.all([
    ask("games"),
    ask("results", { rooms: unfinished.map(({ id }) => id).join(",") }),
  ]);
  unfinished.filter(({ id }) => results.over.includes(id)).forEach((held) => hold({ ...held, over: true }));
  const open = unfinished.filter(({ id }) => !results.over.includes(id)).slice(0, 12);
  document.title = "paiju 牌局";
  const main = h(
    "main",
    "sheet wide",
    h("p", "tagline", t("tagline")),
    hasStudio &&
      h(
        "div",
        "row",
        h("a", { class: "button primary", href: "#/studio" }, t("toStudio")),
        openRecordButton(),
      ),
    open.length > 0 && [h("h2", "", t("yourTables")), inProgress(open)],
    h("h2", "", t("games")),
    h("div", "tiles", games.toSorted((a, b) => b.packs.length - a.packs.length).map(tile)),
    results.games.length > 0 && [h("h2", "", t("finished")), finished(results)],
  );
  return { element: h("div", "page", header("牌局"), main) };
}
