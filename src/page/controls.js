// The controls of a question: its verbs, cards that are not in the hand, words, amounts and rows to arrange.

/** @import {Card, Target, Word} from "./types.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Picker} from "./picker.js" */
import { amount } from "./amount.js";
import { face } from "./cards.js";
import { button, h } from "./dom.js";
import { layoutOf, showsCard, showsPlace } from "./layout.js";
import { samePile } from "./picker.js";
import { describe, tipped } from "./tips.js";
import { t } from "./words.js";

/** The most words that share a row with the verbs. */
const FEW = 6;

/** Cards that can be picked, and that neither the hand nor a laid-out zone shows. @param {Picker} picker @param {Cast} cast */
function tray(picker, cast) {
  const { question, first, picks } = picker;
  const owners = [{ seat: 0, zones: question.view.zones }, ...question.view.seats];
  const homes = owners.flatMap(({ seat, zones }) => zones.map((zone) => ({ seat, zone })));
  /** @param {number | null} seat @param {string} zone */
  const label = (seat, zone) =>
    [seat && seat !== question.seat && cast.name(question.view, seat), zone].filter(Boolean).join(" · ");
  let last = "";
  /** A run of cards from one place is labelled once. @param {string} place */
  const caption = (place) => (place === last ? "" : (last = place));
  const open = question.cards
    .filter(({ number }) => first.cards.includes(number) || picks.cards.includes(number))
    .flatMap((card) => {
      const home = homes.find(({ zone }) => zone.cards.some((other) => other.number === card.number));
      if (home?.seat === question.seat && home.zone.id === "hand") return [];
      if (home && showsCard(home.zone, cast, card.number)) return [];
      const purpose = picker.next.purposes?.[picks.cards.indexOf(card.number)];
      return h(
        "span",
        "laid",
        face(card, cast, picker.card(card.number)),
        purpose && h("b", "purpose", purpose.name),
        home &&
          cast.kind(card.id)?.family !== "hero" &&
          h("small", "", caption(label(home.seat, home.zone.name))),
      );
    });
  const blind = first.unseen.flatMap((pile) => {
    const home = homes.find(({ seat, zone }) => seat === (pile.seat ?? 0) && zone.id === pile.zone);
    if (home && showsPlace(home.zone, cast, pile)) return [];
    const count = picks.unseen.filter((other) => samePile(other, pile)).length;
    const name = label(pile.seat, cast.rules.zones[pile.zone]) + (pile.place ? ` #${pile.place}` : "");
    return Array.from({ length: count + 1 }, (_, nth) => picker.unseen(pile, nth)).flatMap(
      ({ lit, picked, pick }, nth) => {
        const attributes = {
          type: "button",
          onclick: pick,
          "aria-label": t("faceDown", name),
          "aria-pressed": String(picked),
          "data-key": `${pile.seat}-${pile.zone}-${pile.place ?? ""}-${nth}`,
        };
        const card = h("button", {
          class: `card back ${picked ? "picked" : "lit"}`,
          ...attributes,
        });
        return lit || picked || count === 0 ? h("span", "laid", card, h("small", "", name)) : [];
      },
    );
  });
  return open.length + blind.length > 0 && h("div", "tray", blind, open);
}

/** A place for each card that has a purpose of its own, and a way to change them round. @param {Picker} picker */
function purposes(picker) {
  const { question, picks, next } = picker;
  if (!next.purposes) return false;
  const places = next.purposes.map(({ name }, index) => {
    const card = question.cards.find(({ number }) => number === picks.cards[index]);
    return h("span", card ? "place filled" : "place", h("small", "", name), h("b", "", card?.label ?? "…"));
  });
  const turn = () => picker.draft({ cards: [...picker.picks.cards.slice(1), picker.picks.cards[0]] });
  const swap = button(t("swap"), () => picker.inTurn(turn), {
    class: "quiet",
    disabled: picks.cards.length < 2,
    "data-key": "swap",
  });
  return h("div", "row purposes", places, swap);
}

