/** Charts of the odds before and after a change to a table or house rule. */
import { h, useStylesheet } from "./dom.js";

/** @typedef {{label: string, before: number, after: number}} Bar */
/** @typedef {{title: string, bars: Bar[], note?: string}} OddsChart */

const NOISE = 1e-9;
const LEAST_SHOWN = 0.0005;

useStylesheet(new URL("odds.css", import.meta.url));

/**
 * Each chart is a real table, so that a screen reader gets the figures and can skip the bars.
 * @param {OddsChart[]} charts @returns {HTMLElement}
 */
export function oddsCharts(charts) {
  return h("div", { class: "odds-charts" }, charts.map(chart));
}

/** @param {OddsChart} odds */
function chart({ title, bars, note }) {
  const longest = Math.max(NOISE, ...bars.flatMap((bar) => [bar.before, bar.after]));
  const head = h(
    "tr",
    {},
    h("th", { scope: "col", class: "odds-label" }, h("span", { class: "odds-unseen" }, "Result")),
    h("td"),
    h("th", { scope: "col", class: "odds-figure" }, h("span", { class: "odds-key odds-before" }), "Before"),
    h("th", { scope: "col", class: "odds-figure" }, h("span", { class: "odds-key odds-after" }), "After"),
    h("th", { scope: "col", class: "odds-change" }, h("span", { class: "odds-unseen" }, "Change")),
  );
  const rows = bars.map((bar) => row(bar, longest));
  return h(
    "div",
    { class: "odds-chart" },
    h("table", {}, h("caption", {}, title), rows.length > 0 && [h("thead", {}, head), h("tbody", {}, rows)]),
    note ? h("p", { class: "odds-note" }, note) : null,
  );
}

/** @param {Bar} bar @param {number} longest */
function row({ label, before, after }, longest) {
  const moved = Math.abs(after - before) >= LEAST_SHOWN;
  return h(
    "tr",
    { class: moved && "odds-moved" },
    h("th", { scope: "row", class: "odds-label" }, label),
    h("td", {}, stroke("odds-before", before / longest), stroke("odds-after", after / longest)),
    h("td", { class: "odds-figure odds-was" }, percent(before)),
    h("td", { class: "odds-figure odds-now" }, percent(after)),
    h("td", { class: "odds-change" }, moved && change(after - before)),
  );
}

/** @param {string} side @param {number} length */
function stroke(side, length) {
  const bar = h("span", { class: `odds-bar ${side}` });
  bar.style.width = length ? `max(2px, ${100 * length}%)` : "0";
  return bar;
}

/** Never 0% for what can happen, nor 100% for what can fail to. @param {number} chance */
function percent(chance) {
  const shown = Number((100 * chance).toFixed(1));
  if (shown === 0 && chance > 0) return "<0.1%";
  return shown === 100 && chance < 1 - NOISE ? ">99.9%" : `${shown}%`;
}

/** In percentage points. @param {number} by */
function change(by) {
  return `${by > 0 ? "+" : "−"}${percent(Math.abs(by)).slice(0, -1)}`;
}
