// A skill, built from menus: when, if, its cost, its targets and its effects.

/** @import {Toml} from "./types.js" */
/** @import {Project, Spot} from "./project.js" */

import { button, h } from "../dom.js";
import { lang } from "../words.js";
import { conditionInWords, conditionRows, subjects } from "./conditions.js";
import {
  adder,
  choice,
  flag,
  inLang,
  labelled,
  line,
  menu,
  nameOf,
  numberBox,
  redraw,
  tick,
  wordOf,
  words,
} from "./controls.js";
import { effectRows, effectsInWords } from "./effects.js";
import { s } from "./words.js";

const KINDS = /** @type {const} */ (["on", "action", "converts", "modify"]);

/** The keys that each kind may have, besides its own. */
const KEYS = {
  on: ["anyone", "when", "once_per", "cards", "from", "discards", "targets", "target_when", "effects"],
  action: ["when", "once_per", "cards", "from", "discards", "targets", "target_when", "effects"],
  converts: ["when", "once_per"],
  modify: ["adds", "denies", "when"],
};

/** The game's skills and the project's, as they are called now. @param {Project} project */
export function allSkills(project) {
  const own = project
    .entries("skill")
    .map(({ id, spot }) => ({ id, name: inLang(spot.value.name) || id, text: inLang(spot.value.text) }));
  return [...own, ...project.menus.skills.filter(({ id }) => !own.some((skill) => skill.id === id))];
}

/** @param {Project} project @param {Toml} skill */
function sceneOf(project, skill) {
  const { menus } = project;
  const timing =
    wordOf(menus.timings, [skill.on].flat()[0] ?? "") ?? wordOf(menus.queries, skill.modify ?? "");
  return { menus, skill, timing, skills: allSkills(project) };
}

/** What its menus say, as a sentence. @param {Project} project @param {Toml} skill */
export function describe(project, skill) {
  const scene = sceneOf(project, skill);
  const { menus, timing } = scene;
  const list = (/** @type {any} */ value) => [value ?? []].flat();
  const conditions = list(skill.when).map((text) =>
    conditionInWords(text, subjects(menus, timing?.fields ?? []), menus),
  );
  const conversion = list(skill.converts)[0];
  const isForced = skill.forced || list(skill.tags).some((tag) => wordOf(menus.tags, tag)?.is_forced);
  const isOptional = Boolean(skill.action || (skill.on && !isForced));
  const choices = [
    skill.cards &&
      s(
        skill.discards ? "discardCards" : "chooseCards",
        list(skill.cards).join("–"),
        skill.from ? s("ofKind", nameOf(menus.patterns, skill.from)) : "",
      ),
    skill.targets &&
      s(
        list(skill.target_when).includes("other") ? "chooseOthers" : "chooseSeats",
        list(skill.targets).join("–"),
      ),
  ].filter(Boolean);
  const parts = [
    ...list(skill.tags).map((tag) => nameOf(menus.tags, tag)),
    skill.once_per && s("oncePer", nameOf(menus.periods, skill.once_per)),
    skill.on && s(skill.anyone ? "anyoneAt" : "youAt", timing?.name ?? ""),
    conditions.length > 0 && s("ifAll", conditions.join(s("and"))),
    choices.length > 0 && s(isOptional ? "youMay" : "youMust", choices.join(s("andAlso"))),
    conversion &&
      s("useAs", nameOf(menus.patterns, conversion.from ?? ""), nameOf(menus.cards, conversion.to)),
    skill.modify &&
      (skill.denies
        ? s("denied", timing?.name ?? "")
        : `${timing?.name} ${skill.adds > 0 ? "+" : ""}${skill.adds}`),
    effectsInWords(list(skill.effects), scene, isOptional && choices.length === 0),
  ];
  return s("sentence", parts.filter(Boolean).join(s("comma"))).replace(/^./, (first) => first.toUpperCase());
}

/** @param {Spot} spot @param {(typeof KINDS)[number]} kind */
export function setKind(spot, kind) {
  const { timings, queries, patterns, cards, effects } = spot.project.menus;
  const others = [...KINDS, ...Object.values(KEYS).flat()].filter((key) => !KEYS[kind].includes(key));
  [...others, "when"].forEach((key) => spot.at(key).set(null));
  const query = queries.find((query) => !query.is_flag);
  spot.at(kind).set(
    {
      on: timings[0].id,
      action: true,
      converts: { from: patterns[0].id, to: cards[0]?.id },
      modify: query?.id,
    }[kind],
  );
  if (kind === "modify") spot.at("adds").set(1);
  if (kind === "action") spot.at("once_per").set(spot.value.once_per ?? "phase");
  if (KEYS[kind].includes("effects") && !spot.value.effects)
    spot.at("effects").set([{ type: effects[0].id, count: 1 }]);
}

/** How many cards or seats it asks for. With none, the keys that go with them go too. @param {Spot} spot @param {string} key @param {string} label @param {Toml} companions */
function howMany(spot, key, label, companions) {
  const counts = ["1", "2", "3", "4", "1–2", "1–3", "1–99"].map((id) => ({
    id,
    name: id === "1–99" ? s("anyNumber") : id,
  }));
  const chosen = (/** @type {string} */ id) => {
    const [isNew, range] = [spot.value[key] === undefined, id.split("–").map(Number)];
    spot.at(key).set(id ? (range.length > 1 ? range : range[0]) : null);
    if (isNew || !id)
      Object.entries(companions).forEach(([other, value]) => spot.at(other).set(id ? value : null));
  };
  return menu(
    [{ id: "", name: s("none") }, ...counts],
    spot.at(key).list.join("–"),
    chosen,
    label,
    spot.at(key).key,
  );
}

