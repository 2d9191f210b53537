// Friends, reloads, the keyboard, each kind of control, replays, and a designer's files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { after, test } from "node:test";
import { PHONE, READY, clickApart, clickOnce, desk, launch, openTable, playOut, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const MARKUP = "<img src=x onerror=a()>";
const labels = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.ariaLabel));
const logged = (page, text) =>
  page.locator(".log li", { hasText: text }).first().waitFor({ state: "attached" });

/** Clicks, and waits for the server's reply to be drawn. */
async function press(page, selector) {
  const element = await page.waitForSelector(`.felt:has(${READY}) ${selector}`);
  const { x, y } = await element.boundingBox();
  await clickApart(page, x + 9, y + 12);
  await page.waitForFunction(
    (old) => !old.isConnected && !document.querySelector('[aria-busy="true"]'),
    element,
  );
}

test("two browsers share a room, chat, and play a rematch", async (t) => {
  const { url } = await desk(t).serve("crazy-eights", "--seed", "2");
  const host = await visit(t, browser, url);
  await openTable(host, "crazy-eights", {
    name: "Host",
    players: 3,
    "seat-2": "friend",
  });
  const friend = await visit(t, browser, await host.inputValue(".link input"), {
    device: PHONE,
  });
  await friend.fill("[name=name]", MARKUP);
  await friend.click("text=Sit here");
  await Promise.all([host, friend].map((page) => page.waitForSelector(".hand .card")));
  const [mine, theirs] = await Promise.all([host, friend].map((page) => labels(page, ".hand .card")));
  assert.deepEqual([mine.length, theirs.length, mine.filter((card) => theirs.includes(card))], [5, 5, []]);
  assert.equal(await host.textContent('[data-seat="2"] .who b'), MARKUP);

  await friend.click(".drawer");
  await friend.fill(".chat input", MARKUP);
  await friend.press(".chat input", "Enter");
  await friend.click(".drawer");
  assert.equal(await host.textContent(".talk li"), `${MARKUP} ${MARKUP}`);
  const watcher = await visit(t, browser, host.url());
  await watcher.waitForSelector("text=You are watching");
  assert.deepEqual(await labels(watcher, ".hand [data-card]"), []);

  await Promise.all([playOut(host), playOut(friend)]);
  assert.equal(await host.locator("img").count(), 1, "only the logo");
  const first = host.url();
  await host.click("dialog >> text=Rematch");
  await friend.click("dialog >> text=Join the rematch");
  await Promise.all([host.waitForSelector(READY), friend.waitForSelector("text=Waiting for Host")]);
  assert.notEqual(host.url(), first);
  assert.equal(host.url(), friend.url());
});

test("a reload, or a killed server, brings back the same question", async (t) => {
  const { serve } = desk(t);
  const server = await serve("hearts", "--seed", "3");
  const page = await visit(t, browser, server.url);
  await openTable(page, "hearts", { deals: 1 });
  for (let click = 0; click < 7; click++) await page.waitForSelector(READY).then(() => clickOnce(page));
  const state = async () => [
    await page.getAttribute(READY, "data-question"),
    await labels(page, ".hand .card"),
    await page.locator(".log li").count(),
  ];
  const before = await state();
  await page.reload();
  assert.deepEqual(await state(), before);
  await server.stop();
  await page.waitForSelector("text=The connection is lost");
  await serve("hearts", "--port", new URL(server.url).port);
  assert.deepEqual(await state(), before);
  await playOut(page);
});

