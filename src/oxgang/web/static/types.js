/**
 * What the server takes and sends. It all comes from the OpenAPI document, by way of `npm run types`.
 * @import {components, paths} from "#api"
 * @import {Tile} from "./map/types.js"
 */

/**
 * The document calls a field with a default optional, but the server always sends it. A tile's marks are sent short.
 * @template T @typedef {T extends [string, unknown, number, string, ...unknown[]] ? Tile : T extends object ? {[K in keyof T]-?: Whole<T[K]>} : T} Whole
 */
/** @template U @typedef {U extends unknown ? keyof U : never} AnyKey */
/** @template U, K @typedef {U extends unknown ? (K extends keyof U ? U[K] : never) : never} AnyValue */
/**
 * One shape for several, such as the referee's form of a thing and the players': what only some have is optional.
 * @template U @typedef {{[K in keyof U & AnyKey<U>]: AnyValue<U, K>} & {[K in AnyKey<U>]?: AnyValue<U, K>}} Either
 */

/** A Struct as it is sent, by its name in Python. @template {keyof components["schemas"]} N @typedef {Whole<components["schemas"][N]>} Sent */

/**
 * The routes under a prefix that take a method, by the rest of their path.
 * @template {string} Prefix @template {"get" | "post"} M
 * @typedef {{[P in keyof paths as paths[P][M] extends undefined ? never : P extends `${Prefix}/${infer Rest}` ? Rest : never]: paths[P][M]}} Routes
 */
/** @template P @typedef {P extends `${infer A}{${string}}${infer B}` ? `${A}${string}${Filled<B>}` : P} Filled */
/** @template R @typedef {Filled<keyof R> & string} Path */
/** @template R, P @typedef {P extends keyof R ? R[P] : {[K in keyof R]: P extends Filled<K> ? R[K] : never}[keyof R]} Route */
/** @template T @typedef {T extends {content: {"application/json": infer J}} ? J : never} Json */
/** @template R, P @typedef {Route<R, P> extends {responses: infer A} ? Whole<Json<A[keyof A & (200 | 201)]>> : never} Reply */

/**
 * @typedef {"/api/campaigns/{name}"} OfCampaign
 * @typedef {Routes<OfCampaign, "get">} Queries
 * @typedef {Routes<OfCampaign, "post">} Changes
 *
 * @typedef {components["schemas"]["Action"]["command"]} Command
 * @typedef {Sent<"TableUpdate">} Table
 * @typedef {Omit<Either<Sent<"RefereeUpdate"> | Sent<"PlayersUpdate">>, "log"> & {log: Entry[]}} Update
 * @typedef {Update["status"]["groups"][number]} Group
 * @typedef {Sent<"Offer">} Offer
 * @typedef {Either<Sent<"HexView">["found"][number] | Sent<"Sighting">>} Thing
 * @typedef {Omit<Either<Sent<"HexView"> | Sent<"KnownHex">>, Held> & Record<Held, Thing[]>} Hex
 * @typedef {"found" | "leads" | "notes"} Held
 * @typedef {{found: Thing[]} & Record<"noticed" | "encounters", {hex: string, thing: Thing}[]>} Met
 * @typedef {Omit<Either<Sent<"Entry"> | Sent<"JournalEntry">>, keyof Met> & Met} Entry
 * @typedef {{hex: Hex, log: Entry[]} & Record<Exclude<keyof Sent<"HexPage">, "hex" | "log">, Lore[]>} HexPage
 * @typedef {Omit<Sent<"Lore">, Particular> & Partial<Pick<Sent<"Lore">, Particular>>} Lore
 * @typedef {"number" | "plan" | "ring" | "settled" | "true" | "target"} Particular
 * @typedef {Sent<"FactView">} Fact
 * @typedef {Sent<"SubjectPage">} SubjectPage
 * @typedef {Sent<"Roll">} Roll
 * @typedef {Sent<"Swatch">} Swatch
 * @typedef {Sent<"Picture">} LaidPicture
 * @typedef {Sent<"Vocabulary">} Vocabulary
 */

export {};
