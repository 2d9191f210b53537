// The studio's first screen: one's own projects, and the ways to start or to receive one.

/** @import {Listed, Word} from "./types.js" */
/** @import {Screen} from "../types.js" */

import { hasStudio, isSite } from "../api.js";
import { button, complain, h, select } from "../dom.js";
import { header } from "../header.js";
import { fileButton } from "../transfer.js";
import { askName, labelled } from "./controls.js";
import { addHero } from "./hero-form.js";
import { Project, engine } from "./project.js";
import { zipInLink } from "./share.js";
import { s } from "./words.js";
import { Workbench, addressOf } from "./workbench.js";

/** @param {string} path */
async function projectAt(path) {
  /** @type {Listed[]} */
  const all = await engine("projects");
  const listed = all.find((project) => project.path === path);
  if (!listed) throw new Error(s("noProject", path));
  return Project.open(listed);
}

/** @param {"hero" | "mod" | "game"} kind */
async function start(kind) {
  /** @type {Record<string, Word[]>} */
  const starters = await engine("starters");
  const bases =
    kind === "game"
      ? []
      : starters.bases.map(({ id, name }) => ({ id: `game:${id}`, name: s("blankFor", name) }));
  const copies = starters[kind].map(({ id, name }) => ({ id: `from:${id}`, name: s("copyOf", name) }));
  const ways = [...bases.slice(0, 1), { id: "", name: s("template") }, ...copies, ...bases.slice(1)];
  const way = select(ways, ways[0].id, () => {}, { name: "way" });
  const create = async (/** @type {string} */ name) => {
    const [key, id] = way.value.split(/:(.*)/);
    const { path } = await engine("create", { kind, name, ...(key && { [key]: id }) });
    if (kind === "hero" && key === "game") {
      const project = await projectAt(path);
      addHero(project, name);
      await project.flush();
    }
    location.hash = addressOf("studio", path);
  };
  askName(s(`new_${kind}`), create, "", labelled(s("startFrom"), way));
}

/** @param {string} name @param {string} bytes */
async function receive(name, bytes) {
  location.replace(addressOf("studio", (await engine("open", { name, bytes })).path));
}

async function home() {
  /** @type {Listed[]} */
  const projects = await engine("projects");
  const tiles = projects.map(({ path, name, is_game: isGame, files }) =>
    h(
      "a",
      { class: "tile own", href: addressOf("studio", path) },
      h("div", "", h("h3", "", name), h("small", "", s(isGame ? "gameOf" : "packOf", path, files.length))),
    ),
  );
  const starts = /** @type {const} */ (["hero", "mod", "game"]).map((kind) =>
    h(
      "button",
      { class: "tile own", type: "button", onclick: () => start(kind).catch(complain) },
      h("div", "", h("h3", "", s(`new_${kind}`)), h("small", "", s(`about_${kind}`))),
    ),
  );
  const link = h("input", { placeholder: s("pasteLink"), "aria-label": s("pasteLink") });
  const openLink = async () => receive("shared.zip", zipInLink(link.value));
  const main = h(
    "main",
    "sheet wide",
    h("p", "tagline", s("tagline")),
    h("div", "tiles", starts),
    tiles.length > 0 && [h("h2", "", s("yours")), h("div", "tiles", tiles)],
    h("h2", "", s("received")),
    h(
      "div",
      "row link",
      fileButton(s("openZip"), ".zip", (name, bytes) => receive(name, bytes).catch(complain)),
      link,
      button(s("openLink"), () => openLink().catch(complain)),
    ),
    h("p", "aside", s(isSite ? "keptInBrowser" : "keptInFolder")),
  );
  return { element: h("div", "page", header(s("studio")), main) };
}

/** @param {string} [path] @param {string} [tab] @param {string} [file] @returns {Promise<Screen>} */
export async function studio(path, tab, file) {
  if (!hasStudio) throw new Error(s("noStudio"));
  document.title = `${s("studio")} · paiju`;
  if (!path) return home();
  const bench = new Workbench(await projectAt(path));
  await bench.show(tab, file);
  return bench;
}

/** @param {string} link @returns {Promise<Screen>} */
export async function openShared(link) {
  if (!hasStudio) throw new Error(s("noStudio"));
  await receive("shared.zip", zipInLink(link));
  return { element: h("div") };
}