test("a game by keyboard alone, at a real pace, and then its replay", async (t) => {
  const { url } = await desk(t).serve("doudizhu", "--seed", "4");
  const page = await visit(t, browser, url, { pace: "fast" });
  await openTable(page, "doudizhu", { bidding: "none" });
  await page.waitForSelector(READY);
  const focus = () => page.evaluate(() => document.activeElement.ariaLabel);
  const hand = await labels(page, ".hand .card");
  assert.equal(await focus(), hand[0]);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await page.waitForSelector(".confirm:enabled");
  assert.deepEqual([await labels(page, ".hand [aria-pressed=true]"), await focus()], [[hand[1]], hand[1]]);
  await page.keyboard.press("Enter");
  await page.waitForFunction(() =>
    document.getAnimations().some((animation) => !animation.transitionProperty),
  );
  await page.waitForSelector(READY);
  await page.keyboard.press("h");
  await page.waitForSelector(`${READY} .draft:has-text("Hint:")`);
  await page.selectOption("header select", "instant");
  await playOut(page);

  await page.click("dialog >> text=All games");
  assert.match(await page.textContent(".results"), /Guest[01]1/);
  assert.equal(await page.locator(".in-progress").count(), 0);
  await page.click(".results a");
  const step = (name) => page.click(`[aria-label="${name}"]`);
  const open = () => page.locator(".felt :is(.hand, .seat) [data-card]").count();
  for (let deal = 0; deal < 2; deal++) await step("Step forward");
  assert.equal(await open(), 51);
  await step("Step back");
  assert.equal(await open(), 34);
  await page.selectOption('[aria-label="Seen by"]', "2");
  await page.waitForSelector('.dock [data-seat="2"]');
  assert.equal(await open(), 17);
  await step("Last step");
  await logged(page, "Game over");
});

test("with reduced motion, no card flies", async (t) => {
  const { url } = await desk(t).serve("crazy-eights", "--seed", "2");
  const page = await visit(t, browser, url, {
    pace: "fast",
    reducedMotion: "reduce",
  });
  await openTable(page, "crazy-eights");
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.flights = 0;
    Element.prototype.animate = function (...args) {
      window.flights += JSON.stringify(args[0]).includes("transform");
      return animate.apply(this, args);
    };
  });
  const round = async () => {
    for (let click = 0; click < 4; click++) await page.waitForSelector(READY).then(() => clickOnce(page));
    await page.waitForSelector(READY);
    return page.evaluate(() => window.flights);
  };
  assert.equal(await round(), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.ok((await round()) > 0);
});

const TOY = `
api = 1
name = "${MARKUP}"
players = 3
deck.standard = 1
card.charm = { name = "Charm", text = "${MARKUP}" }
stage.all = { run = "questions" }
look.charm = { image = "art/charm.svg", color = "#123456" }
`;
const QUESTIONS = `
fn questions() {
    let me = table.seats.first;
    for id in ["S2", "S3", "S4", "charm"] { me.gain(table.find(id)); }
    me.next.draw(3);
    let order = me.ask("Order them.", pick().arrange(me.hand.filter("spade"), ["top", "bottom"]));
    say("ordered {0} / {1}", order.group("top"), order.group("bottom"));
    say("shared {0}", me.ask("Share.", pick().others(3).repeats()).seats);
    say("took {0}", me.ask("Take two.", pick().cards(2, me.next.hand)).cards.len());
    say("bet {0}", me.ask("Bet.", verb("bet").number(10, 500)).number);
    say("chose {0}", me.ask("Choose.", pick().options(["heart", "club"])).option);
}`;

