// The project's files, as text. What has not been saved is kept in the browser.

/** @import {Mistake} from "./types.js" */
/** @import {Workbench} from "./workbench.js" */

import { button, complain, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { fileButton } from "../transfer.js";
import { askName, askWhich, mistakeList } from "./controls.js";
import { Editor } from "./editor.js";
import { engine } from "./project.js";
import { s } from "./words.js";

/** By path, with the version of the file that each began from. @returns {Record<string, {text: string, version: string | null}>} */
export const drafts = () => JSON.parse(recall("drafts") ?? "{}");

/** @param {string} path @param {{text: string, version: string | null} | undefined} draft */
const keepDraft = (path, draft) => remember("drafts", JSON.stringify({ ...drafts(), [path]: draft }));

export class Files {
  #list = h("nav", { class: "files", "aria-label": s("files") });
  #bar = h("div", "row file-bar");
  #pane = h("div", "pane");
  #mistakes = h("div", { class: "found", role: "status" });
  element = h("div", "with-files", this.#list, h("div", "editing", this.#bar, this.#pane, this.#mistakes));
  /** @type {{path: string, saved: string | null, version: string | null, editor: Editor | null, isBuiltIn: boolean} | null} */
  #open = null;
  #checking = false;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.project = bench.project;
  }

  /** @param {string} path @param {[number, number]} [place] */
  async open(path, place, isBuiltIn = false) {
    const file = await engine("read", { path, is_built_in: isBuiltIn });
    const draft = isBuiltIn ? undefined : drafts()[path];
    const on = {
      changed: () => this.#changed(),
      save: () => void this.#save().catch(complain),
      follow: (/** @type {any} */ found) =>
        void this.open(found.file, [found.line, found.column], found.is_built_in).catch(complain),
    };
    const text = draft?.text ?? file.text;
    const editor = text === null ? null : new Editor(path, text, isBuiltIn ? null : on);
    this.#open = { path, saved: file.text, version: draft ? draft.version : file.version, editor, isBuiltIn };
    if (!isBuiltIn) this.bench.showsFile(path);
    fill(this.#pane, editor?.element ?? h("p", "aside", s("notText")));
    this.#drawFrame();
    if (place) editor?.goTo(...place);
    this.#check();
  }

  /** The path of a file of this name among the project's. @param {string} name */
  #pathFor(name) {
    const { path, files } = this.project.listed;
    return path === "." || files.includes(path) ? name : `${path}/${name}`;
  }

  /** A project that cannot be read still has its files listed, and the check says what is wrong with it. */
  #relist() {
    return this.project.refresh().catch(() => {});
  }

  #drawFrame() {
    const [open, { files }] = [this.#open, this.project.listed];
    const unsaved = drafts();
    const each = files.map((path) =>
      button(
        path.slice(this.#pathFor("").length) + (unsaved[path] ? " •" : ""),
        () => this.open(path).catch(complain),
        { "aria-current": path === open?.path && "true", "data-key": path },
      ),
    );
    const add = async (
      /** @type {string} */ type,
      /** @type {string} */ name,
      /** @type {object} */ contents,
    ) => {
      const path = this.#pathFor(name);
      const { saved, version } = await engine(type, { path, ...contents });
      const show = async () => {
        await this.#relist();
        await this.open(path).catch(complain);
      };
      if (saved) return show();
      if (type === "save") throw new Error(s("fileExists", name));
      askWhich(s("overwrite"), s("fileExists", name), [
        s("overwrite"),
        () => engine(type, { path, ...contents, version }).then(show, complain),
      ]);
    };
    fill(
      this.#list,
      each,
      button(
        `+ ${s("newFile")}`,
        () => askName(s("newFile"), (name) => add("save", name, { text: "" }), "more.rhai"),
        { class: "quiet" },
      ),
      fileButton(`+ ${s("addFile")}`, "", (name, bytes) => add("upload", name, { bytes }).catch(complain)),
    );
    if (!open) return;
    const isChanged = unsaved[open.path] !== undefined;
    const discard = () => askWhich(s("discard"), s("discardIt"), [s("discard"), () => this.#dropDraft()]);
    const remove = () =>
      askWhich(s("removeFile"), s("removeIt", open.path), [
        s("remove"),
        () => this.#remove().catch(complain),
      ]);
    fill(
      this.#bar,
      h("b", "", open.path),
      open.isBuiltIn
        ? h("small", "", s("builtIn"))
        : [
            button(s("save"), () => this.#save().catch(complain), { class: "primary", disabled: !isChanged }),
            isChanged && button(s("discard"), discard, { class: "quiet" }),
            button(s("removeFile"), remove, { class: "quiet" }),
            h("small", "", s("editorKeys")),
          ],
    );
  }

  #changed() {
    const open = this.#open;
    if (!open?.editor) return;
    const text = open.editor.box.value;
    keepDraft(open.path, text === open.saved ? undefined : { text, version: open.version });
    this.#drawFrame();
    this.#check();
  }

  /** One check runs at a time, and is run again if there has been typing meanwhile. */
  async #check() {
    if (this.#checking) return;
    const [open, kept] = [this.#open, recall("drafts")];
    const own = Object.entries(drafts()).filter(([path]) => this.project.listed.files.includes(path));
    this.#checking = true;
    /** @type {Mistake[] | undefined} */
    const found = await engine("check", {
      project: this.project.path,
      unsaved: Object.fromEntries(own.map(([path, { text }]) => [path, text])),
    }).catch(complain);
    this.#checking = false;
    if (kept !== recall("drafts") || open !== this.#open) return void this.#check();
    if (!found) return;
    fill(
      this.#mistakes,
      found.length > 0
        ? mistakeList(found, (mistake) => this.bench.goTo(mistake))
        : h("p", "sound", s("noMistakes")),
    );
    if (open?.editor && found.length + open.editor.mistakes.length > 0)
      Object.assign(open.editor, { mistakes: found }).draw();
  }

  /** @param {string | null} [version] The one to write over, if that is not the one that was opened. @returns {Promise<void>} */
  async #save(version) {
    const open = this.#open;
    if (!open?.editor) return;
    const text = open.editor.box.value;
    const reply = await engine("save", {
      path: open.path,
      text,
      version: version === undefined ? open.version : version,
    });
    if (!reply.saved) {
      return askWhich(
        s("changedOnDisk"),
        s("whichToKeep", open.path),
        [s("keepMine"), () => this.#save(reply.version).catch(complain)],
        [s("takeTheirs"), () => this.#dropDraft()],
      );
    }
    [open.saved, open.version] = [text, reply.version];
    keepDraft(open.path, undefined);
    this.#changed();
  }

  #dropDraft() {
    if (!this.#open) return;
    keepDraft(this.#open.path, undefined);
    this.open(this.#open.path).catch(complain);
  }

  async #remove() {
    if (!this.#open) return;
    const { path, version } = this.#open;
    if (!(await engine("remove", { path, version })).saved) throw new Error(s("whichToKeep", path));
    keepDraft(path, undefined);
    await this.#relist();
    const next = this.project.listed.files.find((other) => other !== path);
    if (next) await this.open(next);
    else location.hash = "#/studio";
  }
}
