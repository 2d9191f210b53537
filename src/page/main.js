// Shows the screen that the address names.

/** @import {Screen} from "./types.js" */
import { all, fill, h } from "./dom.js";
import { header } from "./header.js";
import { lobby } from "./lobby.js";
import { newTable } from "./new-table.js";
import { replay } from "./replay.js";
import { room } from "./room.js";
import { openShared, studio } from "./studio/studio.js";
import { watchTips } from "./tips.js";
import { lang } from "./words.js";

/** @type {Map<string, (...parts: string[]) => Screen | Promise<Screen>>} */
const SCREENS = new Map(Object.entries({ new: newTable, room, replay, studio, open: openShared }));

/** @type {Screen | undefined} */
let shown;
let visits = 0;

async function route() {
  const visit = ++visits;
  const [, name, ...parts] = location.hash.split("/");
  shown?.leave?.();
  shown = undefined;
  all(document, "dialog").forEach((open) => open.remove());
  /** @type {Screen} */
  let screen;
  try {
    screen = await (SCREENS.get(name) ?? lobby)(...parts.map(decodeURIComponent));
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    screen = { element: h("div", "page", header(""), h("main", "sheet", h("pre", "fault", reason))) };
  }
  if (visit !== visits) return screen.leave?.();
  shown = screen;
  fill(all(document, "#app")[0], screen.element);
  scrollTo(0, 0);
}

document.documentElement.lang = lang === "zh" ? "zh-Hans" : "en";
addEventListener("hashchange", route);
watchTips();
route();
