// Hasty hands and poor links.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { READY, desk, launch, openTable, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const logged = (page, text) =>
  page.locator(".log li", { hasText: text }).first().waitFor({ state: "attached" });

/** Serves a game for one, who holds ♠5 to ♠9, through a proxy that can delay or swallow all that it is sent. */
async function table(t, script) {
  const { folder, serve } = desk(t);
  mkdirSync(join(folder, "toy"));
  writeFileSync(
    join(folder, "toy/game.toml"),
    'api = 2\nplayers = 2\ndeck.standard = 1\nstage.all.run = "all"\nlook.won.score_sheet = true\ntext.won = "{0} wins 3"',
  );
  writeFileSync(
    join(folder, "toy/game.rhai"),
    `fn all() { let me = table.seats[0]; for n in 5..10 { me.gain(table.find("S" + n)); } ${script} }`,
  );
  const { port } = new URL((await serve("toy")).url);
  const link = { delay: 0, sockets: [], die: () => link.sockets.forEach((socket) => (socket.isDead = true)) };
  const proxy = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    link.sockets.push(near, far);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (data) => from.isDead || setTimeout(() => to.write(data), link.delay));
      from.on("error", () => {}).on("close", () => from.isDead || setTimeout(() => to.destroy(), link.delay));
    }
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => (proxy.close(), link.sockets.forEach((socket) => socket.destroy())));
  return { folder, link, page: await visit(t, browser, `http://127.0.0.1:${proxy.address().port}/`) };
}

async function seated(t, script) {
  const { page, link } = await table(t, script);
  await openTable(page, "toy");
  await page.waitForSelector(READY);
  const at = async (label) => {
    const find = (label) =>
      document.querySelector(`.hand [aria-label="${label}"]`).getBoundingClientRect().toJSON();
    const { x, y } = await page.evaluate(find, label);
    return [x + 12, y + 40];
  };
  return { page, link, at };
}

const PICK = 'say("picked {0}", me.ask("Pick.", pick().cards(1, 5)).cards); me.act("Done?", ["yes", "no"]);';

test("a double click on Start makes one table, and on Pass answers one question", async (t) => {
  const { page, folder } = await table(t, 'for n in 1..4 { me.may(text("Question {0}?", n), "yes"); }');
  await page.click('[data-game="toy"]');
  await page.dblclick("button[type=submit]");
  const { x, y } = await (await page.waitForSelector(`${READY} .pass`)).boundingBox();
  assert.equal(
    readdirSync(join(folder, "paiju-data/rooms")).filter((file) => file.endsWith(".ron")).length,
    1,
  );

  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000 + 5;
  const click = async (seconds) => {
    for (const type of ["mousePressed", "mouseReleased"])
      await devtools.send("Input.dispatchMouseEvent", {
        type,
        x: x + 9,
        y: y + 9,
        button: "left",
        clickCount: 1,
        timestamp: start + seconds,
      });
  };
  await click(0);
  await page.waitForSelector(`${READY}:has-text("Question 2?")`);
  await click(0.3);
  assert.equal(await page.locator(`${READY}:has-text("Question 2?")`).count(), 1);
  await click(1);
  await page.waitForSelector(`${READY}:has-text("Question 3?")`);
});

test("no tap is lost over a slow link", async (t) => {
  const { page, link, at } = await seated(t, PICK);
  link.delay = 150;
  for (const rank of [5, 6, 7, 8, 9]) await page.mouse.click(...(await at(`spade ${rank}`)));
  await page.click(".confirm");
  await logged(page, "picked ♠5 ♠6 ♠7 ♠8 ♠9");
});

test("cards are picked by a sweep, and played by a throw or a double tap", async (t) => {
  const { page, at } = await seated(
    t,
    `for n in 0..2 { say("picked {0}.", me.ask(text("Pick {0}.", n), pick().cards(1, 5)).cards); } ${PICK}`,
  );
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  };
  await drag(await at("spade 6"), await at("spade 8"));
  await page.click(".confirm");
  await logged(page, "picked ♠6 ♠7 ♠8.");
  await page.waitForSelector(`${READY}:has-text("Pick 1.")`);
  const [x, y] = await at("spade 9");
  await drag([x, y], [x, y - 300]);
  await logged(page, "picked ♠9.");
  await page.waitForSelector(`${READY}:has-text("Pick.")`);
  await page.mouse.dblclick(...(await at("spade 5")));
  await logged(page, "picked ♠5");
});

test("a link that dies in silence is noticed and made again, and chat typed meanwhile arrives once", async (t) => {
  const { page, link } = await seated(t, PICK);
  link.die();
  await page.fill(".chat input", "anyone there?");
  await page.press(".chat input", "Enter");
  await page.waitForSelector("text=The connection is lost");
  await page.waitForSelector(READY);
  await page.waitForSelector(".talk li:not(.unsent)");
  assert.deepEqual(await page.locator(".talk li").allTextContents(), ["Guest anyone there?"]);
});

test("a standing answer is listed and undone, a score sheet waits, and leaving asks first", async (t) => {
  const { page } = await seated(
    t,
    'for n in 0..2 { me.may("Tea?", "yes"); } say("won", me); me.act("Go on?", ["yes", "no"]); me.may("Tea?", "yes");',
  );
  await page.click("text=Stop asking");
  await page.click('[data-standing="never"]', { delay: 500 });
  assert.match(await page.textContent(".score-sheet"), /wins 3/);
  await page.click(".menu");
  assert.match(await page.textContent(".habits"), /never ask me: Tea\?/);
  await page.click("text=Undo");
  await page.waitForSelector(".habits small");
  await page.click("dialog .close");
  await page.press(".go-on", "Enter");
  await page.press('[data-verb="yes"]', "Space");
  await page.waitForSelector(`${READY}:has-text("Tea?")`);
  await page.click(".brand");
  await page.click("dialog .leave");
  assert.match(await page.textContent(".in-progress"), /Guest, Bot b.*your move/);
});