/** A list of words as a box to tick for one of them. @param {Spot} list @param {import("./types.js").Word} word */
function member(list, word) {
  const place = list.list.findIndex((value) => wordOf([word], value));
  return tick(
    word.name,
    place >= 0,
    (on) => (on ? list.add(word.id) : list.remove(place)),
    `${list.key} ${word.id}`,
  );
}

/** @param {Spot} spot @param {(typeof KINDS)[number]} kind */
function ruleLines(spot, kind) {
  const [skill, scene] = [spot.value, sceneOf(spot.project, spot.value)];
  const { menus, timing } = scene;
  const has = (/** @type {string} */ key) => KEYS[kind].includes(key);
  const first = (/** @type {string} */ key) => (Array.isArray(skill[key]) ? spot.at(key, 0) : spot.at(key));
  const setQuery = (/** @type {string} */ id) => {
    const isFlag = wordOf(menus.queries, id)?.is_flag;
    Object.entries({ modify: id, denies: isFlag || null, adds: isFlag ? null : (skill.adds ?? 1) }).forEach(
      ([key, value]) => spot.at(key).set(value),
    );
  };
  return [
    kind === "on" &&
      line(
        s("when"),
        choice(first("on"), menus.timings, s("when")),
        flag(spot.at("anyone"), s("anyone")),
        h("span", { class: "quiet more-about", title: timing?.text }, "?"),
      ),
    kind === "converts" &&
      line(
        s("converts"),
        labelled(s("these"), choice(first("converts").at("from"), menus.patterns, s("these"))),
        labelled(s("serveAs"), choice(first("converts").at("to"), menus.cards, s("serveAs"))),
      ),
    kind === "modify" &&
      line(
        s("changes"),
        menu(menus.queries, skill.modify, setQuery, s("changes"), `${spot.key} query`),
        !timing?.is_flag &&
          numberBox(skill.adds, (number) => spot.at("adds").set(number ?? 0), s("value"), `${spot.key} adds`),
        h("span", { class: "quiet more-about", title: timing?.text }, "?"),
      ),
    has("once_per") &&
      line(
        s("limit"),
        choice(
          spot.at("once_per"),
          menus.periods.map((period) => ({ ...period, name: s("oncePer", period.name) })),
          s("limit"),
          s("noLimit"),
        ),
      ),
    line(s("if"), conditionRows(spot.at("when"), subjects(menus, timing?.fields ?? []), s("addCondition"))),
    has("cards") &&
      line(
        s("cost"),
        labelled(s("cards"), howMany(spot, "cards", s("cards"), { from: null, discards: true })),
        skill.cards !== undefined && [
          labelled(s("which"), choice(spot.at("from"), menus.patterns, s("which"), s("any"))),
          flag(spot.at("discards"), s("discarded")),
        ],
      ),
    has("targets") &&
      line(
        s("targets"),
        howMany(spot, "targets", s("targets"), { target_when: ["other"] }),
        skill.targets !== undefined && [
          member(spot.at("target_when"), { id: "other", name: s("othersOnly") }),
          ...conditionRows(spot.at("target_when"), subjects(menus, []), s("addTargetCondition")),
        ],
      ),
    has("effects") && line(s("effects"), effectRows(spot.at("effects"), scene)),
  ];
}

/** @param {Spot} spot @param {() => void} remove */
export function skillForm(spot, remove) {
  const { project, value: skill } = spot;
  const kind = KINDS.find((kind) => skill[kind] !== undefined);
  const kinds = KINDS.map((id) => ({ id, name: s(`kind_${id}`) }));
  const isHad = (/** @type {import("./types.js").Word} */ tag) =>
    spot.at("tags").list.some((value) => wordOf([tag], value));
  const tags = project.menus.tags.filter((tag, place) => place < 3 || isHad(tag));
  const otherTags = project.menus.tags.filter((tag) => !tags.includes(tag));
  const reword = () => {
    const text = typeof skill.text === "object" ? spot.at("text", lang) : spot.at("text");
    text.set(describe(project, spot.value));
    redraw();
  };
  return h(
    "fieldset",
    { class: "skill-form", "data-skill": spot.keys[1] },
    line(
      s("skillName"),
      words(spot.at("name"), s("skillName")),
      button(s("removeSkill"), remove, { class: "quiet" }),
    ),
    line(
      s("kind"),
      kind
        ? menu(kinds, kind, (id) => setKind(spot, /** @type {"on"} */ (id)), s("kind"), `${spot.key} kind`)
        : h("small", "", s("inScript")),
      tags.map((tag) => member(spot.at("tags"), tag)),
      otherTags.length > 0 &&
        adder(s("moreTags"), otherTags, (id) => spot.at("tags").add(id), `${spot.key} tags`),
    ),
    kind ? ruleLines(spot, kind) : false,
    line(
      s("text"),
      words(spot.at("text"), s("text"), "textarea"),
      kind && button(s("reword"), reword, { class: "quiet" }),
    ),
  );
}
