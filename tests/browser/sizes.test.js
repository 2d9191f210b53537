// Every game at its most seats, on four sizes of screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { READY, clickOnce, desk, launch, openTable, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const SIZES = [
  [1280, 800],
  [1366, 650],
  [390, 844],
  [844, 390],
];
const BUILT_IN = [
  "sanguosha",
  "doudizhu",
  "gongzhu",
  "blackjack",
  "sangong",
  "hearts",
  "crazy-eights",
  "guandan",
  "holdem",
  "gin-rummy",
];
const EXAMPLES = ["skirmish", "lanterns", "klondike"];

/** Names whatever should be in view, and is off the screen or under something else. */
function outOfSight() {
  const shows = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const points = element.matches(".card")
      ? [[x + 6, y + 8]]
      : [
          [x + width / 2, y + 5],
          [x + width / 2, y + height - 5],
        ];
    const top = (point) => document.elementFromPoint(...point);
    return points.every(
      (point) =>
        element.contains(top(point)) ||
        (top(point)?.matches(".target") && top(point).parentElement.contains(element)),
    );
  };
  // While a hero is chosen, the choice lies over a table at which nothing has happened yet, and it may be scrolled.
  const heroes = document.querySelector(".question .hero");
  const wanted = heroes ? ".question .row button" : ".seat, .hand .card, .bar button, .card.lit, .target";
  const elements = [...document.querySelectorAll(`header button, .felt :is(${wanted})`)];
  const hidden = elements.filter((element) => element.checkVisibility() && !shows(element));
  return hidden.map((element) => `${element.className}: ${element.ariaLabel ?? element.textContent}`);
}

for (const game of [...BUILT_IN, ...EXAMPLES]) {
  test(`all of ${game} is in view`, async (t) => {
    const { run, serve } = desk(t);
    if (EXAMPLES.includes(game)) run("new", "game", "mine", "--from", game);
    const id = EXAMPLES.includes(game) ? "mine" : game;
    const { url } = await serve(id === game ? game : "./mine", "--seed", "5");
    const { players } = await (await fetch(`${url}api/games/${id}`)).json();
    const page = await visit(t, browser, url);
    await openTable(page, id, players.least < players.most ? { players: players.most } : {});
    for (let click = 0; click < (game === "sanguosha" ? 60 : 18); click++) {
      await page.waitForSelector(`dialog, ${READY}`);
      if (await page.$("dialog")) break;
      for (const [width, height] of click % 3 === 0 ? SIZES : []) {
        await page.setViewportSize({ width, height });
        await page.evaluate(
          () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
        );
        assert.deepEqual(await page.evaluate(outOfSight), [], `${width}×${height}, after ${click} clicks`);
      }
      await clickOnce(page, click);
    }
  });
}
