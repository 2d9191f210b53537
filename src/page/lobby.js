// The first screen: the games, the tables in progress, and the results.

/** @import {Choices, Results, Screen, Sitter} from "./types.js" */
import { ask } from "./api.js";
import { fan } from "./cards.js";
import { h } from "./dom.js";
import { header } from "./header.js";
import { tables } from "./memory.js";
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

/** @param {Results} results */
function finished({ games, players }) {
  const rows = games.map(({ number, name, ended, seats }) => [
    new Date(ended * 1000).toLocaleString(lang, { dateStyle: "short", timeStyle: "short" }),
    name,
    seats
      .filter((seat) => seat.won)
      .map(nameOf)
      .join(", ") || t("drawn"),
    h("a", { href: `#/replay/${number}` }, t("replay")),
  ]);
  const counts = players.map((player) => [nameOf(player), player.wins, player.games]);
  return h(
    "div",
    "results",
    table([t("when"), t("game"), t("winners"), t("replay")], rows),
    table([t("player"), t("wins"), t("played")], counts),
  );
}

/** @returns {Promise<Screen>} */
export async function lobby() {
  /** @type {[Choices[], Results]} */
  const [games, results] = await Promise.all([ask("games"), ask("results")]);
  const open = tables()
    .filter((held) => !held.over)
    .slice(0, 12);
  const resume = open.map(({ id, name }) =>
    h("a", { class: "button", href: `#/room/${id}` }, `${t("resume")}: ${name}`),
  );
  document.title = "paiju 牌局";
  const main = h(
    "main",
    "sheet wide",
    h("p", "tagline", t("tagline")),
    open.length > 0 && [h("h2", "", t("yourTables")), h("div", "row", resume)],
    h("h2", "", t("games")),
    h("div", "tiles", games.toSorted((a, b) => b.packs.length - a.packs.length).map(tile)),
    results.games.length > 0 && [h("h2", "", t("finished")), finished(results)],
  );
  return { element: h("div", "page", header("牌局"), main) };
}
