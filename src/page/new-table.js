// Choosing the seats, packs and options of a table.

/** @import {Choices, Screen} from "./types.js" */
import { ask, isSite } from "./api.js";
import { fill, h, select } from "./dom.js";
import { header } from "./header.js";
import { hold, recall, remember } from "./memory.js";
import { letter, named, t } from "./words.js";

/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => h("label", "field", h("span", "", label), control);

/** @param {number[]} choices */
const durations = (choices) =>
  choices.map((time) => ({ id: String(time), name: time ? t("seconds", time) : t("off") }));

/** The box for a person's name, which is remembered. */
export function nameField() {
  const value = recall("name") ?? t("guest");
  const oninput = () => remember("name", input.value);
  const input = h("input", {
    name: "name",
    value,
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    oninput,
  });
  return { element: field(t("yourName"), input), input };
}

/** @param {Choices["options"][0]} option @param {Record<string, string>} chosen */
function optionField({ id, name, value: usual, choices }, chosen) {
  const value = chosen[id] ?? String(usual);
  if (choices.length > 0)
    return field(
      name,
      select(choices, value, (word) => (chosen[id] = word), { name: id }),
    );
  const type = { boolean: "checkbox", number: "number" }[/** @type {string} */ (typeof usual)] ?? "text";
  const onchange = () => (chosen[id] = type === "checkbox" ? String(input.checked) : input.value);
  const input = h("input", {
    type,
    name: id,
    value,
    checked: value === "true",
    step: "any",
    onchange,
  });
  return field(name, input);
}

/** @param {string} id @param {string} [pack] One to start with. @param {string} [hero] Likewise. @returns {Promise<Screen>} */
export async function newTable(id, pack, hero) {
  const path = `games/${encodeURIComponent(id)}`;
  /** @type {Choices} */
  let game = await ask(path, pack ? { packs: pack } : {});
  const plan = {
    game: id,
    packs: game.packs.filter((pack) => pack.chosen).map((pack) => pack.id),
    options: /** @type {Record<string, string>} */ ({}),
    heroes: hero ? [hero] : game.seated_heroes,
    seats: /** @type {string[]} */ ([]),
    timer: 0,
    late: "pass",
    window: 0,
  };
  const [seats, packs, options] = [h("fieldset"), h("fieldset"), h("div")];
  const [name, fault] = [nameField(), h("pre", { class: "fault", role: "alert" })];
  /** @param {Error} error */
  const complain = (error) => fill(fault, error.message);

  /** @param {number} count */
  function resize(count) {
    plan.seats = Array.from({ length: count }, (_, index) => plan.seats[index] ?? game.bots[0]);
    if (!plan.seats.includes("host")) plan.seats[Math.min(game.seat, count) - 1] = "host";
    drawSeats();
  }

  /** @param {number} index @param {string} kind */
  function seat(index, kind) {
    if (kind === "host") plan.seats[plan.seats.indexOf("host")] = plan.seats[index];
    plan.seats[index] = kind;
    resize(plan.seats.length);
  }

  function drawSeats() {
    const { least, most } = game.players;
    const counts = Array.from({ length: most - least + 1 }, (_, more) => String(least + more));
    const sizes = counts.map((count) => ({ id: count, name: count }));
    const kinds = ["host", ...(isSite ? [] : ["friend"]), ...game.bots].map((kind) => ({
      id: kind,
      name: named(kind),
    }));
    const size = select(sizes, String(plan.seats.length), (count) => resize(Number(count)), {
      name: "players",
      "data-key": "players",
    });
    const each = plan.seats.map((kind, index) => {
      const more = { name: `seat-${index + 1}`, "data-key": `seat-${index}` };
      return field(
        t("seat", letter(index + 1)),
        select(kinds, kind, (chosen) => seat(index, chosen), more),
      );
    });
    const heroes = [{ id: "", name: t("chosenInPlay") }, ...game.heroes];
    const hero = select(
      heroes,
      plan.heroes[0] ?? "",
      (id) => (plan.heroes = id ? [id, ...plan.heroes.slice(1)] : []),
      { name: "hero" },
    );
    fill(
      seats,
      h("legend", "", t("seats")),
      least < most && field(t("players"), size),
      each,
      game.heroes.length > 0 && field(t("heroOf", "a"), hero),
    );
  }

  /** @param {string[]} wanted */
  async function choosePacks(wanted) {
    try {
      game = await ask(path, { packs: wanted.join(",") });
      plan.packs = wanted;
      fill(fault);
    } catch (error) {
      complain(/** @type {Error} */ (error));
    }
    draw();
  }

  function draw() {
    const { least, usual, most } = game.players;
    const boxes = game.packs.map(({ id, name, about, chosen }) => {
      const onchange = () =>
        choosePacks(chosen ? plan.packs.filter((other) => other !== id) : [...plan.packs, id]);
      const box = h("input", {
        type: "checkbox",
        name: `pack-${id}`,
        "data-key": id,
        checked: chosen,
        onchange,
      });
      return h("label", "pack", box, h("span", "", h("b", "", name), h("small", "", about)));
    });
    fill(packs, h("legend", "", t("packs")), boxes).hidden = boxes.length === 0;
    for (const key of Object.keys(plan.options)) {
      if (!game.options.some((option) => option.id === key)) delete plan.options[key];
    }
    plan.heroes = plan.heroes.filter((id) => game.heroes.some((hero) => hero.id === id));
    fill(
      options,
      game.options.map((option) => optionField(option, plan.options)),
    );
    resize(Math.min(Math.max(plan.seats.length || usual, least, plan.heroes.length), most));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (start.disabled) return;
    start.disabled = true;
    ask("rooms", {}, { name: name.input.value, table: plan }).then(
      ({ room, token }) => {
        hold({ id: room, token, name: game.name, over: false });
        location.hash = `#/room/${room}`;
      },
      (error) => {
        start.disabled = false;
        complain(error);
      },
    );
  }
  const start = h("button", { class: "primary", type: "submit" }, t("start"));

  const lateness = [
    { id: "pass", name: t("latePass") },
    { id: "bot", name: t("lateBot") },
  ];
  const timing = [
    field(
      t("timer"),
      select(durations([0, 15, 30, 60, 120]), "0", (time) => (plan.timer = Number(time)), { name: "timer" }),
    ),
    field(
      t("late"),
      select(lateness, "pass", (late) => (plan.late = late), { name: "late" }),
    ),
    field(
      t("window"),
      select(durations([0, 3, 5, 10]), "0", (time) => (plan.window = Number(time)), { name: "window" }),
    ),
  ];
  draw();
  const form = h(
    "form",
    { onsubmit },
    h("p", "tagline", game.about),
    name.element,
    seats,
    packs,
    game.options.length > 0 && h("details", "", h("summary", "", t("options")), options),
    h("details", "", h("summary", "", t("timing")), timing),
    h("div", "launch", fault, start),
  );
  return { element: h("div", "page", header(game.name), h("main", "sheet", form)) };
}
