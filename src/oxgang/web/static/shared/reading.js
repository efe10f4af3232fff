/** The pieces that the referee's page and the players' both show: a hex, a log entry, the leads, the watches. */
/** @import {Child} from "../dom.js" @import {Art} from "../map/types.js" @import {Entry, Group, Hex, Thing} from "../types.js" @import {Board} from "./board.js" */
/** @import {Browsing} from "./browsing.js" @import {Pen} from "./lore.js" */
import { button, capital, counted, h, oclock } from "../dom.js";
import { terrainGlyph, thingGlyph } from "./glyphs.js";
import { learnedLines, nameLink, rumourList } from "./lore.js";

/** @typedef {{art: Art, board: Board, browsing: Browsing, pen?: Pen, goTo(label: string): void}} Reader */

/** @param {{day: number, hour: number, minute?: number}} time */
export const when = ({ day, hour, minute }) => `Day ${day}, ${oclock(hour, minute)}`;

/** @param {number} minutes */
const span = (minutes) =>
  minutes < 60
    ? `${minutes} min`
    : `${Math.floor(minutes / 60)} h ${minutes % 60 ? String(minutes % 60).padStart(2, "0") : ""}`.trim();

/** @param {Reader} reader @param {string} label @param {string} [text] */
function hexLink(reader, label, text = label) {
  return button(text, () => reader.goTo(label), { class: "link", title: `Go to ${label}` });
}

/** Someone's text, with each [[0402]] a link to that hex, and each [[Name]] to that subject. @param {Reader} reader @param {string} text */
export function prose(reader, text) {
  return text.split(/\[\[([^[\]]+)\]\]/).map((part, index) => {
    if (index % 2 === 0) return part;
    const label = reader.board.linked(part);
    return label ? hexLink(reader, label, part) : /\p{L}/u.test(part) ? nameLink(reader, part, part) : part;
  });
}

/** The same, with the name of the first of `things` that has a subject as a link too. @param {Reader} reader @param {string} text @param {Thing[]} things */
function naming(reader, text, things) {
  const { subject, title = "" } = things.find((thing) => thing.subject && thing.title) ?? {};
  const at = subject && !text.includes("[[") ? text.toLowerCase().indexOf(title.toLowerCase()) : -1;
  if (!subject || at < 0) return prose(reader, text);
  const end = at + title.length;
  return [text.slice(0, at), nameLink(reader, subject, text.slice(at, end)), text.slice(end)];
}

/** The same, where nothing can be pressed. @param {string} text */
export const unlinked = (text) => text.replace(/\[\[([^[\]]+)\]\]/g, "$1");

/** A thing's text, unless its sentence has said all of that. @param {Reader} reader @param {Thing} thing */
function more(reader, { sentence, text = "" }) {
  return !sentence.toLowerCase().startsWith(text.toLowerCase()) && h("p", { class: "text" }, prose(reader, text));
}

/** @param {Reader} reader @param {Hex} hex @param {Child} [controls] */
export function hexHeading(reader, hex, controls) {
  const state = hex.surveyed ? "surveyed" : hex.visited ? "visited" : hex.seen ? "seen" : "unseen";
  const name = hex.name || hex.found.find(({ kind, title }) => kind === "site" && title)?.title;
  const facts = [hex.hex, name && hex.terrain, state, hex.stocked && "stocked"].filter(Boolean);
  const terrain = reader.board.terrains.find(({ name }) => name === hex.terrain);
  return h(
    "header",
    { class: "hex-heading" },
    terrainGlyph(reader.art, terrain),
    h(
      "div",
      {},
      h("h2", {}, name || capital(hex.terrain ?? "unknown land")),
      h("p", { class: "aside" }, facts.join(" · ")),
    ),
    controls,
  );
}

/** @param {Reader} reader @param {Thing} thing @param {Child} [controls] @param {boolean} [hidden] @param {Child} [lore] */
export function thingRow(reader, thing, controls, hidden = false, lore = null) {
  const sentence = h("p", { class: "sentence" }, naming(reader, thing.sentence, [thing]));
  return h(
    "li",
    { class: `thing${hidden ? " hidden" : ""}`, "data-kind": thing.kind, "data-key": thing.id },
    thingGlyph(reader.art, thing),
    h("div", {}, sentence, more(reader, thing), controls, lore),
  );
}

