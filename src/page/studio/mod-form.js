// Changes to the game itself: its options, its heroes and its cards.

/** @import {Kind} from "./types.js" */
/** @import {Project} from "./project.js" */
/** @import {Workbench} from "./workbench.js" */

import { fill, h } from "../dom.js";
import {
  adder,
  labelled,
  line,
  mistakeList,
  numberBox,
  pills,
  remover,
  tick,
  typed,
  wordOf,
} from "./controls.js";
import { allSkills } from "./skill-form.js";
import { s } from "./words.js";

/** @param {Project} project */
function options(project) {
  const lines = project.menus.options.map((option) => {
    const own = project.find("options", option.id);
    const spot =
      own.value === undefined
        ? project.find("patch", "options", option.id)
        : own.value?.constructor === Object
          ? own.at("default")
          : own;
    const control = typed(spot, { ...option, name: option.text || option.name });
    return line(
      option.text || option.name,
      control,
      own.value === undefined && spot.value !== undefined && remover(option.name, () => spot.set(null)),
    );
  });
  return lines.length > 0 && h("fieldset", "wide-labels", h("legend", "", s("options")), lines);
}

/** @param {Project} project @param {"hero" | "card"} section @param {Kind} kind */
function changesTo(project, section, kind) {
  const { hero_attributes: ofHeroes, card_attributes: ofCards } = project.menus;
  const written = (/** @type {string[]} */ ...keys) =>
    [kind.id, kind.twin ?? ""]
      .map((key) => project.find(...keys, key))
      .find((spot) => spot.value !== undefined) ?? project.find(...keys, kind.id);
  const [patch, added, removed] = [
    written("patch", section),
    written("add"),
    project.find("remove", section === "hero" ? "heroes" : "cards"),
  ];
  const place = removed.list.findIndex((value) => wordOf([kind], value));
  const attributes = (section === "hero" ? ofHeroes : ofCards).map((slot) =>
    labelled(slot.name, typed(patch.at(slot.id), slot, kind.values[slot.id])),
  );
  const skills = () => {
    const [spot, all] = [patch.at("skills"), allSkills(project)];
    /** @type {string[]} */
    const now = spot.value ?? kind.skills;
    return [
      ...pills(now, all, (place) => spot.set(now.toSpliced(place, 1))),
      adder(s("borrow"), all, (id) => spot.set([...now, id]), spot.key),
    ];
  };
  const copies = () =>
    Array.isArray(added.value)
      ? pills(added.list, [], (place) => added.remove(place))
      : labelled(
          s("moreCopies"),
          numberBox(added.value, (number) => added.set(number || null), s("moreCopies"), added.key),
        );
  const leftOut = tick(
    s("leftOut"),
    place >= 0,
    (on) => (on ? removed.add(kind.id) : removed.remove(place)),
    `out ${kind.id}`,
  );
  const isChanged = place >= 0 || patch.value !== undefined || added.value !== undefined;
  return {
    isChanged,
    draw: () =>
      line(
        kind.name,
        leftOut,
        place < 0 && attributes,
        place < 0 && (section === "hero" ? skills() : copies()),
      ),
  };
}

/** @param {Workbench} bench */
export function modForm(bench) {
  const { project } = bench;
  const [form, mistakes] = [h("div"), h("div")];
  /** Those that have been picked, and may not have been changed yet. @type {Set<string>} */
  const picked = new Set();

  /** @param {"hero" | "card"} section @param {Kind[]} all @param {string} title @param {string} label */
  function part(section, all, title, label) {
    const theirs = all.filter(({ id }) => !project.entries(section).some((own) => own.id === id));
    const shown = theirs
      .map((kind) => ({ id: kind.id, ...changesTo(project, section, kind) }))
      .filter(({ id, isChanged }) => isChanged || picked.has(id));
    shown.forEach(({ id }) => picked.add(id));
    const more = adder(
      label,
      theirs.filter(({ id }) => !picked.has(id)),
      (id) => picked.add(id),
      section,
    );
    return (
      theirs.length > 0 &&
      h(
        "fieldset",
        "",
        h("legend", "", title),
        shown.map(({ draw }) => draw()),
        more,
      )
    );
  }

  const changed = () =>
    void fill(
      mistakes,
      mistakeList(project.menus.mistakes, (mistake) => bench.goTo(mistake)),
    );
  const draw = () => {
    const { heroes, cards } = project.menus;
    const others = !project.listed.is_game && [
      part("hero", heroes, s("heroes"), s("changeHero")),
      part("card", cards, s("cards"), s("changeCard")),
    ];
    fill(form, options(project), others);
    changed();
  };
  draw();
  return { element: h("div", "form alone", mistakes, form), draw, changed };
}
