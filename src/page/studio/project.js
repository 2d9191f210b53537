// One game or pack in the studio: what its files say, and the changes that forms make to them.

/** @import {Change, Listed, Menus, Toml} from "./types.js" */

import { ask } from "../api.js";
import { complain } from "../dom.js";
import { redraw } from "./controls.js";

/** @param {string} type @param {object} [rest] @returns {Promise<any>} */
export const engine = (type, rest = {}) => ask("studio", {}, { type, ...rest });

/** How long typing may pause before it is saved, in milliseconds. */
const PAUSE = 300;

/** What lies at some keys of a file, and a way to change it. */
export class Spot {
  /** @param {Project} project @param {string} file @param {(string | number)[]} keys */
  constructor(project, file, keys) {
    this.project = project;
    this.file = file;
    this.keys = keys;
  }

  /** @param {(string | number)[]} keys */
  at(...keys) {
    return new Spot(this.project, this.file, [...this.keys, ...keys]);
  }

  /** @returns {any} */
  get value() {
    return this.keys.reduce(
      (inner, key) => (Object.hasOwn(Object(inner), key) ? inner[key] : undefined),
      this.project.menus.documents[this.file],
    );
  }

  /** One value counts as a list of one. @returns {any[]} */
  get list() {
    return [this.value ?? []].flat();
  }

  get key() {
    return this.keys.join(".");
  }

  /** With `null`, takes it out. @param {any} value */
  set(value) {
    if (value !== null || this.value !== undefined) this.project.change(this.file, { at: this.keys, value });
  }

  /** @param {any} value */
  add(value) {
    if (this.value === undefined || Array.isArray(this.value)) this.at(this.list.length).set(value);
    else this.set([this.value, value]);
  }

  /** @param {number} place */
  remove(place) {
    (this.list.length > 1 ? this.at(place) : this).set(null);
  }
}

export class Project {
  /** Hears of each change, and of each reply to one. */
  changed = () => {};
  /** @type {[string, Change][]} */
  #unsent = [];
  #sending = Promise.resolve();
  #pause = 0;

  /** @param {Listed} listed @param {Menus} menus */
  constructor(listed, menus) {
    this.listed = listed;
    this.path = listed.path;
    this.menus = menus;
  }

  /** @param {Listed} listed */
  static async open(listed) {
    return new Project(listed, await engine("menus", { project: listed.path }).catch(() => null));
  }

  /** Saves what is waiting, and reads the files again. */
  async refresh() {
    await this.flush();
    /** @type {Listed[]} */
    const all = await engine("projects");
    this.listed = all.find(({ path }) => path === this.path) ?? this.listed;
    this.menus = await engine("menus", { project: this.path });
  }

  /** The file that has `api`, where anything new goes. */
  get manifest() {
    const files = Object.keys(this.menus.documents);
    return new Spot(this, files.find((file) => this.menus.documents[file].api) ?? files[0], []);
  }

  /** Its own entries of a section, such as its heroes. @param {string} section */
  entries(section) {
    return Object.entries(this.menus.documents).flatMap(([file, document]) =>
      Object.keys(document[section] ?? {}).map((id) => ({ id, spot: new Spot(this, file, [section, id]) })),
    );
  }

  /** Where some keys are written, or else would be. @param {string[]} keys */
  find(...keys) {
    const spots = Object.keys(this.menus.documents).map((file) => new Spot(this, file, keys));
    return spots.find((spot) => spot.value !== undefined) ?? this.manifest.at(...keys);
  }

  /** An id from a name, which nothing has yet. @param {string} name */
  freeId(name) {
    const { heroes, cards, roles, skills, vars, zones } = this.menus;
    const own = [...this.entries("hero"), ...this.entries("skill")];
    const taken = [heroes, cards, roles, skills, vars, zones, own].flat().map(({ id }) => id);
    const first = name
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^(?!\p{L})/u, "x");
    for (let number = 1; ; number++) {
      const id = number > 1 ? `${first}_${number}` : first;
      if (!taken.includes(id)) return id;
    }
  }

  /** @param {string} file @param {Change} change */
  change(file, change) {
    applyTo(this.menus.documents[file], change);
    this.#unsent.push([file, structuredClone(change)]);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.flush(), PAUSE);
    this.changed();
  }

  get isSaved() {
    return this.#unsent.length === 0;
  }

  flush() {
    clearTimeout(this.#pause);
    return (this.#sending = this.#sending.then(() => this.#send()).catch(complain));
  }

  async #send() {
    const unsent = [...this.#unsent];
    if (unsent.length === 0) return;
    let isRefused = false;
    for (const path of new Set(unsent.map(([file]) => file))) {
      const changes = unsent.filter(([file]) => file === path).map(([, change]) => change);
      await engine("edit", { path, changes }).catch((error) => {
        isRefused = true;
        complain(error);
      });
    }
    /** @type {Menus} */
    const menus = await engine("menus", { project: this.path }).finally(() =>
      this.#unsent.splice(0, unsent.length),
    );
    this.#unsent.forEach(([file, change]) => applyTo(menus.documents[file], change));
    this.menus = menus;
    // The form goes back to what the file says.
    if (isRefused) redraw();
    this.changed();
  }
}

/** Does to the page's copy of a file what the engine will do to the file. @param {Toml} document @param {Change} change */
function applyTo(document, { at, value }) {
  const last = at[at.length - 1];
  const holder = at
    .slice(0, -1)
    .reduce((inner, key, depth) => (inner[key] ??= typeof at[depth + 1] === "number" ? [] : {}), document);
  if (value !== null) holder[last] = structuredClone(value);
  else if (Array.isArray(holder)) holder.splice(Number(last), 1);
  else delete holder[last];
}
