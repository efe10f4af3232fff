/** @import {Grid, Tile} from "../map/types.js" @import {MapView} from "../map/view.js" @import {Entry, Group, Swatch, Update} from "../types.js" */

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
  #map;

  /** @param {MapView} map */
  constructor(map) {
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
    const first = update.log[0]?.number;
    const earlier = update.whole || !first ? [] : this.log.filter((entry) => (entry.number ?? first) < first);
    this.log = earlier.at(-1)?.number === (first ?? 0) - 1 ? [...earlier, ...update.log] : update.log;
    if (update.whole || redrawn) this.#map.load({ grid: this.grid, terrains, tiles: [...this.tiles.values()] });
    else this.#map.update(update.tiles, update.removed);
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
    const same = (/** @type {string | undefined} */ name) => name?.toLowerCase() === text.trim().toLowerCase();
    for (const tile of this.tiles.values())
      if (same(tile[3]) || tile[4].some((mark) => same(mark.label))) return tile[0];
    return null;
  }
}
