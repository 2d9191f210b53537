// A room before its game starts: who sits where, and the link for friends.

/** @import {Room} from "./types.js" */
import { button, fill, h, toast } from "./dom.js";
import { showHowToPlay } from "./how-to-play.js";
import { nameField } from "./new-table.js";
import { copyFrom } from "./transfer.js";
import { letter, named, t } from "./words.js";

/** @param {(message: object) => void} send @param {import("./cast.js").Cast} cast */
export function seating(send, cast) {
  const [name, seats] = [nameField(), h("ol", "sitters")];
  const [rules, talk] = [h("div", "row chosen"), h("div")];
  const link = h("input", { readonly: true, value: location.href, "aria-label": t("link") });
  const copy = async () => {
    await copyFrom(link);
    toast(t("copied"));
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const element = h(
    "main",
    "sheet",
    h("p", "tagline", t("invite")),
    h("div", "row link", link, button(t("copy"), copy)),
    isLocal && h("p", "aside", t("onlyHere")),
    rules,
    name.element,
    seats,
    talk,
  );

  /** @param {Room} room */
  function show(room) {
    name.element.hidden = room.you !== null;
    const how = button(t("howToPlay"), () => showHowToPlay(cast.rules, room.chosen), { class: "quiet" });
    fill(
      rules,
      room.chosen.length > 0
        ? room.chosen.map((choice) => h("span", "", choice))
        : h("span", "", t("usualRules")),
      how,
    );
    const rows = room.seats.map((sitter, index) => {
      const seat = index + 1;
      const who = sitter.free ? t("free") : sitter.bot ? named(sitter.name) : sitter.name;
      const sit = () => send({ type: "sit", seat, name: name.input.value });
      const team = cast.rules.teams?.find(({ seats }) => seats.includes(seat));
      return h(
        "li",
        sitter.free ? "free" : "",
        h("span", "letter", letter(seat)),
        h("b", "", who, seat === room.you && ` (${t("you")})`),
        team && cast.dress(h("span", "role", team.name), team.id),
        sitter.free &&
          room.you === null &&
          button(t("sit"), sit, { class: "primary", "data-key": `sit-${seat}` }),
        seat === room.you && button(t("standUp"), () => send({ type: "stand" }), { class: "stand" }),
        sitter.free &&
          room.host &&
          button(t("giveBot"), () => send({ type: "bot", seat, kind: "rule" }), {
            "data-key": `bot-${seat}`,
          }),
      );
    });
    fill(seats, rows);
  }
  return { element, show, talk };
}
