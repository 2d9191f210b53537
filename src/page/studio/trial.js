// "Try it": a table that is laid out by clicking, and then played with the designer in every seat.

/** @import {Project} from "./project.js" */
/** @import {Workbench} from "./workbench.js" */

import { button, complain, dialog, fill, h, toast } from "../dom.js";
import { hold, recall, remember } from "../memory.js";
import { room } from "../room.js";
import { letter, t } from "../words.js";
import { adder, askName, labelled, line, menu, numberBox, pills, remover, tick } from "./controls.js";
import { engine } from "./project.js";
import { allSkills } from "./skill-form.js";
import { s } from "./words.js";

/** @typedef {Record<string, string[]>} Holdings What a seat or the table has, as a test case would say it. */
/** @typedef {{seats: Holdings[], table: Holdings, settings: Holdings, room?: string}} Setup */

/** Each seat has one of each of the commonest cards. A game with no heroes is dealt as usual. @param {Workbench} bench @returns {Setup} */
function usualSetup({ project: { menus }, hero }) {
  const { players, heroes, cards, stages } = menus;
  if (heroes.length === 0)
    return {
      seats: Array.from({ length: players.usual }, () => ({})),
      table: {},
      settings: { start: [stages[0].id] },
    };
  const count = Math.min(players.most, Math.max(players.least, 3));
  const hand = cards
    .filter(({ copies }) => copies >= count)
    .toSorted((a, b) => b.copies - a.copies)
    .slice(0, 3)
    .map(({ id }) => id);
  return {
    seats: Array.from({ length: count }, (_, seat) => ({
      hand: [...hand],
      ...(seat === 0 && hero && { hero: [hero] }),
    })),
    table: {},
    settings: {},
  };
}

/** @param {Holdings} holdings @param {string} key @param {import("./types.js").Word[]} words @param {string} label @param {string} none @param {string} where */
function oneOf(holdings, key, words, label, none, where) {
  const chosen = (/** @type {string} */ id) => (holdings[key] = id ? [id] : []);
  return (
    words.length > 0 &&
    labelled(
      label,
      menu([{ id: "", name: none }, ...words], holdings[key]?.[0] ?? "", chosen, label, `${where} ${key}`),
    )
  );
}

/** Whether a seat's heroes start revealed. @param {Holdings} holdings @param {string} where */
function revealing(holdings, where) {
  const changed = (/** @type {boolean} */ on) => (holdings.revealed = on ? ["all"] : []);
  return tick(s("revealed"), holdings.revealed?.length > 0, changed, `${where} revealed`);
}

/** @param {Project} project @param {Holdings} holdings @param {boolean} isShared @param {string} where */
function holdingLines({ menus }, holdings, isShared, where) {
  const cards = menus.cards.filter(({ copies }) => copies > 0);
  const numbers = menus.vars
    .filter((each) => each.is_shared === isShared && each.is_main && each.type === "int")
    .map(({ id, name }) => {
      const changed = (/** @type {number | null} */ number) =>
        (holdings[id] = number === null ? [] : [String(number)]);
      return labelled(
        name,
        numberBox(
          holdings[id]?.length ? Number(holdings[id][0]) : undefined,
          changed,
          name,
          `${where} ${id}`,
          s("usual"),
        ),
      );
    });
  const zones = menus.zones
    .filter((zone) => zone.is_shared === isShared)
    .map(({ id, name }) => {
      const held = (holdings[id] ??= []);
      return line(
        name,
        pills(held, cards, (place) => held.splice(place, 1)),
        adder(s("addCard"), cards, (card) => held.push(card), `${where} ${id}`),
      );
    });
  return { numbers, zones };
}

/** @param {Project} project @param {Setup} setup */
function setupForm(project, setup) {
  const { players, heroes, roles, phases, stages } = project.menus;
  const seats = setup.seats.map((holdings, index) => {
    const [name, { numbers, zones }] = [
      t("seat", letter(index + 1)),
      holdingLines(project, holdings, false, letter(index + 1)),
    ];
    const own = heroes
      .filter(({ copies }) => copies > 0)
      .toSorted(
        (a, b) =>
          Number(project.find("hero", b.id).value !== undefined) -
          Number(project.find("hero", a.id).value !== undefined),
      );
    const head = [
      oneOf(holdings, "hero", own, s("hero"), s("noHero"), name),
      ...(project.menus.hides_heroes
        ? [oneOf(holdings, "heroes", own, s("furtherHero"), s("noHero"), name), revealing(holdings, name)]
        : []),
      oneOf(holdings, "role", roles, s("role"), s("usual"), name),
      ...numbers,
    ];
    return h(
      "fieldset",
      { "data-setup": letter(index + 1) },
      h(
        "legend",
        "",
        name,
        setup.seats.length > players.least && remover(name, () => setup.seats.splice(index, 1)),
      ),
      h("div", "row", head),
      zones,
    );
  });
  const letters = setup.seats.map((_, index) => ({
    id: letter(index + 1),
    name: t("seat", letter(index + 1)),
  }));
  const { numbers, zones } = holdingLines(project, setup.table, true, "table");
  const starts = [
    oneOf(setup.settings, "turn", letters, s("whoseTurn"), s("usual"), ""),
    oneOf(setup.settings, "start", [...phases, ...stages], s("startsAt"), s("usual"), ""),
  ];
  return h(
    "div",
    "setups",
    seats,
    h("fieldset", "", h("legend", "", s("table")), h("div", "row", starts, numbers), zones),
  );
}