/** @param {Hex} hex @param {number} [dice] */
export function clueLine(hex, dice = 0) {
  const bonus = dice ? `: +${counted(dice, "die", "dice")} on the next roll` : " gathered";
  return hex.clues > 0 && h("p", { class: "clues" }, counted(hex.clues, "clue") + bonus);
}

/** @param {Reader} reader @param {Entry[]} log */
export function history(reader, log) {
  const line = (/** @type {Entry} */ entry) =>
    h("li", { "data-key": `${when(entry)} ${entry.text}` }, h("time", {}, when(entry)), " ", prose(reader, entry.text));
  return h(
    "ol",
    { class: "history" },
    log
      .filter((entry) => !entry.replaced)
      .reverse()
      .map(line),
  );
}

/** An entry's sentence, and all that came with it. @param {Reader} reader @param {Entry} entry */
export function entryText(reader, entry) {
  const told = (/** @type {Thing} */ thing) => more(reader, thing);
  return [
    h("p", { class: "sentence", "data-action": entry.action }, naming(reader, entry.text, entry.found)),
    ...entry.found.map(told),
    ...learnedLines(reader, entry),
    ...entry.noticed.flatMap(({ hex, thing }) => [
      h("p", { class: "noticed" }, "In ", hexLink(reader, hex), ": ", naming(reader, thing.sentence, [thing])),
      told(thing),
    ]),
    ...entry.encounters.map(({ thing }) =>
      h("p", { class: "encounter" }, thing.name && h("b", {}, `${thing.name}: `), prose(reader, thing.sentence)),
    ),
    ...(entry.events ?? []).map(({ text, ...event }) =>
      h(
        "p",
        { class: "encounter" },
        h("b", {}, event.public ? "Falls due: " : "Unknown to them: "),
        prose(reader, text),
      ),
    ),
    ...entry.warnings.map((warning) => h("p", { class: "warning" }, warning)),
  ];
}

/** @param {Reader} reader @param {Entry} entry */
export function entryStamp(reader, entry) {
  const group = entry.group && (entry.group !== "party" || reader.board.groups.length > 1) && ` · ${entry.group}`;
  const action = ` · ${entry.action.replace("-", " ")}${entry.minutes > 0 ? `, ${span(entry.minutes)}` : ""}`;
  return h(
    "p",
    { class: "aside" },
    h("time", {}, when(entry)),
    group,
    entry.hex && [" · ", hexLink(reader, entry.hex)],
    action,
  );
}

/** @param {number[]} faces */
export function dice(faces) {
  const shown = faces.slice(0, 14).map((face) => h("span", { class: "die" }, face));
  return h("span", { class: "dice" }, shown, faces.length > 14 && "…");
}

/** @param {Reader} reader */
export function leadList(reader) {
  const rows = [...reader.board.leads.values()].flatMap(([label, terrain, , name, marks]) =>
    marks
      .filter((mark) => mark.kind === "lead")
      .map((mark, index) => {
        const place = h("span", { class: "aside" }, [label, name || terrain].filter(Boolean).join(" · "));
        const parts = [
          thingGlyph(reader.art, /** @type {Thing} */ ({ kind: "trail" })),
          h("span", {}, capital(mark.label ?? "")),
          place,
        ];
        return h(
          "li",
          {},
          button(parts, () => reader.goTo(label), { class: "row", "data-key": `${label} ${index}` }),
        );
      }),
  );
  const rumours = rumourList(reader);
  if (!rows.length && !rumours) return h("p", { class: "empty" }, "No open leads. Exploring turns them up.");
  return [rows.length > 0 && h("ul", { class: "rows" }, rows), rumours];
}

/** @param {Board} board */
export function leadCount(board) {
  const marks = [...board.leads.values()].flatMap((tile) => tile[4]);
  return marks.filter((mark) => mark.kind === "lead").length + board.rumours.length;
}

/** @param {Group} group */
export function goodsLine(group) {
  return Object.entries(group.pack)
    .map(([what, amount]) => `${amount} ${what}`)
    .join(", ");
}

/** @param {import("../types.js").Sent<"Watch">} watch */
export const watchClass = ({ night, state }) => `watch ${state}${night ? " night" : ""}`;
