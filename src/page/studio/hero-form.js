// The project's heroes, each on a form beside a picture of its card.

/** @import {Project, Spot} from "./project.js" */
/** @import {Workbench} from "./workbench.js" */

import { ask } from "../api.js";
import { button, complain, fill, h } from "../dom.js";
import { download, fileButton } from "../transfer.js";
import {
  adder,
  askName,
  askWhich,
  inLang,
  line,
  mistakeList,
  nameOf,
  pills,
  redraw,
  remover,
  typed,
  wordList,
  wordOf,
  words,
} from "./controls.js";
import { drawHero } from "./hero-card.js";
import { engine } from "./project.js";
import { allSkills, describe, setKind, skillForm } from "./skill-form.js";
import { s } from "./words.js";

/** @param {Project} project @param {string} name */
export function addHero(project, name) {
  const id = project.freeId(name);
  const attributes = project.menus.hero_attributes.map(({ id, usual, choices }) => [
    id,
    usual || (choices[0]?.id ?? usual),
  ]);
  project.manifest.at("hero", id).set({ name, ...Object.fromEntries(attributes), skills: [] });
  return id;
}

/** @param {Spot} hero */
function portrait(hero) {
  const { menus } = hero.project;
  const id = String(hero.keys[1]);
  const facts = menus.hero_attributes.map((slot) => ({ slot, value: hero.value[slot.id] ?? slot.usual }));
  const chosen = facts.flatMap(({ slot, value }) => wordOf(slot.choices, value) ?? []);
  const looks = [id, ...chosen.map(({ id }) => id)].map((id) => menus.looks[id]);
  return {
    id,
    name: inLang(hero.value.name) || id,
    color: looks.find((look) => look?.color)?.color ?? "#6b5a3a",
    image: looks[0]?.image?.replace(/^\//, "") ?? null,
    words: chosen.map(({ name }) => name),
    numbers: facts
      .filter(({ slot }) => slot.type === "int")
      .map(({ slot, value }) => ({ name: slot.name, number: value })),
    skills: hero.at("skills").list.flatMap((skill) => wordOf(allSkills(hero.project), skill) ?? []),
  };
}

/** @param {Spot} hero @param {string} name @param {string} bytes */
async function setPicture(hero, name, bytes) {
  const { project } = hero;
  const look = project.find("look", String(hero.keys[1]));
  const path = `art/${hero.keys[1]}-${Date.now().toString(36)}.${name.split(".").at(-1)?.toLowerCase()}`;
  await engine("upload", { path: look.file.replace(/[^/]*$/, path), bytes });
  look.at("image").set(path);
}

/** @param {Spot} hero @param {import("./types.js").Word[]} packs Those whose skills can be borrowed too. */
function skillLines(hero, packs) {
  const [{ project }, list] = [hero, hero.at("skills")];
  const [own, all] = [project.entries("skill"), allSkills(project)];
  const each = list.list.map((value, place) => {
    const skill = wordOf(all, value);
    const spot = own.find(({ id }) => id === skill?.id)?.spot;
    if (!spot)
      return h(
        "div",
        "row borrowed",
        h("b", "", skill?.name ?? value),
        remover(skill?.name ?? value, () => list.remove(place)),
        h("small", "about-it", skill?.text),
      );
    const remove = () => {
      list.remove(place);
      const isHad = project.entries("hero").some(({ spot }) => spot.at("skills").list.includes(value));
      if (!isHad) spot.set(null);
      redraw();
    };
    return skillForm(spot, () =>
      askWhich(s("removeSkill"), s("removeIt", skill?.name ?? value), [s("remove"), remove]),
    );
  });
  const make = (/** @type {string} */ name) => {
    const id = project.freeId(name);
    const spot = project.manifest.at("skill", id);
    spot.set({ name });
    setKind(spot, "on");
    spot.at("text").set(describe(project, spot.value));
    list.add(id);
    redraw();
  };
  const lend = h(
    "details",
    "",
    h("summary", "", s("otherPacks")),
    h("div", "row", wordList(project.find("skills_from"), packs, s("addPack"))),
  );
  const buttons = [
    button(s("newSkill"), () => askName(s("newSkill"), make), { class: "primary" }),
    adder(s("borrow"), all, (id) => list.add(id), list.key),
  ];
  return [...each, h("div", "row", buttons), packs.length > 0 && lend];
}

/** A pattern, as the heroes that it names. @param {Spot} spot */
function heroPattern(spot) {
  const all = spot.project.menus.heroes.filter(({ copies }) => copies > 0);
  const ids = String(spot.value ?? "")
    .split("|")
    .flatMap((id) => id.trim() || []);
  const set = (/** @type {string[]} */ ids) => spot.set(ids.join(" | ") || null);
  return [
    ...pills(ids, all, (place) => set(ids.toSpliced(place, 1))),
    adder(s("addHero"), all, (id) => set([...ids, id]), spot.key),
  ];
}

/** A skill's text follows its menus until someone writes their own. @param {Project} project */
function textKeeper(project) {
  const said = () =>
    new Map(project.entries("skill").map(({ id, spot }) => [id, describe(project, spot.value)]));
  let before = said();
  return () => {
    const [old, now] = [before, said()];
    before = now;
    for (const { id, spot } of project.entries("skill")) {
      if (spot.value.text !== old.get(id) || old.get(id) === now.get(id)) continue;
      spot.at("text").set(now.get(id));
      const box = document.querySelector(`textarea[data-key="${CSS.escape(spot.at("text").key)}"]`);
      if (box instanceof HTMLTextAreaElement) box.value = now.get(id) ?? "";
    }
  };
}

/** @param {Workbench} bench */
export async function heroForms(bench) {
  const { project } = bench;
  const game =
    project.menus.table &&
    (await ask(`games/${encodeURIComponent(project.menus.table.game)}`).catch(() => null));
  const packs = (game?.packs ?? []).filter(
    (/** @type {{id: string}} */ { id }) => !project.menus.table?.packs.includes(id),
  );
  const [form, canvas, mistakes] = [
    h("div", "form"),
    h("canvas", { class: "hero-card", role: "img" }),
    h("div"),
  ];
  const current = () => project.entries("hero").find(({ id }) => id === bench.hero)?.spot;
  const saveImage = () => canvas.toBlob((image) => image && download(`${bench.hero}.png`, image));
  const choosePicture = fileButton(
    s("picture"),
    "image/png,image/jpeg,image/webp,image/gif",
    (name, bytes) => {
      const hero = current();
      if (hero) setPicture(hero, name, bytes).catch(complain);
    },
  );
  const side = h(
    "div",
    "beside",
    canvas,
    h("div", "row", button(s("saveImage"), saveImage), choosePicture),
    mistakes,
  );
  const keepTexts = textKeeper(project);
  let skillCount = project.menus.skills.length;

  function draw() {
    const heroes = project.entries("hero");
    if (!current()) bench.hero = heroes[0]?.id;
    const hero = current();
    const tabs = heroes.map(({ id, spot }) =>
      button(inLang(spot.value.name) || id, () => ((bench.hero = id), draw()), {
        class: "choice",
        "aria-pressed": String(id === bench.hero),
      }),
    );
    const add = () => askName(s("newHero"), (name) => ((bench.hero = addHero(project, name)), draw()));
    const remove = () =>
      askWhich(s("removeHero"), s("removeIt", nameOf(project.menus.heroes, bench.hero ?? "")), [
        s("remove"),
        () => (hero?.set(null), draw()),
      ]);
    fill(
      form,
      h("div", "row", tabs, button(`+ ${s("newHero")}`, add, { class: "quiet" })),
      hero &&
        h(
          "fieldset",
          "",
          line(
            s("name"),
            words(hero.at("name"), s("name")),
            button(s("removeHero"), remove, { class: "quiet" }),
          ),
          packs.length > 0 && line(s("playsWith"), wordList(project.find("packs"), packs, s("addPack"))),
          project.menus.hero_attributes.map((slot) =>
            line(
              slot.name,
              slot.type === "pattern" ? heroPattern(hero.at(slot.id)) : typed(hero.at(slot.id), slot),
            ),
          ),
        ),
      hero ? skillLines(hero, packs) : false,
    );
    side.hidden = !hero;
    show();
  }

  function show() {
    const hero = current();
    fill(
      mistakes,
      mistakeList(project.menus.mistakes, (mistake) => bench.goTo(mistake)),
    );
    if (!hero) return;
    canvas.ariaLabel = s("cardOf", portrait(hero).name);
    drawHero(canvas, portrait(hero));
  }

  function changed() {
    keepTexts();
    const hasOtherPacks = Math.abs(skillCount - project.menus.skills.length) > 2;
    skillCount = project.menus.skills.length;
    // Another pack's skills have come, or gone.
    if (hasOtherPacks) draw();
    else show();
  }

  draw();
  return { element: h("div", "with-card", form, side), draw, changed };
}
