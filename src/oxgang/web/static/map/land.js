/** @import {Box, Cell, MapData, Place, Point, Terrain, Tile} from "./types.js" */
import { Layout } from "./grid.js";

/** @type {Terrain} */
const UNKNOWN = { name: "", look: "blank" };

/** @param {Iterable<Point>} points @param {number} margin @returns {Box} */
export function boxAround(points, margin) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

/** @param {Box} box @param {number} by @returns {Box} */
export function grown(box, by) {
  return { left: box.left - by, top: box.top - by, right: box.right + by, bottom: box.bottom + by };
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** All about a hex that shapes its neighbours' coasts, streams and roads. @param {Cell | undefined} cell */
function ties(cell) {
  if (!cell) return "";
  const ways = cell.marks.filter((mark) => mark.kind === "road" || mark.joins?.length);
  return JSON.stringify([["water", "blank"].indexOf(cell.terrain.look), ways]);
}

/** The hexes of one map, found by label, place or area. */
export class Land {
  /** @type {Map<number, Map<number, Cell>>} */
  #columns = new Map();
  #terrains;

  /** @param {MapData} data */
  constructor({ grid, terrains, tiles }) {
    this.layout = new Layout(grid);
    this.#terrains = new Map(terrains.map((terrain) => [terrain.name, terrain]));
    /** @type {Map<string, Cell>} */
    this.cells = new Map();
    for (const tile of tiles) this.#put(tile);
    this.bounds = boxAround(this.cells.values(), 1);
  }

  /** @param {Tile} tile */
  #put(tile) {
    const [label, terrainName, sight, name, marks] = tile;
    const { column, row } = this.layout.parse(label);
    const { x, y } = this.layout.centre({ column, row });
    const terrain = terrainName === null ? UNKNOWN : (this.#terrains.get(terrainName) ?? { name: "", look: "other" });
    const lettered = name || marks.find((mark) => mark.kind === "site" && mark.label)?.label || "";
    const cell = { column, row, x, y, tile, terrain, sight, marks, name: lettered };
    this.cells.set(label, cell);
    this.#columns.set(column, (this.#columns.get(column) ?? new Map()).set(row, cell));
    return cell;
  }

  /** @param {Tile[]} tiles @param {string[]} removed @returns {Cell[]} The cells that look different now. */
  update(tiles, removed) {
    const gone = removed.flatMap((label) => this.cells.get(label) ?? []);
    for (const cell of gone) {
      this.cells.delete(cell.tile[0]);
      this.#columns.get(cell.column)?.delete(cell.row);
    }
    const before = this.cells.size;
    const changed = new Set(gone);
    const felt = [...gone];
    for (const tile of tiles) {
      const was = ties(this.cells.get(tile[0]));
      const cell = this.#put(tile);
      changed.add(cell);
      if (ties(cell) !== was) felt.push(cell);
    }
    for (const cell of felt) {
      for (let side = 0; side < 6; side++) changed.add(this.beside(cell, side) ?? cell);
    }
    if (gone.length || this.cells.size !== before) this.bounds = boxAround(this.cells.values(), 1);
    return [...changed];
  }

  /** @param {Place} place */
  at({ column, row }) {
    return this.#columns.get(column)?.get(row);
  }

  /** @param {Place} place @param {number} side */
  beside(place, side) {
    return this.at(this.layout.beside(place, side));
  }

  /** The cells whose centres lie in a box, always in the same order. @param {Box} box @param {number} [most] */
  within(box, most = Infinity) {
    /** @type {Cell[]} */
    const found = [];
    const { bounds, layout } = this;
    if (!overlap(box, bounds)) return found;
    const first = layout.placeAt({ x: Math.max(box.left, bounds.left), y: Math.max(box.top, bounds.top) });
    const last = layout.placeAt({ x: Math.min(box.right, bounds.right), y: Math.min(box.bottom, bounds.bottom) });
    for (let column = first.column - 1; column <= last.column + 1; column++) {
      const cells = this.#columns.get(column);
      for (let row = first.row - 1; cells && row <= last.row + 1; row++) {
        const cell = cells.get(row);
        if (!cell || cell.x < box.left || cell.x > box.right || cell.y < box.top || cell.y > box.bottom) continue;
        if (found.push(cell) >= most) return found;
      }
    }
    return found;
  }

  /** @param {Point} point */
  nearest({ x, y }) {
    let best;
    let least = Infinity;
    for (const cell of this.cells.values()) {
      const far = (cell.x - x) ** 2 + (cell.y - y) ** 2;
      if (far < least) [best, least] = [cell, far];
    }
    return best;
  }
}
