// Giving a project to someone else, as a zip or as a link.

/** @import {Workbench} from "./workbench.js" */

import { isSite } from "../api.js";
import { button, h, toast } from "../dom.js";
import { copyFrom, download, fromBase64 } from "../transfer.js";
import { t } from "../words.js";
import { engine } from "./project.js";
import { s } from "./words.js";

/** Chat programs cut longer ones short. */
const LONGEST_LINK = 8000;

/** The zip in a link, or in what follows its `#/open/`, in base64. @param {string} link */
export function zipInLink(link) {
  const text = (link.trim().split("#/open/").at(-1) ?? "").replaceAll("-", "+").replaceAll("_", "/");
  if (!/^UEs[\w+/]+$/.test(text) || text.length % 4 === 1) throw new Error(s("badLink"));
  return text.padEnd(4 * Math.ceil(text.length / 4), "=");
}

/** @param {Workbench} bench */
export async function share({ project }) {
  /** @type {{name: string, bytes: string}} */
  const { name, bytes } = await engine("share", { project: project.path });
  const address = `${location.origin}${location.pathname}#/open/${bytes.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  const link = h("input", { readonly: true, value: address, "aria-label": s("link") });
  const copy = () => copyFrom(link).then(() => toast(t("copied")));
  const asLink = [
    h("div", "row link", link, button(t("copy"), copy)),
    h("p", "aside", s(isSite ? "aboutLink" : "aboutOwnLink")),
  ];
  const element = h(
    "div",
    "form alone",
    h(
      "fieldset",
      "",
      h("legend", "", s("asZip")),
      button(s("download", name), () => download(name, fromBase64(bytes)), { class: "primary" }),
      h("p", "aside", s("aboutZip")),
    ),
    h(
      "fieldset",
      "",
      h("legend", "", s("link")),
      address.length <= LONGEST_LINK ? asLink : h("p", "aside", s("tooLongForLink")),
    ),
  );
  return { element };
}