/** @param {Holdings} holdings */
const items = (holdings) =>
  Object.entries(holdings)
    .filter(([, words]) => words.length > 0)
    .map(([key, words]) => ({ key, words }));

/** A seat's items, with its heroes in one list where it may have two. @param {Project} project @param {Holdings} holdings */
function seatItems({ menus }, { hero = [], heroes = [], revealed = [], ...rest }) {
  if (!menus.hides_heroes) return items({ hero, ...rest });
  const all = [...hero, ...heroes];
  return items({ heroes: all, revealed: revealed.length > 0 ? all : [], ...rest });
}

/** @param {string} room @param {import("./types.js").Word} skill */
async function showWhy(room, { id, name }) {
  /** @type {{reasons: string[], trace: string[]}} */
  const { reasons, trace } = await engine("why", { room, skill: id });
  const whole = h("details", "", h("summary", "", s("wholeTrace")), h("pre", "trace", trace.join("\n")));
  const element = dialog(
    name,
    h(
      "ol",
      "working",
      reasons.map((reason) => h("li", "", reason)),
    ),
    whole,
    button(t("close"), () => element.close(), { class: "quiet close" }),
  );
  element.classList.add("wide");
}

/** @param {Workbench} bench */
export function trial(bench) {
  const [{ project }, element] = [bench, h("div", "trial")];
  const key = `trial.${project.path}`;
  /** @type {Setup} */
  let setup = JSON.parse(recall(key) ?? "null") ?? usualSetup(bench);
  /** @type {import("../types.js").Screen | null} */
  let table = null;
  const leave = () => (table?.leave?.(), (table = null), remember(key, JSON.stringify(setup)));

  async function start() {
    const layout = {
      seats: setup.seats.map((holdings) => seatItems(project, holdings)),
      table: items(setup.table),
      settings: items(setup.settings),
    };
    const { room: id, token } = await engine("try", { project: project.path, layout, name: t("host") });
    hold({ id, token, name: project.listed.name, over: false, isTrial: true });
    setup.room = id;
    draw();
  }

  /** @param {string} id */
  function play(id) {
    const keep = async (/** @type {string} */ name) =>
      toast(s("keptIn", (await engine("keep", { project: project.path, room: id, name })).path));
    const own = allSkills(project).slice(0, project.entries("skill").length);
    const heroes = setup.seats.flatMap(({ hero = [], heroes = [] }) => [...hero, ...heroes]);
    const seated = project.menus.heroes
      .filter(({ id }) => heroes.includes(id))
      .flatMap(({ skills }) => skills);
    const skills = allSkills(project)
      .filter(({ id }, place) => (seated.length > 0 ? seated.includes(id) : place < own.length))
      .slice(0, 8);
    table = room(id);
    const tools = [
      button(s("again"), () => start().catch(complain)),
      button(s("changeTable"), () => ((setup.room = undefined), draw())),
      button(s("keepTest"), () => askName(s("keepTest"), keep, s("asPlayed"))),
      skills.map((skill) =>
        button(s("why", skill.name), () => showWhy(id, skill).catch(complain), { class: "power" }),
      ),
    ];
    fill(element, h("nav", "row tools", tools.flat()), table.element);
  }

  function draw() {
    leave();
    if (setup.room) return play(setup.room);
    const more = () => (setup.seats.push({}), draw());
    const tools = [
      button(s("startTrial"), () => start().catch(complain), { class: "primary" }),
      setup.seats.length < project.menus.players.most && button(`+ ${s("addSeat")}`, more),
      button(s("usualTable"), () => ((setup = usualSetup(bench)), draw()), { class: "quiet" }),
      h("small", "", s("aboutTrial")),
    ];
    fill(element, h("nav", "row tools", tools), setupForm(project, setup));
  }

  draw();
  return { element, draw, leave };
}
