/** @import {Grid, Tile} from "../map/types.js" @import {MapView} from "../map/view.js" @import {Entry, Group, Swatch, Update} from "../types.js" */
import { Layout } from "../map/grid.js";
import { rewordAll } from "../patch.js";

/** How many entries come at first, and with each asking for earlier ones. */
const PAGE = 30;

/** The page's copy of the map, groups and log, kept up by updates, and drawn on `map`. */
export class Board {
  cursor = "";
  solo = false;
  /** @type {Grid} */
  grid = { pointy: false, shift: "even", row_first: false };
  /** @type {Swatch[]} */
  terrains = [];
  /** @type {Group[]} */
  groups = [];
  /** Oldest first. @type {Entry[]} */
  log = [];
  /** @type {Map<string, Tile>} */
  tiles = new Map();
  /** The tiles that have an open lead. @type {Map<string, Tile>} */
  leads = new Map();
  /** The open ones. @type {Update["rumours"]} */
  rumours = [];
  /** Only a sandbox has them. @type {Update["regions"]} */
  regions = [];
  /** @type {Update["players_picture"]} */
  playersPicture = null;
  #map;
  #server;
  /** The log reaches back to its beginning. */
  #complete = false;

  /** @param {MapView} map @param {Pick<import("../server.js").Server, "send">} server */
  constructor(map, server) {
    this.#server = server;
    this.#map = map;
  }

  /** @param {Update} update */
  apply(update) {
    const terrains = update.terrains ?? this.terrains;
    const redrawn = JSON.stringify([update.grid, terrains]) !== JSON.stringify([this.grid, this.terrains]);
    if (update.whole) for (const kept of [this.tiles, this.leads]) kept.clear();
    for (const label of update.removed) for (const kept of [this.tiles, this.leads]) kept.delete(label);
    for (const tile of update.tiles) {
      this.tiles.set(tile[0], tile);
      if (tile[4].some((mark) => mark.kind === "lead")) this.leads.set(tile[0], tile);
      else this.leads.delete(tile[0]);
    }
    Object.assign(this, { cursor: update.cursor, grid: update.grid, terrains, ...update.status });
    const layout = new Layout(this.grid);
    rewordAll(update.grid.numbering === "0101" ? null : (text) => layout.written(text, this.tiles));
    const first = update.log[0];
    const same = (/** @type {Entry} */ entry) => JSON.stringify(entry) === JSON.stringify(first);
    // The players' entries have no numbers, so theirs join on where the two lists overlap.
    const joint = first?.number
      ? this.log.findIndex(({ number = 0 }) => number + 1 === first.number) + 1
      : this.log.findIndex((entry, at) => same(entry) && this.log.length - at <= update.log.length + 1);
    const joined = !update.whole && joint > 0;
    this.log = joined ? [...this.log.slice(0, joint), ...update.log] : update.log;
    this.#complete &&= joined;
    if (update.whole || redrawn) this.#map.load({ grid: this.grid, terrains, tiles: [...this.tiles.values()] });
    else this.#map.update(update.tiles, update.removed);
    this.playersPicture = update.players_picture;
    this.#map.setBackdrop(update.backdrop ?? "", async (labels, zoom) =>
      (await this.#server.send("GET", "picture/pieces", { query: { hexes: labels.join(), zoom } })).blob(),
    );
    [this.regions, this.rumours] = [update.regions, update.rumours];
    this.#map.setLore(update.regions, update.rumours);
  }

  get hasEarlier() {
    const number = this.log[0]?.number;
    return number ? number > 1 : this.log.length >= PAGE && !this.#complete;
  }

  /** @param {(limit: number) => Promise<Entry[]>} read Gives that many of the latest entries. */
  async readEarlier(read) {
    const [limit, cursor] = [this.log.length + PAGE, this.cursor];
    const log = await read(limit);
    if (cursor === this.cursor) [this.log, this.#complete] = [log, log.length < limit];
    else await this.readEarlier(read);
  }

  /** @param {string} active */
  placeTokens(active) {
    const split = this.groups.length > 1;
    this.#map.setTokens(
      this.groups.map(({ name, hex, next }) => ({ name, hex, active: name === active, next: next && split })),
    );
  }

  /** The label that a [[link]] in someone's text means: a hex's number, or a name on the map. @param {string} text */
  linked(text) {
    const label = text.trim().padStart(4, "0");
    if (this.tiles.has(label)) return label;
    if (this.tiles.has(text.trim())) return text.trim();
    if (this.grid.numbering !== "0101") {
      const [layout, typed] = [new Layout(this.grid), text.trim().toUpperCase()];
      for (const one of /\d$/.test(typed) ? this.tiles.keys() : []) if (layout.shown(one) === typed) return one;
    }
    const same = (/** @type {string | undefined} */ name) => name?.toLowerCase() === text.trim().toLowerCase();
    for (const tile of this.tiles.values())
      if (same(tile[3]) || tile[4].some((mark) => same(mark.label))) return tile[0];
    return null;
  }
}