/** A button for each zone or card to aim at that cannot be clicked where it lies. @param {Picker} picker @param {Cast} cast */
function targets(picker, cast) {
  const { view, seat: asked } = picker.question;
  const owners = [{ seat: 0, zones: view.zones }, ...view.seats];
  /** @param {Target} target */
  const isInPlace = (target) =>
    owners.some(({ seat, zones }) =>
      zones.some((zone) =>
        typeof target === "number"
          ? zone.cards.some(({ number }) => number === target) &&
            (showsCard(zone, cast, target) || (seat === asked && zone.id === "hand"))
          : seat === (target.seat ?? 0) && zone.id === target.zone && layoutOf(zone, cast) !== null,
      ),
    );
  const rest = (picker.next.targets ?? []).filter(({ target }) => !isInPlace(target));
  return rest.map(({ target, name }) =>
    button(cast.personal(name), picker.target(target).pick, { class: "choice" }),
  );
}

/** A row for each group. A click sends a card to the next row, and arrows move it within its own. @param {Picker} picker @param {Cast} cast */
function arrangement(picker, cast) {
  const { picks, next, question } = picker;
  const rows = next.groups.map(({ id }) => picks.cards.filter((_, index) => picks.groups[index] === id));
  /** @param {number} row @param {number} place @param {number} toRow @param {number} toPlace */
  const move = (row, place, toRow, toPlace) => () => {
    const moved = rows.map((cards) => [...cards]);
    moved[toRow].splice(toPlace, 0, ...moved[row].splice(place, 1));
    picker.draft({
      cards: moved.flat(),
      groups: moved.flatMap((cards, index) => cards.map(() => next.groups[index].id)),
    });
  };
  const lines = rows.map((numbers, row) => {
    const below = (row + 1) % rows.length;
    const cards = numbers.map((number, place) => {
      const card = /** @type {Card} */ (question.cards.find((known) => known.number === number));
      const element = face(card, cast, {
        lit: true,
        picked: false,
        pick: move(row, place, below, rows[below].length),
      });
      element.setAttribute("aria-label", t("moveTo", card.label, next.groups[below].name));
      element.removeAttribute("aria-pressed");
      const earlier = button("‹", move(row, place, row, place - 1), {
        disabled: place === 0,
        "aria-label": t("earlier", card.label),
        "data-key": `earlier-${number}`,
      });
      const later = button("›", move(row, place, row, place + 1), {
        disabled: place === numbers.length - 1,
        "aria-label": t("later", card.label),
        "data-key": `later-${number}`,
      });
      return h("span", "laid", element, h("span", "nudge", earlier, later));
    });
    return h(
      "div",
      { class: "tray", role: "group", "aria-label": next.groups[row].name },
      h("b", "", next.groups[row].name),
      cards,
    );
  });
  return h("div", "arranging", lines, rows.length > 1 && h("small", "", t("arrange")));
}

/** The standing answers on offer. The one for this card is in sight, and the rest behind a button. @param {Picker} picker */
function standingAnswers(picker) {
  const offered = picker.question.remember ?? [];
  const shown = offered.filter(({ id }) => picker.showsMore || id === "rest");
  const more = () => {
    picker.showsMore = true;
    picker.changed();
  };
  return [
    ...shown.map(({ id, name }) =>
      button(name, () => picker.remember(id), { class: "quiet standing", "data-standing": id }),
    ),
    shown.length < offered.length && button(t("stopAsking"), more, { class: "quiet more" }),
  ];
}

