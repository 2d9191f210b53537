// Every built-in game, and a new one, played to its end by clicking.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, PHONE, desk, launch, openTable, playOut, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const TABLES = [
  ["sanguosha", { players: 5 }, LAPTOP],
  ["sanguosha", { players: 8, "pack-maneuvering": true, "pack-wind": true, "pack-mountain": true }, PHONE],
  ["sanguosha", { players: 5, "pack-yijiang": true, "pack-modern": true }, LAPTOP],
  ["sanguosha", { "pack-hegemony": true, players: 6 }, LAPTOP],
  ["doudizhu", {}, PHONE],
  ["gongzhu", { deals: 1 }, LAPTOP],
  ["blackjack", { players: 3, rounds: 4 }, PHONE],
  ["sangong", { rounds: 3 }, LAPTOP],
  ["hearts", { deals: 1 }, PHONE],
  ["crazy-eights", {}, LAPTOP],
  ["guandan", { deals: 2 }, PHONE],
  ["holdem", { players: 9, hands: 3 }, LAPTOP],
  ["gin-rummy", { deals: 1 }, PHONE],
];

async function finishes(page) {
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  const clicks = await playOut(page, async (nth) => nth % 10 || assert.equal(await overflows(), false));
  assert.ok(clicks > 2);
  assert.match(
    await page.textContent("dialog h2"),
    /You win|You lose|Game over|Nobody wins|你赢了|你输了|挑战失败|对局结束|无人获胜/,
  );
  assert.equal(await page.locator(".toast").count(), 0, "no click was refused");
}

for (const [game, choices, device] of TABLES) {
  test(`${game} on a ${device === PHONE ? "phone, in Chinese" : "laptop"}`, async (t) => {
    const { url } = await desk(t).serve(game, "--seed", "5");
    const page = await visit(t, browser, url, { device, locale: device === PHONE ? "zh-CN" : "en" });
    await openTable(page, game, choices);
    await finishes(page);
  });
}

for (const [example, choices, device] of [
  ["skirmish", {}, LAPTOP],
  ["lanterns", { players: 4 }, PHONE],
  ["klondike", { passes: 1 }, PHONE],
]) {
  test(`a copy of the example ${example}`, async (t) => {
    const { run, serve } = desk(t);
    run("new", "game", "mine", "--from", example);
    const page = await visit(t, browser, (await serve("./mine", "--seed", "5")).url, { device });
    await openTable(page, "mine", choices);
    await finishes(page);
  });
}

test("a game from `paiju new game`", async (t) => {
  const { run, serve } = desk(t);
  run("new", "game", "my_game");
  const page = await visit(t, browser, (await serve("./my_game", "--seed", "5")).url);
  await openTable(page, "my_game");
  await finishes(page);
});
