/** Pointing at the map: selecting a hex, and the route to it with its price. @import {App} from "../app.js" */
import { button, byId, fill, h, messageOf, withoutFlags } from "../dom.js";

/** @typedef {{hexes: string[] | null, text: string, brief: string, odds?: string}} Priced */

/** @type {Map<string, Priced | null>} */
const routes = new Map();
let routesFor = "";

/** The route to a hex, or null while it is being asked for; the app's "route" event says when to look again. @param {App} app @param {string} to */
export function pricedRoute(app, to) {
  const moment = JSON.stringify([app.revision, app.active, app.blind, app.trouble]);
  if (moment !== routesFor) routes.clear();
  routesFor = moment;
  if (routes.has(to)) return routes.get(to) ?? null;
  routes.set(to, null);
  const keep = (/** @type {Priced} */ priced) => {
    if (moment !== routesFor) return;
    routes.set(to, priced);
    app.dispatchEvent(new Event("route"));
  };
  const query = { to, group: app.active };
  app.look("route", query).then(
    async ({ hexes, text, hours, unseen, after_dark }) => {
      const brief = `${hours}${unseen ? "+" : ""} h${after_dark ? " · dark ☾" : ` to ${to}`}`;
      keep({ hexes, text, brief });
      const odds = await app.look("odds/route", query).catch(() => null);
      const risk = odds?.lost ? `lost ${Math.round(odds.lost * 100)}%` : "way known";
      if (odds) keep({ hexes, text, brief: `${brief}\n${risk}`, odds: odds.text });
    },
    (error) => keep({ hexes: null, text: withoutFlags(messageOf(error)), brief: "no way" }),
  );
  return null;
}

/** @param {App} app */
export function mountPointer(app) {
  const tip = byId("tip");
  /** @type {string | null} */
  let hovered = null;
  let settling = 0;
  const draw = () => {
    const to = hovered ?? app.selected;
    const priced = !app.preparing && to !== app.group.hex && app.board.tiles.has(to) ? pricedRoute(app, to) : null;
    app.map.setRoute(priced?.hexes ?? null);
    tip.hidden = !priced || !hovered;
    if (priced) fill(tip, h("b", {}, to), ` ${priced.text}`, priced.odds && h("small", {}, priced.odds));
  };
  /** @type {string | null} */
  let under = null;
  app.onMap.onHover = (label, { x, y }) => {
    const map = byId("map");
    tip.style.translate = `${Math.min(x + 18, map.clientWidth - 290)}px ${Math.min(y + 22, map.clientHeight - 90)}px`;
    if (label === under) return;
    under = label;
    clearTimeout(settling);
    // Sweeping across the map asks for no route until the pointer rests.
    settling = setTimeout(() => {
      hovered = label;
      if (app.group) draw();
    }, 45);
  };
  app.onMap.onPick = (label) => app.select(label);
  app.onMap.onOpen = (to) =>
    !app.preparing && to !== app.group.hex && app.play({ action: "move", to, group: app.active });
  app.watch(draw);
  app.addEventListener("route", draw);
  const zoom = (/** @type {string} */ sign, /** @type {string} */ title, /** @type {() => void} */ press) =>
    h("button", { type: "button", title, "aria-label": title, onclick: press }, sign);
  fill(
    byId("zoom"),
    zoom("+", "Zoom in", () => app.map.zoomBy(1.35)),
    zoom("−", "Zoom out", () => app.map.zoomBy(1 / 1.35)),
    button("Map", () => app.map.fit(), { title: "Show the whole map" }),
    button("Us", () => home(app), { title: "Back to the acting group" }),
  );
}

/** @param {App} app */
export function home(app) {
  app.map.centreOn(app.group.hex, { zoom: Math.max(44, app.map.zoom) });
  app.select(app.group.hex);
}
