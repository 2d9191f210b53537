// A designer's day in the studio, both under the command and on the static site.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { READY, SITE, clickApart, desk, launch, openTable, playOut, site, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const HOSTS = {
  command: async (t) => (await desk(t).studio("work")).url,
  site: async (t) => `${await site(t)}#/studio`,
};

const tab = (page, name) => page.click(`[data-tab="${name}"]`);
const pick = (within, label, option) =>
  within.getByLabel(label, { exact: true }).selectOption({ label: option });
const logged = (page, text) =>
  page.locator(".log li", { hasText: text }).first().waitFor({ state: "attached" });

async function name(page, text) {
  await page.fill("dialog [name=name]", text);
  await page.click("dialog [type=submit]");
  await page.waitForSelector("dialog", { state: "detached" });
}

async function press(page, selector) {
  const { x, y } = await (await page.waitForSelector(`.felt:has(${READY}) ${selector}`)).boundingBox();
  await clickApart(page, x + 9, y + 12);
}

async function downloaded(page, click, folder) {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return join(folder, file.suggestedFilename());
}

/** Writes a file of the open project through the editor. */
async function type(page, text) {
  await page.fill(".editor textarea", text);
  await page.keyboard.press("Control+s");
  await page.waitForSelector(".file-bar .primary:disabled");
}

async function startFrom(page, kind, id, way) {
  await page.click(`text=A new ${kind}`);
  await page.selectOption("[name=way]", way);
  await name(page, id);
  await page.waitForSelector(".tabs button");
}

