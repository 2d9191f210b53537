// What the browser keeps between visits: preferences, and the tokens of its seats.

/**
 * @typedef {object} Held A table at which this browser has a seat.
 * @property {string} id
 * @property {string} token
 * @property {string} name The game's.
 * @property {boolean} over
 * @property {boolean} [isTrial] It is the studio's.
 * @property {string[]} [players]
 * @property {number} [seen] When it was last looked at, in milliseconds since 1970.
 * @property {string} [standing] How the game stood then.
 * @property {Record<number, string>} [guesses] By seat, the role that it is taken to have.
 */

/** What the browser has refused to store, which is newer than what it has. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`paiju.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`paiju.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** The tables at which this browser has a seat, the latest first. @returns {Held[]} */
export function tables() {
  return JSON.parse(recall("tables") ?? "[]");
}

/** @param {Held} table */
export function hold(table) {
  const known = tables().find((other) => other.id === table.id);
  const all = [{ ...known, ...table }, ...tables().filter((other) => other.id !== table.id)];
  // The seat of a game that is not over is never forgotten.
  remember(
    "tables",
    JSON.stringify(all.filter((other, index) => index < 50 || !(other.over || other.isTrial))),
  );
}
