// Work that takes a while, with its progress and a way to stop: the tests, and the balance report.

/** @import {Mistake} from "./types.js" */
/** @import {Workbench} from "./workbench.js" */

import { button, fill, h, select } from "../dom.js";
import { download } from "../transfer.js";
import { labelled, mistakeList, nameOf } from "./controls.js";
import { engine } from "./project.js";
import { s } from "./words.js";

/** @param {string} label @param {(progress: HTMLProgressElement, out: HTMLElement) => AsyncGenerator} work It yields wherever it may be stopped. @param {import("../dom.js").Child[]} settings */
function job(label, work, ...settings) {
  const [progress, out] = [
    h("progress", { hidden: true }),
    h("div", { class: "report", "aria-live": "polite" }),
  ];
  let isWanted = false;
  async function run() {
    [isWanted, start.disabled, stop.hidden, progress.hidden, progress.value] = [true, true, false, false, 0];
    fill(out);
    try {
      const steps = work(progress, out);
      while (isWanted && !(await steps.next()).done);
      if (!isWanted) out.prepend(h("p", "aside", s("stopped")));
    } catch (error) {
      out.prepend(h("pre", "fault", /** @type {Error} */ (error).message));
    }
    [start.disabled, stop.hidden, progress.hidden] = [false, true, true];
  }
  const leave = () => void (isWanted = false);
  const [start, stop] = [
    button(label, run, { class: "primary" }),
    button(s("stop"), leave, { hidden: true }),
  ];
  return {
    element: h("div", "form alone", h("div", "row launching", settings, start, stop, progress), out),
    leave,
  };
}

/** @param {Workbench} bench */
export function tests(bench) {
  const files = bench.project.listed.files.filter((path) => /\.test\.toml$/i.test(path));
  if (files.length === 0) return { element: h("p", "form alone aside", s("noTests")) };
  return job(s("runTests"), async function* (progress, out) {
    const [summary, list] = [h("p", "verdict"), h("ol", "cases")];
    let [passed, failed] = [0, 0];
    fill(out, summary, list);
    for (const [index, path] of files.entries()) {
      for (let [first, count] = [0, 1]; first < count;) {
        /** @type {{cases: {name: string, mistakes: Mistake[], log: string[]}[], count: number}} */
        const reply = await engine("test", { path, first });
        for (const { name, mistakes, log } of reply.cases) {
          const why = [
            mistakeList(mistakes, (mistake) => bench.goTo(mistake)),
            h("pre", "trace", log.join("\n")),
          ];
          if (mistakes.length > 0) {
            list.prepend(h("li", "failed", `✗ ${name}`, why));
            failed++;
          } else {
            list.append(h("li", "", `✓ ${name}`));
            passed++;
          }
        }
        [first, count] = [first + reply.cases.length, reply.count];
        progress.value = (index + first / Math.max(1, count)) / files.length;
        fill(summary, s("testsDone", passed, failed));
        yield;
      }
    }
  });
}

/** @param {{head: string[], rows: [string[], number[] | null][]}} table @param {string} featured */
function reportTable({ head, rows }, featured) {
  const body = rows.map(([cells]) =>
    h(
      "tr",
      cells[0] === featured ? "featured" : "",
      cells.map((cell) => h("td", "", cell)),
    ),
  );
  return h(
    "table",
    "",
    h(
      "thead",
      "",
      h(
        "tr",
        "",
        head.map((title) => h("th", "", title)),
      ),
    ),
    h("tbody", "", body),
  );
}

/** @param {Workbench} bench */
export function balance(bench) {
  const { project } = bench;
  const { players, heroes } = project.menus;
  const numbers = (/** @type {number[]} */ all) =>
    all.map((number) => ({ id: String(number), name: String(number) }));
  const own = project.entries("hero").map(({ id }) => ({ id, name: nameOf(heroes, id) }));
  const wish = { hero: bench.hero ?? "", players: players.usual, games: 2000 };
  const sizes = numbers(
    Array.from({ length: players.most - players.least + 1 }, (_, more) => players.least + more),
  );
  const subjects = [...own, { id: "", name: s(project.listed.is_game ? "wholeGame" : "withAndWithout") }];
  const settings = [
    labelled(
      s("studyOf"),
      select(subjects, wish.hero, (id) => (wish.hero = id)),
    ),
    labelled(
      s("players"),
      select(sizes, String(wish.players), (id) => (wish.players = Number(id))),
    ),
    labelled(
      s("games"),
      select(numbers([200, 2000, 10000, 50000]), "2000", (id) => (wish.games = Number(id)), {
        name: "games",
      }),
    ),
  ];
  return job(
    s("runStudy"),
    async function* (progress, out) {
      const asked = { ...wish, hero: wish.hero || null, project: project.path };
      for (let reply = null; !reply?.done && !reply?.mistakes.length;) {
        reply = await engine("study", { ...asked, so_far: reply?.so_far });
        const { sentences, tables, page, mistakes, games } = reply;
        // How long the further studies of a hero will take is not known.
        if (games < asked.games) progress.value = games / asked.games;
        else progress.removeAttribute("value");
        fill(
          out,
          mistakeList(mistakes, (mistake) => bench.goTo(mistake)),
          sentences
            .slice(2)
            .map((/** @type {string} */ sentence) =>
              h("p", "verdict", games < asked.games ? s("soFar", sentence) : sentence),
            ),
          h("p", "aside", sentences.slice(0, 2).join(" ")),
          button(s("saveReport"), () => download(`${project.listed.name}.html`, page), { class: "quiet" }),
          tables.map((/** @type {any} */ table) => reportTable(table, nameOf(own, wish.hero))),
        );
        yield;
      }
    },
    ...settings,
  );
}
