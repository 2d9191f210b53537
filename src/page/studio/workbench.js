// One project, with a tab for each thing that can be done with it.

/** @import {Mistake} from "./types.js" */
/** @import {Project} from "./project.js" */

import { button, complain, fill, h } from "../dom.js";
import { header } from "../header.js";
import { Files, drafts } from "./files.js";
import { heroForms } from "./hero-form.js";
import { modForm } from "./mod-form.js";
import { balance, tests } from "./reports.js";
import { share } from "./share.js";
import { trial } from "./trial.js";
import { s } from "./words.js";

/** @typedef {{element: HTMLElement, draw?: () => void, changed?: () => void, leave?: () => void}} Tab */

/** @type {Record<string, (bench: Workbench) => Tab | Promise<Tab>>} */
const TABS = {
  heroes: heroForms,
  rules: modForm,
  files: (bench) => new Files(bench),
  trial,
  tests,
  balance,
  share,
};

/** @param {(string | undefined)[]} parts */
export const addressOf = (...parts) => `#/${parts.map((part) => encodeURIComponent(part ?? "")).join("/")}`;

export class Workbench {
  #tabs = h("nav", "row tabs");
  #body = h("main", "bench");
  #saving = h("small", { class: "saving", role: "status" });
  /** @type {Tab | null} */
  #tab = null;
  #showings = 0;
  /** The hero that is being worked on. @type {string | undefined} */
  hero;
  #reshaped = () => this.#tab?.draw?.();
  #beforeUnload = (/** @type {Event} */ event) => this.project.isSaved || event.preventDefault();

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
    const title = h(
      "span",
      "",
      h("a", { href: "#/studio" }, s("studio")),
      ` / ${project.listed.name}`,
      this.#saving,
    );
    const play = button(s("play"), () => this.#play().catch(complain), { class: "quiet" });
    this.element = h("div", "page studio", header(title, play), this.#tabs, this.#body);
    project.changed = () => {
      fill(this.#saving, s(project.isSaved ? "saved" : "saving"));
      this.#tab?.changed?.();
    };
    document.addEventListener("reshaped", this.#reshaped);
    addEventListener("beforeunload", this.#beforeUnload);
  }

  leave = () => {
    // A tab that is still loading must not open, or change the address.
    this.#showings++;
    this.#tab?.leave?.();
    this.project.flush();
    document.removeEventListener("reshaped", this.#reshaped);
    removeEventListener("beforeunload", this.#beforeUnload);
  };

  async #play() {
    await this.project.refresh();
    const { table, mistakes } = this.project.menus;
    const first = mistakes.find(({ severity }) => severity === "error");
    if (first) this.goTo(first);
    else location.hash = addressOf("new", table?.game, table?.packs[0], this.hero);
  }

  /** @param {string} path */
  showsFile(path) {
    history.replaceState(null, "", addressOf("studio", this.project.path, "files", path));
  }

  /** @param {Mistake} mistake */
  goTo({ file, line, column }) {
    this.show("files", file ?? undefined, [line ?? 1, column ?? 1]);
  }

  /** @param {string} [wanted] @param {string} [file] @param {[number, number]} [place] */
  async show(wanted, file, place) {
    const [{ project }, showing] = [this, ++this.#showings];
    this.#tab?.leave?.();
    this.#tab = null;
    fill(this.#body);
    // Where the files cannot even be gathered, only their text can be worked on.
    const isReadable = await project.refresh().then(
      () => true,
      () => false,
    );
    if (showing !== this.#showings) return;
    const heroes = isReadable ? project.entries("hero") : [];
    const names = Object.keys(TABS).filter((name) =>
      isReadable ? name !== "heroes" || project.menus.heroes.length > 0 : name === "files",
    );
    const name =
      names.find((name) => name === wanted) ??
      (heroes.length > 0 ? "heroes" : !isReadable || project.listed.is_game ? "files" : "rules");
    this.hero = (heroes.find(({ id }) => id === this.hero) ?? heroes[0])?.id;
    const each = names.map((own) =>
      button(s(/** @type {"files"} */ (own)), () => this.show(own), {
        "aria-current": own === name && "page",
        "data-tab": own,
      }),
    );
    const unsaved = name !== "files" && project.listed.files.some((path) => drafts()[path]);
    fill(this.#tabs, each, unsaved && h("small", "fault", s("unsavedText")));
    history.replaceState(null, "", addressOf("studio", project.path, name));
    try {
      const tab = await TABS[name](this);
      if (showing !== this.#showings) return tab.leave?.();
      fill(this.#body, (this.#tab = tab).element);
      const { files } = project.listed;
      const path =
        file ??
        files.find((path) => drafts()[path]) ??
        files.find((path) => /(?<!\.test)\.toml$/.test(path)) ??
        files[0];
      if (tab instanceof Files) await tab.open(path, place, !files.includes(path)).catch(complain);
    } catch (error) {
      if (showing !== this.#showings) return;
      fill(this.#body, h("pre", "form alone fault", /** @type {Error} */ (error).message));
    }
  }
}
