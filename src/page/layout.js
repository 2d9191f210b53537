// Zones that `[look]` lays out on the table, as rows, fans, columns and stacks. Their cards are clicked where they lie.

/** @import {Card, Pile, Zone} from "./types.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Picker} from "./picker.js" */

import { back, face, spread } from "./cards.js";
import { h } from "./dom.js";
import { samePile } from "./picker.js";
import { t } from "./words.js";

/** How a zone is laid out, if it is. Clues need a card to be written on. @param {Zone} zone @param {Cast} cast */
export const layoutOf = (zone, cast) => cast.look(zone.id, "layout") ?? (zone.clues ? "row" : null);

/** The attributes of a zone's element. @param {Zone} zone @param {number} seat 0 for the table. @param {string} style */
export const pileAttributes = (zone, seat, style) => ({
  class: `pile ${style}`,
  "data-pile": `${seat}:${zone.id}`,
  role: "group",
  "aria-label": `${zone.name}: ${zone.count}`,
});

/** What lies at each place: a card, or `null` for one that is face down. @param {Zone} zone */
function slots({ count, cards, places }) {
  const hidden = count - cards.length;
  return Array.from(
    { length: count },
    (_, index) => cards[places ? places.indexOf(index + 1) : index - hidden] ?? null,
  );
}

/** Whether a card can be clicked where it lies. @param {Zone} zone @param {Cast} cast @param {number} number */
export function showsCard(zone, cast, number) {
  const layout = layoutOf(zone, cast);
  return layout === "stack" ? slots(zone).at(-1)?.number === number : layout !== null;
}

/** Likewise, for a card that is picked blind. @param {Zone} zone @param {Cast} cast @param {Pile} pile */
export function showsPlace(zone, cast, pile) {
  return pile.place !== undefined && ![null, "stack"].includes(layoutOf(zone, cast));
}

/** @param {Zone} zone @param {Pile & {place: number}} pile @param {Picker | null} picker */
function faceDown(zone, pile, picker) {
  const notes = zone.clues?.find(({ place }) => place === pile.place)?.notes ?? [];
  const label = [t("faceDown", `${zone.name} #${pile.place}`), ...notes].join(", ");
  const written = h(
    "span",
    "clues",
    notes.map((note) => h("span", "", note)),
  );
  if (!picker?.first.unseen.some((other) => samePile(other, pile))) {
    return notes.length > 0
      ? h("span", { class: "card back", role: "img", "aria-label": label }, written)
      : back();
  }
  const { lit, picked, pick } = picker.unseen(pile, 0);
  const attributes = {
    class: `card back ${picked ? "picked" : lit ? "lit" : ""}`,
    type: "button",
    disabled: !lit && !picked,
    onclick: pick,
    "aria-label": label,
    "aria-pressed": String(picked),
    "data-key": `${pile.seat}-${pile.zone}-${pile.place}`,
  };
  return h("button", attributes, written);
}

/** @param {Zone} zone @param {number} seat 0 for the table. @param {Cast} cast @param {Picker | null} picker */
export function laidOut(zone, seat, cast, picker) {
  const layout = layoutOf(zone, cast) ?? "row";
  const whole = { zone: zone.id, seat: seat || null };
  /** @param {Card | null} card @param {number} index */
  const draw = (card, index) => {
    if (!card) return faceDown(zone, { ...whole, place: index + 1 }, picker);
    const pickable = picker?.card(card.number);
    return face(card, cast, pickable?.lit || pickable?.picked ? pickable : undefined);
  };
  const all = slots(zone);
  const first = layout === "stack" ? Math.max(0, all.length - 1) : 0;
  const cards = all.slice(first).map((card, index) => draw(card, first + index));
  if (cards.length === 0) cards.push(h("span", "card empty"));
  const aim = picker?.target(whole);
  return h(
    "div",
    pileAttributes(zone, seat, `laid-out as-${layout} ${cast.look(zone.id, "size") ?? "large"}`),
    h("small", "", zone.name, layout === "stack" && zone.count > 1 && ` (${zone.count})`),
    layout === "column" ? h("div", "down", cards) : spread(cards, layout === "row" ? 10 : 26),
    (aim?.lit || aim?.picked) &&
      h("button", {
        class: `target ${aim.lit ? "lit" : ""}`,
        type: "button",
        onclick: aim.pick,
        "aria-label": t("choose", zone.name),
        "aria-pressed": String(aim.picked),
        "data-key": `zone-${seat}-${zone.id}`,
      }),
  );
}
