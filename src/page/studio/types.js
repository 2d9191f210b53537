// The shapes of what the studio's engine says, for the type checker. `src/play/studio` writes them.

/**
 * @typedef {{id: string, name: string, twin?: string}} Word
 * @typedef {Word & {text: string, type: string, choices: Word[], usual: any}} Slot
 * @typedef {Word & {text: string, fields: Slot[], phrase?: string, is_flag?: boolean, only_on?: string[] | string | null}} Happening
 * @typedef {Word & {text: string, skills: string[], copies: number, values: Record<string, any>}} Kind
 * @typedef {{severity: string, message: string, help: string | null, file: string | null, line: number | null,
 *   column: number | null, length: number | null}} Mistake
 * @typedef {Record<string, any>} Toml
 * @typedef {{at: (string | number)[], value: any}} Change
 * @typedef {{path: string, name: string, is_game: boolean, files: string[]}} Listed
 * @typedef {{word: string, detail: string, about: string}} Suggestion
 *
 * @typedef {object} Menus
 * @property {string} game
 * @property {{least: number, usual: number, most: number}} players
 * @property {Slot[]} options
 * @property {Kind[]} heroes
 * @property {boolean} hides_heroes
 * @property {Kind[]} cards
 * @property {Kind[]} roles
 * @property {Slot[]} hero_attributes
 * @property {Slot[]} card_attributes
 * @property {(Word & {text: string})[]} skills
 * @property {(Slot & {is_shared: boolean, is_main: boolean})[]} vars
 * @property {(Word & {is_shared: boolean})[]} zones
 * @property {Happening[]} timings
 * @property {Happening[]} queries
 * @property {Happening[]} effects
 * @property {Word[]} patterns
 * @property {(Word & {is_forced: boolean})[]} tags
 * @property {Word[]} periods
 * @property {Word[]} phases
 * @property {Word[]} stages
 * @property {Word[]} seats
 * @property {Record<string, {color: string | null, image: string | null}>} looks
 * @property {Record<string, Toml>} documents By path, the project's own.
 * @property {{game: string, packs: string[]} | null} table
 * @property {Mistake[]} mistakes
 */
export {};
