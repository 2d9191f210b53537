// What the static site of a release has kept in a visitor's browser still opens.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { READY, launch, playOut, site, visit } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** Runs in the page, and leaves the browser as that release left it. */
async function restore({ database, version, files, local }) {
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
  const request = indexedDB.open(database, version);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("files");
    for (const [path, contents] of Object.entries(files)) store.put(contents, path);
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}

test("the second release's hero, unsaved text and game in progress are all there", async (t) => {
  const kept = JSON.parse(readFileSync(join(import.meta.dirname, "../compat/v2/site.json"), "utf8"));
  const address = await site(t);
  const page = await visit(t, browser, `${address}icon.svg`);
  await page.evaluate(restore, kept);

  await page.goto(`${address}#/studio`);
  await page.click("a.tile:has-text('茶师')");
  assert.equal(await page.getByLabel("HP", { exact: true }).inputValue(), "3");
  await page.waitForSelector('[data-skill="品茗"]');
  await page.click('[data-tab="files"]');
  assert.match(await page.inputValue(".editor textarea"), /# 还没保存/);

  await page.goto(`${address}#/`);
  await page.click("a[href*='room']");
  assert.equal(await page.getAttribute(READY, "data-question"), kept.question);
  const hand = await page.$$eval(".hand .card", (cards) => cards.map((card) => card.ariaLabel));
  assert.deepEqual(hand, kept.hand);
  await playOut(page);
});
