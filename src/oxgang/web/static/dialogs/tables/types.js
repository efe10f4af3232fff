/**
 * @typedef {{roll?: number | string, weight?: number, key?: string, text?: string, detail?: string, amount?: string}} Row
 * @typedef {{when: string, chance?: string, only?: string}} Moment
 * @typedef {{key?: string, name?: string, dice?: string, rows: Row[], moments?: Moment[], aliases?: string[]}} Table
 * @typedef {import("../../types.js").Reply<import("../../types.js").Queries, "tables">} Shelf
 * @typedef {Shelf["tables"][number]} Listed
 * @typedef {Shelf["terrains"][number]} Terrain
 * @typedef {{table: Table, keys: string[], amounts: boolean, details: boolean}} Opened
 */

/**
 * What each pane of the dialog is given. `drafts` holds unsaved tables by name, with "" for a new one.
 * `saved` reads the campaign again after a change, says `text`, and opens the table `name` if one is given.
 * @typedef {object} Desk
 * @property {import("../../app.js").App} app
 * @property {Shelf} shelf
 * @property {Map<string, Table>} drafts
 * @property {(work: () => unknown) => Promise<void>} attempt
 * @property {() => void} drawList
 * @property {(text: string, name?: string) => Promise<void>} saved
 * @property {(format: string, table?: string) => Promise<void>} save
 */

export {};
