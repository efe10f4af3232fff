// Letters names over the map at a readable size, leaving out those that would collide.
/** @import {Box, Cell, Plan} from "./types.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Sheet} from "./sheet.js" */
import { isWater } from "./geometry.js";
import { grown, overlap } from "./land.js";
import { blankCanvas } from "./palette.js";
import { DETAIL } from "./sheet.js";

/**
 * @typedef {{lines: string[], font: string, size: number, colour: string}} Words
 * @typedef {Words & {width: number, height: number, canvas?: HTMLCanvasElement}} Text
 * @typedef {{scale: number, area: Box, names: {text: Text, left: number, top: number}[]}} Choice
 */

const LINE_LETTERS = 15;
const MOST_LETTERS = 40;
const MOST_KEPT = 1500;

/** @param {Box} outer @param {Box} inner */
function holds(outer, inner) {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

/** Break a long name at the space nearest its middle. @param {string} name */
function linesOf(name) {
  const letters = [...name.trim().replace(/\s+/g, " ")];
  const text = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : letters.join("");
  const spaces = [...text.matchAll(/ /g)].map((match) => match.index);
  const [cut] = spaces.sort((a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2));
  return text.length > LINE_LETTERS && cut ? [text.slice(0, cut), text.slice(cut + 1)] : [text];
}

/** @param {Cell} cell */
function styleOf(cell) {
  const site = cell.marks.find((mark) => mark.kind === "site" && (mark.label === cell.name || !mark.hidden));
  if (site?.hidden && !cell.tile[3]) return { rank: 3, face: "italic", ink: "hidden" };
  if (site) return { rank: site.glyph === "settlement" ? 0 : 1, face: "bold", ink: "ink" };
  return { rank: 2, face: "italic", ink: isWater(cell) ? "bank" : "ink" };
}

export class Lettering {
  /** @type {Map<string, Text>} */
  #kept = new Map();
  /** @type {Choice | undefined} */
  #chosen;
  #ruler = blankCanvas(1, 1);

  /** @param {Palette} palette @param {(cell: Cell) => Plan | undefined} planOf */
  constructor(palette, planOf) {
    this.planOf = planOf;
    this.palette = palette;
  }

  /** Choose again which names to show, because the land has changed. */
  forget() {
    this.#chosen = undefined;
  }

  /** @param {Sheet} screen @param {Box} view */
  draw(screen, view) {
    const { ctx, zoom, origin } = screen;
    if (zoom < DETAIL.names) return;
    const old = this.#chosen?.scale === screen.scale ? this.#chosen : undefined;
    // A pan keeps one choice for as long as it can; a zoom needs a new one every frame, so looks less far.
    const chosen = old && holds(old.area, view) ? old : this.#choose(screen, grown(view, old ? 300 / zoom : 0));
    this.#chosen = chosen;
    const canvas = { left: 0, top: 0, right: ctx.canvas.width, bottom: ctx.canvas.height };
    ctx.resetTransform();
    for (const { text, left, top } of chosen.names) {
      const [x, y] = [left + origin.x, top + origin.y];
      if (!overlap(canvas, { left: x, top: y, right: x + text.width, bottom: y + text.height })) continue;
      text.canvas ??= this.#letter(text);
      ctx.drawImage(text.canvas, x, y);
    }
  }

  /** @param {Sheet} screen @param {Box} area @returns {Choice} */
  #choose({ land, zoom, density, scale, art, inks }, area) {
    const size = (zoom < 28 ? 12 : zoom < 52 ? 14 : zoom < 90 ? 17 : 22) * density;
    const gap = (zoom < DETAIL.scenery ? 26 : -2) * density - size * 0.2;
    const named = land
      .within(grown(area, 150 / zoom))
      .filter((cell) => cell.name)
      .map((cell) => ({ cell, ...styleOf(cell) }));
    if (this.#kept.size > Math.max(MOST_KEPT, named.length * 3)) this.#kept.clear();
    /** @type {Box[]} */
    const taken = [];
    const names = [];
    for (const { cell, face, ink } of named.sort((a, b) => a.rank - b.rank)) {
      const key = `${size} ${face} ${ink} ${cell.name}`;
      const text = this.#kept.get(key) ?? this.#measure(cell.name, `${face} ${size}px ${art.font}`, size, inks[ink]);
      this.#kept.set(key, text);
      const sites = zoom < DETAIL.scenery ? [] : (this.planOf(cell)?.pins.filter((pin) => pin.kind === "site") ?? []);
      const { x, y, r } = sites.length === 1 ? sites[0] : { x: cell.x, y: cell.y, r: 0.6 };
      const below = cell.marks.length ? scale * r * 0.88 - size * 0.2 : -text.height / 2;
      const [left, top] = [Math.round(x * scale - text.width / 2), Math.round(y * scale + below)];
      const box = { left, top, right: left + text.width, bottom: top + text.height };
      if (taken.some((other) => overlap(other, box))) continue;
      taken.push(grown(box, gap));
      names.push({ text, left, top });
    }
    return { scale, area, names };
  }

  /** @param {string} name @param {string} font @param {number} size @param {string} colour @returns {Text} */
  #measure(name, font, size, colour) {
    const lines = linesOf(name);
    this.#ruler.font = font;
    const width = Math.ceil(Math.max(...lines.map((line) => this.#ruler.measureText(line).width)) + size * 0.6);
    return { lines, font, size, colour, width, height: Math.ceil(size * (lines.length + 0.5)) };
  }

  /** @param {Text} text */
  #letter({ lines, font, size, colour, width, height }) {
    const ctx = blankCanvas(width, height);
    Object.assign(ctx, { font, textAlign: "center", lineJoin: "round", lineWidth: size * 0.3 });
    ctx.strokeStyle = `${this.palette.inks.halo}e0`;
    ctx.fillStyle = colour;
    for (const [i, line] of lines.entries()) ctx.strokeText(line, width / 2, size * (i + 1.02));
    for (const [i, line] of lines.entries()) ctx.fillText(line, width / 2, size * (i + 1.02));
    return ctx.canvas;
  }
}