/** @param {Picker} picker @param {Cast} cast @param {HTMLElement | false} timer */
export function controls(picker, cast, timer) {
  const { question, picks, next, hint } = picker;
  const number = amount(picker);
  /** @param {Word[]} words @param {"name" | "option"} key */
  const choices = (words, key) =>
    words.map(({ id, name }) => {
      const about = key === "name" ? cast.about(id) : [cast.skill(id) ?? []].flat();
      return tipped(
        button(name, () => picker.inTurn(() => picker.draft({ [key]: id }, picks.cards.length === 0)), {
          class: "choice",
        }),
        about,
      );
    });
  const verbs = question.verbs
    .filter((verb) => verb !== picker.usual || picker.open.filter((other) => !other.skill).length > 1)
    .map((verb) => {
      const style = [
        verb.id === "pass" ? (question.main ? "pass main" : "pass") : verb.skill ? "power" : "choice",
        verb.whole && hint?.picks.verb === verb.id && "hinted",
      ];
      const more = {
        class: style.filter(Boolean).join(" "),
        "data-verb": verb.id,
        "aria-pressed": !verb.whole && String(verb.id === picks.verb),
      };
      const element = button(verb.name, () => picker.choose(verb), more);
      if (verb.note) element.append(h("small", "note", verb.note));
      return tipped(element, verb.skill ? [cast.skill(verb.id) ?? []].flat() : []);
    });
  const canConfirm = next.complete || number?.send !== undefined || picker.hasUnjudged;
  const confirm = button(number?.verb ?? t("confirm"), number?.send ?? (() => picker.confirm()), {
    class: "primary confirm",
    disabled: !canConfirm,
    "data-key": "confirm",
  });
  const onlyWords =
    next.options.length + (number && !number.send ? 1 : 0) > 0 &&
    picker.first.cards.length === 0 &&
    !canConfirm;

  // The text of what was last picked, for a touch screen, which has no hover.
  const card = question.cards.find((card) => card.number === picks.cards.at(-1));
  const skills = question.verbs.filter(
    (verb) => verb.skill && (verb.id === picks.verb || (!question.main && verb.whole)),
  );
  const isArranged = next.groups.length > 0 || next.purposes;
  const kind = card && !isArranged && cast.kind(card.id)?.family !== "role" ? cast.about(card.id) : [];
  const about =
    skills.length > 0
      ? skills.flatMap((verb) => cast.skill(verb.id) ?? [])
      : kind.filter((entry) => entry.text);
  const said = hint ? t("hinted", hint.text) : isArranged ? "" : picker.text;
  const wanted =
    next.complete || picker.busy || hint
      ? null
      : next.cards.length + next.unseen.length > 0
        ? "pickCard"
        : next.seats.length > 0
          ? "pickSeat"
          : null;
  const words = [
    ...(next.names.length > 1 || !next.complete ? choices(next.names, "name") : []),
    ...choices(next.options, "option"),
    ...targets(picker, cast),
  ];
  return h(
    "div",
    {
      class: "question",
      role: "group",
      "aria-label": question.prompt,
      "aria-busy": String(picker.busy),
      "data-question": question.question,
    },
    next.groups.length > 0 ? arrangement(picker, cast) : tray(picker, cast),
    h(
      "p",
      "prompt",
      cast.personal(question.prompt),
      timer,
      wanted && !question.main && !said && h("small", "draft", t(wanted)),
      said &&
        h(
          "span",
          "draft",
          cast
            .personal(said)
            .replace("->", "→")
            .replace(/:(\d+)/g, " ×$1"),
        ),
    ),
    purposes(picker),
    about.length > 0 && h("div", "about", about.map(describe)),
    words.length > FEW && h("div", "row words", words),
    number?.above,
    h(
      "div",
      "row",
      number?.controls,
      words.length <= FEW && words,
      picks.verb && !onlyWords && confirm,
      verbs,
      picker.text &&
        button(t("clear"), () => picker.inTurn(() => picker.restart()), { class: "quiet clear" }),
      standingAnswers(picker),
      picker.thinking
        ? button(t("thinking"), () => picker.cancelHint(), {
            class: "quiet hint thinking",
            "data-key": "hint",
          })
        : button(t("hint"), () => picker.inTurn(() => picker.askHint()), {
            class: "quiet hint",
            "data-key": "hint",
          }),
    ),
  );
}
