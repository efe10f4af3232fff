/** What the players have written, as both pages show it. It is text, with no Markdown. A [[name]] is a link, whether or not it leads anywhere. */
/** @import {MapView} from "../map/view.js" @import {Entry, Sent} from "../types.js" @import {Child} from "../dom.js" */
import { button, fill, h, useStylesheet } from "../dom.js";
import { prose, when } from "./reading.js";

/** @typedef {Sent<"Writing">} Writing */

const POINTING_LASTS = 12_000;

/** The page's copy, kept up by the stream of events. */
export class Sheaf {
  allowed = false;
  /** @type {Map<number, Writing>} */
  #notes = new Map();
  #pointed = h("div", { id: "pointed", role: "status" });
  #timer = 0;

  /** @param {MapView} map @param {import("./reading.js").Reader} reader @param {() => void} changed */
  constructor(map, reader, changed) {
    this.map = map;
    this.reader = reader;
    this.changed = changed;
    useStylesheet(new URL("writing.css", import.meta.url));
    document.querySelector("main")?.append(this.#pointed);
  }

  /** @param {Sent<"WritingNews">} news */
  take({ allowed, whole, writing, removed, pointing }) {
    this.allowed = allowed;
    if (whole) this.#notes.clear();
    for (const id of removed) this.#notes.delete(id);
    for (const one of writing) this.#notes.set(one.id, one);
    this.map.setNoted([...new Set(this.all.flatMap(({ hex }) => hex ?? []))]);
    if (pointing) this.#point(pointing);
    this.changed();
  }

  /** Oldest first. */
  get all() {
    return [...this.#notes.values()].sort((a, b) => a.id - b.id);
  }

  /**
   * The journal, oldest first, with each note after the last entry that is no later than it.
   * @param {Entry[]} log @param {boolean} whole If not, notes from before its first entry wait for the earlier ones.
   */
  among(log, whole) {
    const time = (/** @type {Entry | Writing} */ { day, hour, minute }) => (day * 24 + hour) * 60 + minute;
    /** @type {(Entry | Writing)[][]} */
    const runs = [[], ...log.map((entry) => [entry])];
    for (const one of this.all) runs[log.findLastIndex((entry) => time(entry) <= time(one)) + 1].push(one);
    return runs.slice(whole ? 0 : 1).flat();
  }

  /** @param {Writing} one @param {Child} controls @param {boolean} [placed] It is shown under its own hex. */
  row(one, controls, placed = false) {
    const { hex } = one;
    const where = hex && (this.map.tile(hex) ? button(hex, () => this.reader.goTo(hex), { class: "link" }) : hex);
    return h(
      "li",
      { class: "written", "data-key": `written ${one.id}` },
      h(
        "p",
        { class: "aside" },
        h("bdi", {}, one.author),
        ` · ${when(one)}`,
        !placed && where && [" · ", where],
        one.edited && " · edited",
      ),
      h("p", { class: "words", dir: "auto" }, prose(this.reader, one.text)),
      controls,
    );
  }

  /** @param {string} label @param {(one: Writing) => Node} row */
  pinnedTo(label, row) {
    const here = this.all.filter(({ hex }) => hex === label);
    return here.length > 0 && h("ul", { class: "pinned", "aria-label": "The players' notes" }, here.map(row));
  }

  /** Nobody's map is moved for them: they may be in the middle of something. @param {Sent<"Pointing">} pointing */
  #point({ author, hex }) {
    const look = button([h("bdi", {}, author), ` points at ${hex}`], () => this.reader.goTo(hex));
    fill(this.#pointed, look);
    this.map.setPointed(hex);
    this.map.flash([hex]);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      fill(this.#pointed);
      this.map.setPointed(null);
    }, POINTING_LASTS);
  }
}

/** No undo brings a note back, so it is asked twice. @param {boolean} asked @param {(asked: boolean) => void} ask @param {() => unknown} remove */
export function removal(asked, ask, remove) {
  if (!asked) return [button("Remove", () => ask(true), { class: "link" })];
  return [button("Keep", () => ask(false), { class: "quiet" }), button("Remove for good", remove, { class: "danger" })];
}