for (const [host, start] of Object.entries(HOSTS)) {
  test(`${host}: a hero is made in Chinese with no code, tried, tested, weighed, shared and played`, async (t) => {
    const { folder, run } = desk(t);
    const page = await visit(t, browser, await start(t), { locale: "zh-CN" });
    await page.click("text=新武将");
    await name(page, "茶师");
    await pick(page, "势力", "吴");
    await page.getByLabel("体力", { exact: true }).fill("3");

    await page.click("text=新技能");
    await name(page, "品茗");
    const trigger = page.locator('[data-skill="品茗"]');
    await pick(trigger, "时机", "受到伤害后");
    await trigger.getByLabel("张数", { exact: true }).fill("2");
    await pick(trigger, "添加条件", "体力");
    await trigger.getByLabel("数值", { exact: true }).fill("2");
    assert.equal(await trigger.getByLabel("描述").inputValue(), "受到伤害后，若体力≤2，你可以摸2张牌。");

    await page.click("button:text-is('新技能')");
    await name(page, "泼茶");
    const action = page.locator('[data-skill="泼茶"]');
    await pick(action, "类型", "主动技：自己行动时发动");
    await pick(action, "牌", "1");
    await pick(action, "目标", "1");
    await action.getByLabel("删除摸牌").click();
    await pick(action, "添加效果", "失去体力");
    await pick(page, "借用现有技能", "马术");
    const picture = await downloaded(page, () => page.click("text=保存为图片"), folder);
    assert.equal(readFileSync(picture).subarray(1, 4).toString(), "PNG");

    await tab(page, "trial");
    await page.click("text=开始试玩");
    await page.click("text=品茗为什么没发动");
    assert.match(await page.textContent("dialog .working"), /还没有发生.*受到伤害后/);
    await page.click("dialog .close");
    await page.click("text=泼茶为什么没发动");
    assert.match(await page.textContent("dialog .working"), /现在就可以发动/);
    await page.click("dialog .close");
    await press(page, '[data-verb="泼茶"]');
    await press(page, '.hand .lit[aria-label^="闪"]');
    await press(page, '[data-seat="2"] .target');
    await press(page, ".confirm:enabled");
    await logged(page, "失去1点体力");
    await press(page, ".pass");
    await page.waitForSelector('.dock [data-seat="2"]');
    await press(page, '.hand .lit[aria-label^="杀"]');
    await press(page, '[data-seat="1"] .target');
    await press(page, ".confirm:enabled");
    await press(page, '[data-verb="品茗"]');
    await logged(page, "发动【品茗】");
    await page.click("text=存为测试");
    await name(page, "泼茶后挨杀");

    await tab(page, "tests");
    await page.click("text=运行测试");
    await page.waitForSelector("text=1个通过，0个失败");
    await tab(page, "balance");
    await page.selectOption("[name=games]", "200");
    await page.click("text=让机器人对战");
    await page.waitForSelector("text=共200局");
    assert.match(await page.textContent(".verdict"), /茶师.*胜率/);

    await tab(page, "share");
    const zip = await downloaded(page, () => page.click("text=下载 茶师.zip"), folder);
    assert.match(run("test", zip, "--lang", "en"), /1 passed/);
    const link = await page.inputValue(".link input");
    assert.doesNotMatch(link, /token/);

    const friend = await visit(t, browser, host === "site" ? link : await start(t), { locale: "zh-CN" });
    if (host === "command") await friend.setInputFiles("[accept='.zip']", zip);
    await friend.click("text=开一局");
    await friend.selectOption("[name=players]", "2");
    await friend.click("button[type=submit]");
    await friend.waitForSelector('.dock .seat[aria-label="茶师"]');
    await playOut(friend);
    await friend.click("dialog >> text=回放");
    const record = await downloaded(friend, () => friend.click("text=下载对局记录"), folder);
    assert.match(run("replay", record, "--lang", "en"), /Game over/);
  });

  test(`${host}: the editor marks, suggests and explains, and keeps what is not saved`, async (t) => {
    const page = await visit(t, browser, await start(t));
    await startFrom(page, "hero", "mine", "");
    await tab(page, "files");
    await page.click('.files button:has-text("hero.rhai")');
    await page.waitForSelector('textarea[aria-label$="hero.rhai"]');
    await page.fill(".editor textarea", 'skill("mine_gift").action().run(|me| me.drow(1));');
    assert.equal(await page.textContent(".copy .error"), "drow");
    await page.reload();
    assert.match(await page.textContent(".found li"), /did you mean `draw`/);

    await page.fill(".editor textarea", 'skill("mine_gift").action().run(|me| );');
    await page.evaluate(() => document.querySelector("textarea").setSelectionRange(37, 37));
    await page.keyboard.type("me.hand.shuf");
    await page.waitForSelector('.suggestions [aria-selected=true] b:text-is("shuffle")');
    await page.keyboard.press("Enter");
    await page.keyboard.type("()");
    await page.waitForSelector(".found .sound");
    const { x, y } = await page.locator('.copy span:text-is("action")').boundingBox();
    await page.mouse.move(x + 9, y + 9);
    assert.match(await page.textContent(".help:visible"), /\.action\(\)/);
  });

  test(`${host}: an edit takes effect at the trial's table, and a mod is made on its form`, async (t) => {
    const page = await visit(t, browser, await start(t));
    await startFrom(page, "mod", "plenty", "game:sanguosha");
    await page.getByLabel("Cards drawn in the draw phase").fill("5");
    await pick(page, "Change a card", "Lightning");
    await page.getByLabel("left out").check();
    await tab(page, "files");
    assert.match(
      await page.inputValue(".editor textarea"),
      /\[patch.options\]\ndraw_per_turn = 5\n+\[remove\]\ncards = \["lightning"\]/,
    );
    await tab(page, "trial");
    await page.click(".tools .primary");
    await page.waitForSelector(READY);
    await tab(page, "rules");
    await page.getByLabel("Cards drawn in the draw phase").fill("7");
    await tab(page, "trial");
    await press(page, ".pass");
    await page.waitForSelector(`.felt:has(${READY}) .dock [data-seat="2"]`);
    assert.equal(await page.locator(".hand .card").count(), 10);
  });
}

test("command: a form keeps comments, and a file that changed on disk is not overwritten unasked", async (t) => {
  const { folder, studio } = desk(t);
  const file = join(folder, "work/old/pack.toml");
  const text =
    'api = 2\ngame = "sanguosha"\n\n# my first hero\n[hero.old]\nname = "Old"\nhp = 4   # too many?\n';
  mkdirSync(join(folder, "work/old"), { recursive: true });
  writeFileSync(file, text.replaceAll("\n", "\r\n"));
  const page = await visit(t, browser, (await studio("work")).url);
  await page.click("a.tile");
  await page.getByLabel("HP", { exact: true }).fill("3");
  await tab(page, "files");
  await page.waitForSelector(".editor");
  assert.equal(readFileSync(file, "utf8"), text.replace("4", "3").replaceAll("\n", "\r\n"));

  writeFileSync(file, `${text}# from another editor\n`);
  await page.fill(".editor textarea", `${text}# from the studio\n`);
  await page.keyboard.press("Control+s");
  await page.waitForSelector("text=has been changed elsewhere");
  assert.match(readFileSync(file, "utf8"), /another editor/);
  await page.click("text=Save mine over it");
  await page.waitForSelector(".file-bar .primary:disabled");
  assert.match(readFileSync(file, "utf8"), /from the studio/);
});

