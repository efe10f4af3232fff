/** Pointing at the map: selecting a hex, and the route to it with its price. @import {App} from "../app.js" */
import { button, byId, fill, h, messageOf } from "../dom.js";

/** @typedef {{hexes: string[] | null, text: string, brief: string, odds?: string}} Priced */

const REST = 70;

/** @type {Map<string, Priced>} */
const routes = new Map();
let routesFor = "";
/** The previews on their way, by hex. @type {Map<string, AbortController>} */
const asked = new Map();

/** @param {(to: string) => boolean} unwanted */
function giveUp(unwanted) {
  for (const [to, asking] of asked) {
    if (!unwanted(to)) continue;
    asking.abort();
    asked.delete(to);
  }
}

/** The route to a hex, or null until it has come; the app's "route" event says when to look again. @param {App} app @param {string} to */
export function pricedRoute(app, to) {
  const moment = JSON.stringify([app.state, app.active, app.trouble]);
  if (moment !== routesFor) {
    routes.clear();
    giveUp(() => true);
  }
  routesFor = moment;
  if (!routes.has(to) && !asked.has(to) && !app.busy) preview(app, to);
  return routes.get(to) ?? null;
}

/** @param {App} app @param {string} to */
async function preview(app, to) {
  const [asking, query] = [new AbortController(), { to, group: app.active, camp: true }];
  asked.set(to, asking);
  const keep = (/** @type {Priced} */ priced) => {
    if (asking.signal.aborted) return;
    routes.set(to, priced);
    app.dispatchEvent(new Event("route"));
  };
  // Sweeping across the map, or holding an arrow key, asks for nothing until the choice rests.
  await new Promise((rested) => setTimeout(rested, REST));
  if (asking.signal.aborted) return;
  try {
    const { hexes, text, brief: took, after_dark } = await app.look("route", query, asking.signal);
    const brief = `${took}${after_dark ? " · dark ☾" : ` to ${to}`}`;
    keep({ hexes, text, brief });
    const odds = await app.look("odds/route", query, asking.signal).catch(() => null);
    const risk = odds?.lost ? `lost ${Math.round(odds.lost * 100)}%` : "way known";
    if (odds) keep({ hexes, text, brief: `${brief}\n${risk}`, odds: odds.text });
    else if (asking.signal.aborted && !asked.has(to)) routes.delete(to);
  } catch (error) {
    keep({ hexes: null, text: messageOf(error), brief: "no way" });
  }
}

/** @param {App} app */
export function mountPointer(app) {
  const tip = byId("tip");
  /** @type {string | null} */
  let hovered = null;
  const draw = () => {
    const to = hovered ?? app.selected;
    giveUp((label) => label !== to && label !== app.selected);
    const priced = !app.preparing && to !== app.group.hex && app.board.tiles.has(to) ? pricedRoute(app, to) : null;
    app.map.setRoute(priced?.hexes ?? null);
    tip.hidden = !priced || !hovered;
    if (priced)
      fill(
        tip,
        h("b", {}, to),
        ` ${priced.text}`,
        priced.odds && h("small", {}, `Allowing for the dice: ${priced.odds}`),
      );
  };
  app.onMap.onHover = (label, { x, y }) => {
    const map = byId("map");
    tip.style.translate = `${Math.max(0, Math.min(x + 18, map.clientWidth - 290))}px ${Math.min(y + 22, map.clientHeight - 90)}px`;
    if (label === hovered) return;
    hovered = label;
    if (app.group) draw();
  };
  app.onMap.onPick = (label) => app.select(label);
  app.onMap.onOpen = (to) =>
    !app.preparing && to !== app.group.hex && app.play({ action: "move", to, camp: true, group: app.active });
  app.watch(draw);
  for (const event of ["route", "stepped"]) app.addEventListener(event, draw);
  app.addEventListener("step", () => giveUp(() => true));
  const zoom = (/** @type {string} */ sign, /** @type {string} */ title, /** @type {() => void} */ press) =>
    button(sign, press, { title, "aria-label": title });
  fill(
    byId("zoom"),
    zoom("+", "Zoom in", () => app.map.zoomBy(1.35)),
    zoom("−", "Zoom out", () => app.map.zoomBy(1 / 1.35)),
    button("Map", () => wholeMap(app), { title: "Show the whole map" }),
    button("Us", () => home(app), { title: "Back to the acting group" }),
  );
}

/** A phone has no room beside the map, so there the panels stand aside until the next touch. @param {App} app */
export function wholeMap(app) {
  const { classList } = document.body;
  classList.add("whole-map");
  for (const next of ["click", "keydown"]) {
    addEventListener(next, () => classList.remove("whole-map"), { once: true, capture: true });
  }
  app.map.fitBetween(["party", "compass", "zoom"].map(byId));
}

/** @param {App} app */
export function home(app) {
  app.map.centreOn(app.group.hex, { zoom: Math.max(44, app.map.zoom) });
  app.select(app.group.hex);
}
