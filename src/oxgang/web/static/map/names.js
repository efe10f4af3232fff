// Letters names over the map at a readable size, leaving out those that would collide.
/** @import {Box, Cell} from "./types.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Sheet} from "./sheet.js" */
import { isWater } from "./geometry.js";
import { grown, overlap } from "./land.js";
import { blankCanvas } from "./palette.js";
import { DETAIL } from "./sheet.js";

/** @typedef {{lines: string[], width: number, height: number, canvas?: HTMLCanvasElement}} Text */

const LINE_LETTERS = 15;
const MOST_LETTERS = 40;
const MOST_KEPT = 800;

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
  #ruler = blankCanvas(1, 1);

  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
  }

  /** @param {Sheet} screen @param {Box} view */
  draw(screen, view) {
    const { ctx, land, zoom, density, art, inks } = screen;
    if (zoom < DETAIL.names) return;
    const size = (zoom < 28 ? 12 : zoom < 52 ? 14 : zoom < 90 ? 17 : 22) * density;
    const gap = (zoom < DETAIL.scenery ? 14 : -2) * density;
    const named = land
      .within(grown(view, 150 / zoom))
      .filter((cell) => cell.name)
      .map((cell) => ({ cell, ...styleOf(cell) }));
    if (this.#kept.size > Math.max(MOST_KEPT, named.length * 2)) this.#kept.clear();
    /** @type {Box[]} */
    const placed = [];
    ctx.resetTransform();
    for (const { cell, face, ink } of named.sort((a, b) => a.rank - b.rank)) {
      const font = `${face} ${size}px ${art.font}`;
      const key = `${size} ${face} ${ink} ${cell.name}`;
      const text = this.#kept.get(key) ?? this.#measure(key, cell.name, font, size);
      const at = screen.pixel(cell);
      const below = cell.marks.length ? screen.scale * 0.5 - size * 0.2 : -text.height / 2;
      const [left, top] = [Math.round(at.x - text.width / 2), Math.round(at.y + below)];
      const box = { left, top, right: left + text.width, bottom: top + text.height };
      if (placed.some((other) => overlap(other, box))) continue;
      placed.push(grown(box, gap - size * 0.2));
      text.canvas ??= this.#letter(text, font, size, inks[ink]);
      ctx.drawImage(text.canvas, left, top);
    }
  }

  /** @param {string} key @param {string} name @param {string} font @param {number} size */
  #measure(key, name, font, size) {
    const lines = linesOf(name);
    this.#ruler.font = font;
    const width = Math.ceil(Math.max(...lines.map((line) => this.#ruler.measureText(line).width)) + size * 0.6);
    /** @type {Text} */
    const text = { lines, width, height: Math.ceil(size * (lines.length + 0.5)) };
    this.#kept.set(key, text);
    return text;
  }

  /** @param {Text} text @param {string} font @param {number} size @param {string} colour */
  #letter({ lines, width, height }, font, size, colour) {
    const ctx = blankCanvas(width, height);
    Object.assign(ctx, { font, textAlign: "center", lineJoin: "round", lineWidth: size * 0.3 });
    ctx.strokeStyle = `${this.palette.inks.halo}e0`;
    ctx.fillStyle = colour;
    for (const [i, line] of lines.entries()) ctx.strokeText(line, width / 2, size * (i + 1.02));
    for (const [i, line] of lines.entries()) ctx.fillText(line, width / 2, size * (i + 1.02));
    return ctx.canvas;
  }
}