test("site: it is small, keeps a game across a reload, and opens records from the command", async (t) => {
  const files = readdirSync(SITE, { recursive: true })
    .map((file) => join(SITE, file))
    .filter((file) => statSync(file).isFile());
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(size <= 2_500_000, `${size} bytes`);

  const { folder, run } = desk(t);
  const page = await visit(t, browser, await site(t));
  await openTable(page, "hearts", { deals: 1 });
  const question = await page.getAttribute(READY, "data-question");
  await page.reload();
  assert.equal(await page.getAttribute(READY, "data-question"), question);
  await playOut(page);
  for (const game of run("list", "--lang", "en").match(/(?<=^ +)\S+/gm)) {
    run("play", game, "--seat", "none", "--seed", "3", "--save", `${game}.ron`);
    await page.evaluate(() => (location.hash = "#/"));
    await page.setInputFiles("[accept='.ron']", join(folder, `${game}.ron`));
    await page.waitForSelector(".replaying, main > .fault");
    assert.deepEqual(await page.locator("main > .fault").allTextContents(), [], game);
  }
});

test("site: a script at the limits of depth meets them, and not the end of the browser's stack", async (t) => {
  const page = await visit(t, browser, await HOSTS.site(t));
  await startFrom(page, "game", "deep", "");
  await page.click('.files button:has-text("game.toml")');
  await page.waitForSelector('textarea[aria-label$="game.toml"]');
  await type(
    page,
    'api = 2\nplayers = 2\nstage.all.run = "all"\nverb.echo = { fields = { seat = "seat" }, run = "echoed" }',
  );
  const nested = `${"(1 + ".repeat(25)}down(n + 1)${")".repeat(25)}`;
  for (const [body, limit] of [
    [`fn down(n) { ${nested} } fn all() { down(0); } fn echoed(event) {}`, /48/],
    ["fn down(n) { [n].map(|m| down(m + 1)) } fn all() { down(0); } fn echoed(event) {}", /48/],
    ["fn all() { table.seats[0].echo(); } fn echoed(event) { event.seat.echo(); }", /150/],
  ]) {
    await tab(page, "files");
    await page.click('.files button:has-text("game.rhai")');
    await page.waitForSelector('textarea[aria-label$="game.rhai"]');
    await type(page, body);
    await tab(page, "trial");
    await page.click(".tools button");
    assert.match(await page.textContent(".bar .fault"), limit);
  }
});

test("command: a form whose change is refused shows what the file says", async (t) => {
  const page = await visit(t, browser, await HOSTS.command(t));
  await page.click("text=A new hero");
  await name(page, "mine");
  const hp = page.getByLabel("HP", { exact: true });
  const before = await hp.inputValue();
  await page.route(/api\/studio/, (route) =>
    route.request().postDataJSON().type === "edit" ? route.abort() : route.continue(),
  );
  await hp.fill("9");
  await page.waitForSelector(".toast");
  await page.waitForSelector(".saving:text-is('saved')");
  assert.equal(await hp.inputValue(), before);
});

test("site: what the browser refuses to keep is kept with the next change", async (t) => {
  const page = await visit(t, browser, await HOSTS.site(t));
  await page.waitForSelector("text=A new hero");
  const [worker] = page.workers();
  async function make(hero) {
    await page.click("text=A new hero");
    await name(page, hero);
    await page.getByLabel("HP", { exact: true }).waitFor();
    await page.click("header a[href='#/studio']");
    await page.waitForSelector(`a.tile:has-text('${hero}')`);
  }
  await worker.evaluate(() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new Error("the disk is full");
    };
  });
  await make("first");
  await worker.evaluate(() => void (IDBObjectStore.prototype.put = globalThis.put));
  await make("second");
  await page.reload();
  await page.waitForSelector("a.tile:has-text('second')");
  assert.equal(await page.locator("a.tile:has-text('first')").count(), 1);
});
