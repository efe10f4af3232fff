// Charts of the odds before and after a change to a table or house rule.

/**
 * @typedef {{label: string, before: number, after: number}} Bar
 * @typedef {{title: string, bars: Bar[], note?: string}} OddsChart
 */

const NOISE = 1e-9;
const LEAST_SHOWN = 0.0005;

document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("odds.css", import.meta.url).href }),
);

/**
 * Each chart is a real table, so that a screen reader gets the figures and can skip the bars.
 * @param {OddsChart[]} charts
 * @returns {HTMLElement}
 */
export function oddsCharts(charts) {
  return part("div", "odds-charts", ...charts.map(chart));
}

/** @param {OddsChart} odds */
function chart({ title, bars, note }) {
  const longest = Math.max(NOISE, ...bars.flatMap((bar) => [bar.before, bar.after]));
  const head = part(
    "tr",
    "",
    heading("col", "odds-label", part("span", "odds-unseen", "Result")),
    part("td", "odds-track"),
    heading("col", "odds-figure", part("span", "odds-key odds-before"), "Before"),
    heading("col", "odds-figure", part("span", "odds-key odds-after"), "After"),
    heading("col", "odds-change", part("span", "odds-unseen", "Change")),
  );
  const body = part("tbody", "", ...bars.map((bar) => row(bar, longest)));
  const table = part("table", "", part("caption", "", title), ...(bars.length ? [part("thead", "", head), body] : []));
  return part("div", "odds-chart", table, ...(note ? [part("p", "odds-note", note)] : []));
}

/**
 * @param {Bar} bar
 * @param {number} longest
 */
function row({ label, before, after }, longest) {
  const moved = Math.abs(after - before) >= LEAST_SHOWN;
  const name = heading("row", "odds-label", label);
  name.title = label;
  return part(
    "tr",
    moved ? "odds-moved" : "",
    name,
    part("td", "odds-track", stroke("odds-before", before / longest), stroke("odds-after", after / longest)),
    part("td", "odds-figure odds-was", percent(before)),
    part("td", "odds-figure odds-now", percent(after)),
    part("td", "odds-change", moved ? change(after - before) : ""),
  );
}

/**
 * @param {string} side
 * @param {number} length
 */
function stroke(side, length) {
  const bar = part("span", `odds-bar ${side}`);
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

/**
 * @param {"row" | "col"} scope
 * @param {string} className
 * @param {...(Node | string)} children
 */
function heading(scope, className, ...children) {
  return Object.assign(part("th", className, ...children), { scope });
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function part(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}
