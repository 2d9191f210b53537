// The shapes of the server's messages, for the type checker. docs/protocol.md describes them.

/**
 * @typedef {{number: number, id: string, name: string, label: string, suit: string, rank: string,
 *   attributes?: Variable[], vars?: Variable[], notes?: string[]}} Card
 * @typedef {{id: string, name: string, count: number, cards: Card[], places?: number[], players?: (number | null)[],
 *   clues?: {place: number, notes: string[]}[]}} Zone
 * @typedef {{id: string, name: string, text: string, number: number | null, out_of: number | null}} Variable
 * @typedef {{id: string, name: string}} Word
 * @typedef {{seat: number, alive: boolean, hero: Card | null, role: Card | null, zones: Zone[],
 *   heroes?: {card: Card | null, hidden: boolean}[], vars: Variable[],
 *   skills: (Word & {text?: string, hidden?: boolean})[], team?: Word}} Seat
 * @typedef {{stage: string, phase: string | null, round: number, turn: number | null, seats: Seat[],
 *   zones: Zone[], vars: Variable[], winners: number[] | null, order?: number[], joint_score?: number}} View
 * @typedef {{key: string, text: string, seats: number[], numbers: number[], skills: string[], cards: Card[],
 *   made?: (Word & {of: number[]})[], view?: View}} Line
 *
 * @typedef {{zone: string, seat: number | null, place?: number}} Pile
 * @typedef {number | Pile} Target
 * @typedef {{verb: string, cards: number[], groups: string[], unseen: Pile[], name: string | null,
 *   option: string | null, number: number | null, target?: Target, seats: number[]}} Picks
 * @typedef {{complete: boolean, cards: number[], groups: Word[], unseen: Pile[], names: Word[], options: Word[],
 *   number: {least: number, most: number, usual: number | null} | null,
 *   purposes?: Word[], targets?: {target: Target, name: string}[], seats: number[]}} NextPicks
 * @typedef {Word & {skill: boolean, whole: boolean, note?: string}} Verb
 *
 * @typedef {{name: string, text: string, facts: string[]}} Entry
 * @typedef {{color: string | null, image: string | null, sound: string | null, cue: string | null,
 *   size: string | null, layout: string | null, corner: string | null, state: string | null,
 *   direction: string | null, score_sheet: boolean, slots: {name: string, cards: string[]}[]}} Look
 * @typedef {{type: "rules", name: string, about: string, how_to_play: string[], seat: string,
 *   cards: Record<string, Entry & {family: string, skills: string[], looks: string[]}>,
 *   skills: Record<string, Entry>, zones: Record<string, string>, looks: Record<string, Look>,
 *   teams?: (Word & {seats: number[]})[]}} Rules
 * @typedef {{name: string, bot: boolean, free?: boolean, online?: boolean, playing_for?: string}} Sitter
 * @typedef {{type: "room", game: string, seats: Sitter[], you: number | null, host: boolean, started: boolean,
 *   result: number | null, rematch: string | null, chosen: string[]}} Room
 * @typedef {{type: "question", question: number, seat: number, prompt: string, main: boolean, verbs: Verb[],
 *   cards: Card[], remember?: Word[], view: View, seconds?: number}} Question
 * @typedef {{type: "waiting", on: number | null, view: View, seconds?: number}} Waiting
 * @typedef {{type: "halted", errors: {message: string, file?: string, line?: number}[], view: View,
 *   question?: Question}} Halted
 * @typedef {{type: "over", winners: number[], scores: number[], seed: number, view: View}} Over
 * @typedef {Question | Waiting | Halted | Over} Standing
 * @typedef {{type: "next", question: number, picks: Picks, text: string, next: NextPicks}} Next
 * @typedef {{type: "hint", question: number, picks: Picks, text: string}} Hint
 * @typedef {Rules | Room | Standing | Next | Hint
 *   | {type: "log", lines: Line[]}
 *   | {type: "seated", seat: number, token: string}
 *   | {type: "accepted", question: number}
 *   | {type: "refused", question: number | null, reason: string}
 *   | {type: "chat", seat: number, name: string | null, text: string, id?: number}
 *   | {type: "remembered", answers: Word[]}
 *   | {type: "late", seat: number, passed: boolean}
 *   | {type: "notice", text: string, error: boolean}} Message
 *
 * @typedef {{id: string, name: string, about: string, players: {least: number, usual: number, most: number},
 *   seat: number, bots: string[], packs: (Word & {about: string, chosen: boolean})[],
 *   options: (Word & {value: boolean | number | string, choices: Word[]})[], heroes: Word[],
 *   seated_heroes: string[]}} Choices
 * @typedef {Sitter & {won: boolean, score: number}} Placing
 * @typedef {{games: {number: number, name: string, ended: number, seats: Placing[]}[],
 *   players: (Sitter & {wins: number, games: number})[], over: string[]}} Results
 * @typedef {{seats: Placing[], rules: Rules, log: {lines: Line[]} | null, over: Over}} Replay
 *
 * @typedef {{element: HTMLElement, leave?: () => void}} Screen
 */
export {};
