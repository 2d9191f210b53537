// Drawing one seat, a zone, and variables.

/** @import {Seat, Variable, View, Zone} from "./types.js" */
/** @import {Cast} from "./cast.js" */
import { back, chip, face, initial, spread } from "./cards.js";
import { shownHeroes } from "./cast.js";
import { h, icon } from "./dom.js";
import { emblem } from "./emblems.js";
import { layoutOf, pileAttributes } from "./layout.js";
import { describe, tipped } from "./tips.js";
import { letter, named, t } from "./words.js";

/** @param {Variable} variable @param {Cast} cast */
export function variable({ id, name, text, number, out_of: most }, cast) {
  if (number === null || most === null) {
    return h(
      "span",
      { class: text ? "var" : "var flag", "data-var": id },
      h("span", "", name),
      text && h("b", "", cast.personal(text)),
    );
  }
  const level = number <= 1 ? "low" : number * 2 <= most ? "half" : "";
  const pips =
    most <= 6 && number >= 0
      ? Array.from({ length: most }, (_, pip) => h("i", pip < number ? "full" : "", icon("heart")))
      : [h("i", "full", icon("heart")), `${number}/${most}`];
  return h("span", { class: `gauge ${level}`, role: "img", "aria-label": `${name} ${number}/${most}` }, pips);
}

/**
 * A pile: the cards that are known, and backs for the rest.
 * @param {Zone} zone @param {number} seat 0 for the table. @param {Cast} cast @param {string} usual Its size.
 * @param {(card: number) => string | undefined} [caption]
 */
export function pile(zone, seat, cast, usual, caption) {
  const size = cast.look(zone.id, "size") ?? usual;
  const hidden = zone.count - zone.cards.length;
  const attributes = pileAttributes(zone, seat, size);
  if (size === "tokens" && hidden === 0) {
    const tokens = zone.cards.map((card) => {
      const token = h(
        "span",
        { class: "token", role: "img", "aria-label": cast.spoken(card), "data-card": card.number },
        h("i", "", initial(card.name || card.rank)),
        h("span", "", card.name || card.label),
      );
      return tipped(token, cast.about(card.id));
    });
    return cast.dress(h("div", attributes, tokens), zone.id);
  }
  if (size === "names" || size === "tokens") {
    const count = hidden > 0 && h("span", "var", zone.name, h("b", "", hidden));
    return h(
      "div",
      attributes,
      h("small", "", zone.cards.length > 0 && zone.name),
      zone.cards.map((card) => chip(card, cast)),
      count,
    );
  }
  const faces = zone.cards.map((card) =>
    h("span", "laid", face(card, cast), h("small", "", caption?.(card.number))),
  );
  const stack =
    hidden > 0 &&
    h("span", "laid stack", back(), (hidden > 1 || size === "small") && h("b", "count", hidden));
  const cards = [...(stack ? [stack] : []), ...faces];
  return h(
    "div",
    attributes,
    h("small", "", zone.name),
    spread(cards.length > 0 ? cards : [h("span", "card empty")], 14),
  );
}

/** A zone with a fixed place for each group of cards, filled or not. @param {Zone} zone @param {number} seat @param {Cast} cast */
function slotted(zone, seat, cast) {
  const slots = cast.slots(zone.id);
  const rest = zone.cards.filter((card) => !slots.some((slot) => slot.cards.includes(card.id)));
  const places = slots.flatMap(({ name, cards: ids }) => {
    const cards = zone.cards.filter((card) => ids.includes(card.id));
    return cards.length > 0 ? cards.map((card) => chip(card, cast)) : h("span", "vacant", name);
  });
  return h(
    "div",
    pileAttributes(zone, seat, "slots"),
    places,
    rest.map((card) => chip(card, cast)),
  );
}

/** The zones on a seat's panel: those with slots, and then the rest. @param {Seat} seat @param {Cast} cast @param {boolean} own */
function piles(seat, cast, own) {
  const fixed = Object.entries(cast.rules.zones).filter(
    ([id]) => cast.slots(id).length > 0 && seat.alive && seat.vars.length > 0,
  );
  const withSlots = fixed.map(
    ([id, name]) => seat.zones.find((zone) => zone.id === id) ?? { id, name, count: 0, cards: [] },
  );
  const rest = seat.zones.filter((zone) => !layoutOf(zone, cast) && !withSlots.includes(zone));
  const drawn = rest.flatMap((zone) => {
    if (zone.id === "hand" && (own || zone.cards.length === 0)) return [];
    const shown = zone.id === "hand" ? { ...zone, count: zone.cards.length } : zone;
    const isFew = shown.cards.every((card) => !card.name) && shown.cards.length > 0 && shown.count <= 6;
    const element = pile(shown, seat.seat, cast, isFew ? "small" : "names");
    element.classList.toggle("known", zone.id === "hand");
    return element;
  });
  return [...withSlots.map((zone) => slotted(zone, seat.seat, cast)), ...drawn];
}

/** A plate for each hero of a seat that has several, or that can hide them. @param {Seat} seat @param {Cast} cast */
function plates({ heroes }, cast) {
  const each = heroes?.map(({ card, hidden }) => {
    if (!card) return h("span", "plate concealed", t("hiddenHero"));
    const label = hidden ? t("stillHidden", card.name) : card.name;
    const plate = h(
      "span",
      { class: hidden ? "plate concealed" : "plate", role: "img", "aria-label": label, "data-hero": card.id },
      card.name,
    );
    return tipped(cast.dress(plate, card.id), cast.about(card.id));
  });
  return h("div", "plates", each);
}

