/** The start page's first card: a sandbox, or else empty land, with a preview. @import {Art} from "./map/types.js" @import {Server} from "./server.js" */
import { byId, errorLine, field, fill, form, h, select } from "./dom.js";
import { Layout } from "./map/grid.js";
import { MapView } from "./map/view.js";
import { followTheme } from "./shared/theme.js";

const KINDS = ["a sandbox", "generated, and empty", "blank, to paint"];
const SIZES = ["12 by 9", "20 by 15", "30 by 20", "40 by 30", "100 by 100"];

/** @param {Server<"/api">} server @param {Art} art @param {(options: Record<string, unknown>) => Promise<unknown>} create */
export function offerLand(server, art, create) {
  const map = new MapView(/** @type {HTMLCanvasElement} */ (byId("map")), art);
  followTheme((theme) => map.setTheme(theme));
  const name = h("input", { placeholder: "New campaign", maxlength: 50 });
  const size = select(SIZES, "20 by 15");
  const tops = select(["flat-topped", "pointy-topped"], "flat-topped");
  const land = select(KINDS, KINDS[0]);
  const first = select(["0101", "0000", "A1", "01.01"], "0101");
  const shift = select(["even", "odd"], "even");
  // Only a map that is copied from a book need match one.
  const asPrinted = [field("First hex", first), field("Columns that sit low (rows, to the right)", shift)];
  const solo = h("input", { type: "checkbox" });
  const errors = errorLine();
  let [seed, turn] = [0, 0];
  const chosen = () => {
    const [columns, rows] = size.value.split(" by ").map(Number);
    return { seed, columns, rows, pointy: tops.selectedIndex === 1 };
  };
  const preview = async () => {
    const [mine, sandbox, blank] = [++turn, land.selectedIndex === 0, land.selectedIndex === 2];
    for (const one of asPrinted) one.hidden = !blank;
    // The places of a sandbox lie round its home, so a vast one would only be slower.
    size.options[SIZES.length - 1].disabled = sandbox;
    if (size.selectedOptions[0].disabled) size.selectedIndex--;
    byId("new-title").textContent = sandbox ? "A sandbox" : "New land";
    byId("preview").className = solo.checked && !sandbox ? "withheld" : "making";
    const made = sandbox ? await server.get("sandbox", { ...chosen(), solo: solo.checked }) : null;
    const { chart, start } = made ?? (await server.get("land", chosen()));
    if (mine !== turn) return;
    byId("preview").classList.remove("making");
    byId("premise").textContent =
      made?.premise?.facts.find(({ known }) => known)?.text ?? "Nothing is on it until you key it, or the dice do.";
    if (blank && shift.value === "odd") chart.grid.shift = "odd";
    const layout = new Layout(chart.grid);
    for (const tile of blank ? chart.tiles : []) {
      tile[1] = "blank";
      if (first.value === "0000") {
        const { column, row } = layout.parse(tile[0]);
        tile[0] = layout.label({ column: column - 1, row: row - 1 });
      }
    }
    map.load(chart);
    map.setTokens(blank ? [] : [{ name: "party", hex: start, active: true, next: false }]);
    map.fit(made && solo.checked ? chart.tiles.filter((tile) => tile[2]).map((tile) => tile[0]) : undefined);
  };
  const another = () => {
    seed = Math.floor(Math.random() * 1e9);
    errors.show(preview);
  };
  const begin = () => {
    const { pointy, ...rest } = chosen();
    const [sandbox, terrain] = [land.selectedIndex === 0, land.selectedIndex === 2 ? "blank" : null];
    const numbered = terrain ? { grid: { pointy, shift: shift.value }, first: first.value } : { grid: { pointy } };
    return create({ ...rest, ...numbered, name: name.value, solo: solo.checked, sandbox, terrain });
  };
  for (const control of [size, tops, land, first, shift])
    control.addEventListener("change", () => errors.show(preview));
  // A solo player has glimpsed this seed's land, so gets another.
  solo.addEventListener("change", another);
  const foot = [
    h("button", { class: "primary" }, "Begin here"),
    h("button", { type: "button", onclick: another }, "Another"),
    h("label", {}, solo, " Solo: no referee, no spoilers"),
  ];
  const fields = [field("Name", name), field("Size", size), field("Hexes", tops), field("Land", land), ...asPrinted];
  fill(
    byId("options"),
    form(begin, {}, h("p", { class: "controls" }, foot), h("div", { class: "fields" }, fields), errors.element),
  );
  another();
}
