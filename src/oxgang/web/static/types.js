/** What the server sends, as far as the page reads it. The players' forms lack the optional fields. */

/**
 * @import {Grid, Terrain, Tile} from "./map/types.js"
 *
 * @typedef {object} Thing
 * @property {string} kind
 * @property {string} sentence
 * @property {string} [id]
 * @property {string} [name]
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} [category]
 * @property {string} [body]
 * @property {boolean} [known]
 * @property {string} [reveal]
 * @property {string} [guard]
 * @property {string} [trap]
 * @property {boolean} [guard_known]
 * @property {boolean} [trap_known]
 * @property {{hex: string}[]} [course]
 *
 * @typedef {object} Hex
 * @property {string} hex
 * @property {string | null} terrain
 * @property {string} name
 * @property {boolean} seen
 * @property {boolean} visited
 * @property {boolean} surveyed
 * @property {boolean} [stocked]
 * @property {boolean} [veiled]
 * @property {number} clues
 * @property {Thing[]} leads
 * @property {Thing[]} found
 * @property {Thing[]} notes
 *
 * @typedef {{hours: number, after_dark: boolean}} Price
 *
 * @typedef {object} Group
 * @property {string} name
 * @property {string} hex
 * @property {number} day
 * @property {number} hour
 * @property {boolean} night
 * @property {string} weather
 * @property {string[]} members
 * @property {Record<string, number>} pack
 * @property {boolean} next
 * @property {number} clue_dice
 * @property {string | null} follows
 * @property {string | null} lost_on
 * @property {Record<"survey" | "explore" | "camp", Price>} prices
 * @property {Hex} here
 * @property {{direction: string, hex: string, terrain: string | null, hours: number | null}[]} neighbours
 *
 * @typedef {object} Roll
 * @property {string} name
 * @property {string} die
 * @property {number[]} faces
 * @property {number} total
 * @property {string} text
 * @property {string} [table]
 * @property {string[]} [options]
 * @property {"typed" | "picked"} [how]
 * @property {string} [where]
 * @property {boolean} [hidden]
 *
 * @typedef {object} Entry
 * @property {number} [number]
 * @property {string} action
 * @property {string} text
 * @property {string | null} group
 * @property {string | null} hex
 * @property {number} day
 * @property {number} hour
 * @property {number} hours
 * @property {number[]} dice
 * @property {Thing[]} found
 * @property {{hex: string, thing: Thing}[]} noticed
 * @property {{hex: string, thing: Thing}[]} encounters
 * @property {string[]} warnings
 * @property {Roll[]} rolls
 * @property {number} [roll_count]
 * @property {boolean} [public]
 * @property {string} [rerolled]
 * @property {boolean} [replaced]
 *
 * @typedef {Terrain & {ground: string}} Swatch
 * @typedef {{media_type: string, digest: string, x: number, y: number, scale: number, opacity: number}} LaidPicture
 *
 * @typedef {object} Update
 * @property {string} cursor
 * @property {boolean} whole
 * @property {Grid} grid
 * @property {Swatch[] | null} terrains
 * @property {Tile[]} tiles
 * @property {string[]} removed
 * @property {{groups: Group[], solo: boolean}} status
 * @property {Entry[]} log
 * @property {LaidPicture | null} [picture]
 *
 * @typedef {object} Table
 * @property {number} revision
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_reroll
 * @property {Update | null} referee
 * @property {Update | null} players
 *
 * @typedef {{action: string} & Record<string, unknown>} Command
 * @typedef {{hex: Hex, log: Entry[]}} HexPage
 * @typedef {{fields: Record<string, Record<string, string[]>>, weather: string[]}} Vocabulary
 */

export {};