/**
 * @typedef {object} Marks
 * @property {boolean} own Its hand is drawn elsewhere.
 * @property {boolean} partner It is in the viewer's team, and there are others that are not.
 * @property {boolean} acting
 * @property {{lit: boolean, count: number, order: number, pick: () => void}} [target]
 * @property {(HTMLElement | false)[]} tools
 * @property {() => void} [open] Shows the seat in full.
 * @property {boolean} [explains] It is shown in full, with the texts of its skills and cards.
 */

/** @param {Seat} seat @param {View} view @param {Cast} cast @param {Marks} marks */
export function seatPanel(seat, view, cast, { own, partner, acting, target, tools, open, explains }) {
  const [name, sitter] = [cast.name(view, seat.seat), cast.sitters[seat.seat - 1]];
  const hand = seat.zones.find((zone) => zone.id === "hand");
  const away = sitter && !sitter.bot && sitter.online === false;
  const shown = shownHeroes(seat);
  const below = [
    seat.hero && !seat.heroes && (!sitter?.bot || sitter.playing_for) && cast.player(seat.seat),
    sitter?.playing_for && t("botPlays"),
    !seat.hero && sitter?.bot && sitter.name !== "rule" && named(sitter.name),
    partner && t("partner"),
    away && t("away"),
    !seat.alive && t("out"),
  ];
  const portrait = h(
    "span",
    { class: "avatar", "aria-hidden": "true" },
    shown.length > 0
      ? emblem(shown[0].id)
      : h("i", "", !sitter?.bot || sitter.playing_for ? initial(name) : letter(seat.seat)),
  );
  const title = seat.heroes ? cast.player(seat.seat) : name;
  const who = h("span", "who", h("b", "", title), h("small", "", below.filter(Boolean).join(" · ")));
  const held =
    hand &&
    !own &&
    hand.count > hand.cards.length &&
    h(
      "span",
      {
        class: "held",
        "data-pile": `${seat.seat}:hand`,
        role: "img",
        "aria-label": `${hand.name}: ${hand.count}`,
      },
      hand.count,
    );
  const role =
    seat.role &&
    tipped(cast.dress(h("span", "role", seat.role.name), seat.role.id), cast.about(seat.role.id));
  const skills = seat.skills.map(({ id, name, text, hidden }) => {
    const usual = cast.skill(id);
    const entry = text ? { name, text, facts: usual?.facts ?? [] } : usual;
    if (explains && entry) return describe(entry);
    return tipped(h("span", hidden ? "skill concealed" : "skill", name), entry ? [entry] : []);
  });
  const gauges = seat.vars.filter((each) => each.out_of !== null);
  const vars = h(
    "div",
    "vars",
    seat.vars.filter((each) => !gauges.includes(each)).map((each) => variable(each, cast)),
  );
  const states = [
    seat.alive || "gone",
    view.turn === seat.seat && "turn",
    acting && "acting",
    ...seat.vars.map(({ id, number }) => number !== 0 && (cast.look(id, "state") ?? false)),
    view.winners?.includes(seat.seat) && "winner",
    target?.count && "picked",
  ];
  const aim =
    target &&
    (target.lit || target.count > 0) &&
    h(
      "button",
      {
        class: `target ${target.lit ? "lit" : ""}`,
        type: "button",
        onclick: target.pick,
        "aria-label": t("choose", name),
        "aria-pressed": String(target.count > 0),
        "data-key": `seat-${seat.seat}`,
      },
      target.count > 0 && h("b", "", target.count > 1 ? `×${target.count}` : target.order),
    );
  const element = h(
    "section",
    {
      class: `seat ${states.filter((state) => typeof state === "string").join(" ")}`,
      "data-seat": seat.seat,
      "aria-label": name,
      "aria-current": acting && "true",
    },
    open
      ? tipped(
          h(
            "button",
            { class: "head", type: "button", onclick: open, "data-key": `head-${seat.seat}` },
            portrait,
            who,
          ),
          shown.flatMap(({ id }) => cast.about(id)),
        )
      : h("div", "head", portrait, who),
    plates(seat, cast),
    h(
      "div",
      "vitals",
      seat.alive && gauges.map((each) => variable(each, cast)),
      seat.team &&
        view.joint_score === undefined &&
        cast.dress(h("span", "role team", seat.team.name), seat.team.id),
      role,
      tools,
      gauges.length === 0 && vars,
      held,
    ),
    gauges.length > 0 && seat.alive && vars,
    seat.alive && h("div", "skills", skills),
    piles(seat, cast, own),
    aim,
  );
  element.style.setProperty("--seat-color", `hsl(${(seat.seat * 67 + 130) % 360} 32% 40%)`);
  if (seat.heroes) element.style.setProperty("--seat-color", "#4a5558");
  const wearer = seat.heroes ? (seat.team ?? seat.role ?? shown[0]) : (seat.hero ?? seat.team);
  return wearer ? cast.dress(element, wearer.id) : element;
}