test("every kind of question has a control, and a pack's text stays text", async (t) => {
  const { folder, serve } = desk(t);
  const write = (name, text) => writeFileSync(join(folder, "toy", name), text);
  mkdirSync(join(folder, "toy/art"), { recursive: true });
  write("game.toml", TOY);
  write("game.rhai", QUESTIONS);
  write("art/charm.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1"/></svg>');
  const page = await visit(t, browser, (await serve("toy", "--watch")).url);
  const picture = page.waitForResponse(/files\/.*svg/);
  await openTable(page, "toy");
  assert.equal((await picture).status(), 200);
  await page.hover('.hand [aria-label="Charm"]');
  assert.equal(await page.textContent("#tip:visible span"), MARKUP);
  assert.equal(await page.locator("img").count(), 1, "only the logo");

  await press(page, '[aria-label="Move ♠4 earlier"]');
  await press(page, '[aria-label="Move ♠2 to bottom"]');
  await press(page, ".confirm");
  await logged(page, "ordered ♠4 ♠3 / ♠2");
  for (const seat of [2, 3, 3]) await press(page, `[data-seat="${seat}"] .target`);
  await press(page, ".confirm");
  await logged(page, "shared Bot b, Bot c, Bot c");
  for (let card = 0; card < 2; card++) await press(page, ".back.lit");
  await press(page, ".confirm");
  await logged(page, "took 2");

  write("game.rhai", QUESTIONS.replace("fn questions", "fn fn"));
  await page.waitForSelector(".toast:has-text('The old rules go on')");
  write("game.rhai", QUESTIONS.replace('"bet {0}"', '"wagered {0}"').replace("Bet.", "Wager."));
  await page.waitForSelector(".toast:has-text('now in force')");
  await page.waitForSelector(`${READY} .prompt:has-text("Wager.")`);
  await page.fill(".amount [type=number]", "5000");
  await page.click(".confirm");
  assert.equal(await page.textContent(".limits.fault"), "Give a whole number from 10 to 500.");
  await page.fill(".amount [type=number]", "105");
  await page.click('.counter:text-is("+25")');
  await press(page, ".confirm");
  await logged(page, "wagered 130");
  await press(page, '.choice:has-text("club")');
  await logged(page, "chose club");
});

test("a game is played through a proxy on another port, under a path", async (t) => {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const site = `127.0.0.1:${proxy.address().port}`;
  const { port } = new URL((await desk(t).serve("sangong", "--set", "rounds=1", "--allow-host", site)).url);
  const passOn = ({ url, method, headers }) =>
    request({
      host: "127.0.0.1",
      port,
      method,
      path: url.startsWith("/cards/") ? url.slice("/cards".length) : "/outside-the-path",
      headers: { ...headers, host: `127.0.0.1:${port}` },
    });
  proxy.on("request", (asked, reply) =>
    asked.pipe(passOn(asked)).on("response", (got) => got.pipe(reply.writeHead(got.statusCode, got.headers))),
  );
  proxy.on("upgrade", (asked, near) =>
    passOn(asked)
      .on("upgrade", (got, far, head) => {
        const headers = Object.entries(got.headers).map(([name, value]) => `${name}: ${value}\r\n`);
        near.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join("")}\r\n`);
        near.write(head);
        pipeline(near, far, near, () => {});
      })
      .end(),
  );
  t.after(() => proxy.close().closeAllConnections());
  const page = await visit(t, browser, `http://${site}/cards/`);
  await openTable(page, "sangong");
  assert.ok((await playOut(page)) > 0);
  assert.match(page.url(), /\/cards\//);
});

test("the table shows marks on cards, a reworded skill and seats that have changed places", async (t) => {
  const { folder, serve } = desk(t);
  mkdirSync(join(folder, "tides"));
  writeFileSync(
    join(folder, "tides/game.toml"),
    `api = 2
     players = 3
     deck.standard = 1
     stage.only.run = "begin"
     skill.tide = { name = "Tide", text = "Usual.", action = true, effects = [{ type = "draw_cards" }] }
     var.wet = { of = "card", default = false, until_moved = true }
     text.stronger = "Stronger now."`,
  );
  writeFileSync(
    join(folder, "tides/game.rhai"),
    `fn begin() {
       let me = table.seats[0];
       me.grant("tide");
       me.reword("tide", "stronger");
       for card in me.draw(1) { card.wet = true; }
       me.next.swap_places(me.next.next);
       me.act("Go.", ["go", "stop"]);
     }`,
  );
  const page = await visit(t, browser, (await serve("tides")).url);
  await openTable(page, "tides");
  await page.waitForSelector(READY);
  assert.equal(await page.textContent(".hand .marks"), "wet");
  const seats = await page.$$eval("section[data-seat]", (all) => all.map((each) => each.dataset.seat));
  assert.deepEqual(seats.filter((seat) => seat !== "1").join(), "3,2");
  await page.hover('[data-seat="1"] .skill');
  assert.equal(await page.textContent("#tip:visible span"), "Stronger now.");
});
