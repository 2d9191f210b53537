// A server and a browser for the tests, and a player who only clicks.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PAIJU = resolve(process.env.PAIJU ?? join(import.meta.dirname, "../../target/debug/paiju"));

export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "google-chrome"].map((name) => join(folder, name)),
  );
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args });
}

/** An empty folder in which to run paiju. Everything is cleared away after the test. */
export function desk(test) {
  const [folder, servers] = [mkdtempSync(join(tmpdir(), "paiju-")), []];
  test.after(async () => {
    await Promise.all(servers.map((stop) => stop()));
    rmSync(folder, { recursive: true });
  });
  async function start(command, args) {
    const port = args.includes("--port") ? [] : ["--port", "0"];
    const child = spawn(PAIJU, [command, "--lang", "en", ...port, ...args], {
      cwd: folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const gone = once(child, "exit");
    const stop = () => (child.kill("SIGKILL"), gone);
    servers.push(stop);
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), gone]);
    return { url: line.match(/http\S+/)[0], stop };
  }
  return {
    folder,
    run: (...args) => execFileSync(PAIJU, args, { cwd: folder, encoding: "utf8" }),
    serve: (...args) => start("serve", args),
    studio: (...args) => start("studio", args),
  };
}

export const SITE = resolve(process.env.PAIJU_SITE ?? join(import.meta.dirname, "../../target/site-files"));

/** Serves the static site as any host of plain files would, under a path. */
export async function site(test) {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer(({ url }, reply) => {
    const file = join(SITE, url.match(/^\/some\/path\/(.*)/)?.[1].replace(/^$/, "index.html") ?? "outside");
    if (!existsSync(file)) return reply.writeHead(404).end();
    reply
      .writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" })
      .end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some/path/`;
}

/** A visitor with a browser of their own. The test fails if their page has an error or reaches outside. */
export async function visit(test, browser, url, { device = LAPTOP, pace = "instant", ...more } = {}) {
  const context = await browser.newContext({ locale: "en", ...device, ...more });
  await context.addInitScript((pace) => localStorage.setItem("paiju.pace", pace), pace);
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(+(process.env.PATIENCE ?? 60) * 1000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Fills in the form for a new table, by the names of its controls, and starts it. */
export async function openTable(page, game, choices = {}) {
  await page.click(`[data-game="${game}"]`);
  for (const summary of await page.waitForSelector("form").then(() => page.$$("summary")))
    await summary.click();
  for (const [name, value] of Object.entries(choices)) {
    const control = page.locator(`[name="${name}"]`);
    if (value === true)
      await Promise.all([page.waitForResponse(/packs=/), control.check()]).then(() =>
        page.waitForTimeout(200),
      );
    else if (await control.evaluate((element) => element.tagName === "SELECT"))
      await control.selectOption(String(value));
    else await control.fill(String(value));
  }
  await page.click("button[type=submit]");
  await page.waitForURL(/room/);
}

/** A question that awaits a pick, or a score sheet that waits to be read. */
export const READY = ':is(.question[aria-busy="false"], .score-sheet)';

/** What to try clicking, in order. */
const CLICKS = [
  ".go-on",
  ".confirm:enabled",
  ".target.lit[aria-pressed=false]",
  ".choice:not([data-verb=leave], [data-verb=resign], [aria-pressed])",
  "[data-verb=resign]",
  ".card.lit",
  ":is(.choice, .power):not([aria-pressed=true], [data-verb=leave])",
  ".pass",
];

/** A click that is no part of a double click, however soon it follows the last. */
export async function clickApart(page, x, y) {
  const devtools = (page.devtools ??= await page.context().newCDPSession(page));
  page.clicked = Math.max(page.clicked ?? 0, Date.now() / 1000) + 1;
  for (const type of ["mousePressed", "mouseReleased"])
    await devtools.send("Input.dispatchMouseEvent", {
      type,
      x,
      y,
      button: "left",
      clickCount: 1,
      timestamp: page.clicked,
    });
}

/** Makes one click towards an answer, and waits for the page to take it in. */
export async function clickOnce(page, nth = 0) {
  const found = await page.evaluateHandle(
    ([clicks, nth]) => {
      const choices = clicks
        .map((selector) =>
          [...document.querySelectorAll(`.felt ${selector}`)].filter((each) => each.checkVisibility()),
        )
        .find((all) => all.length > 0);
      return choices[nth % choices.length];
    },
    [CLICKS, nth],
  );
  // Cards overlap, so only the left edge of one is sure to show.
  const box = await found.evaluate(
    (element) => (element.scrollIntoView({ block: "nearest" }), element.getBoundingClientRect().toJSON()),
  );
  await clickApart(page, box.x + 7, box.y + 12);
  await page.waitForFunction((element) => !element.isConnected, found, { polling: 5 });
}

/** Answers every question by clicking, until the result is shown. Gives the number of clicks. */
export async function playOut(page, each = async () => {}) {
  for (let clicks = 0; clicks < 5000; clicks++) {
    const found = await page.waitForFunction(
      (ready) => (document.querySelector("dialog") ? "over" : document.querySelector(ready) && "asked"),
      READY,
      { polling: 5 },
    );
    if ((await found.jsonValue()) === "over") return clicks;
    await each(clicks);
    await clickOnce(page, clicks);
  }
  assert.fail("the game did not end");
}
