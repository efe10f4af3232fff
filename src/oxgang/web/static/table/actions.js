/** What the acting group can do here and now, as the server offers it: along the foot of the map, and round the compass. */
/** @import {App} from "../app.js" @import {Command, Offer} from "../types.js" */
import { button, byId, capital, fill, h } from "../dom.js";
import { pricedRoute } from "./pointer.js";

/** As they lie on a number pad. @type {Record<string, string>} */
export const DIRECTION_KEYS = { nw: "7", n: "8", ne: "9", w: "4", e: "6", sw: "1", s: "2", se: "3" };
/** In pixels: the least room for an offer, and the width below which they may have two rows. */
const [ROOM, NARROW] = [94, 640];

/**
 * Do what is offered, first asking for whatever it wants. With `ready`, a text that it suggests is taken unasked.
 * @param {App} app @param {Offer} offer
 */
export function take(app, offer, ready = false) {
  const { command, ask } = offer;
  if (!command) return app.say(offer.why_not);
  if (!ask || (ready && ask.kind === "text" && ask.default)) return app.play(command);
  if (ask.kind !== "hex") return app.set({ question: offer.id });
  return app.selected === app.group.hex ? app.say(`${ask.prompt}.`) : app.play(answered(offer, app.selected));
}

/** @param {App} app @param {Offer} offer */
export function canTake(app, { command, ask }) {
  const picked = ask?.route === "needed" && app.selected !== app.group.hex;
  return !!command && !(picked && pricedRoute(app, app.selected)?.hexes === null);
}

/** @param {Offer} offer @param {string} answer */
export const answered = ({ command, ask }, answer) =>
  /** @type {Command} */ ({ ...command, [ask?.field ?? ""]: answer });

/** @param {App} app @param {"undo" | "redo"} path */
export const retrace = (app, path) => app.step(path, {}).catch((error) => app.fail(error));

/** @param {App} app */
export function toggleDice(app) {
  localStorage.setItem("real-dice", String(!app.realDice));
  app.set({ realDice: !app.realDice });
}

/** @param {App} app @param {string} direction */
export const go = (app, direction) => app.play({ action: "move", to: direction, group: app.active });

/** @param {string} label @param {string} key @param {string} small @param {() => unknown} press @param {Record<string, any>} props */
function control(label, key, small, press, props) {
  const name = h("span", { class: "label" }, label, key && h("kbd", { "aria-hidden": "true" }, key));
  return button([name, small && h("small", {}, small)], press, {
    class: "action minor",
    "data-key": label,
    "aria-keyshortcuts": key || false,
    ...props,
  });
}

/** @param {App} app @param {Offer} offer */
function price(app, { ask, price, detail, after_dark }) {
  if (ask?.kind === "hex" && app.selected === app.group.hex) return price ? `${price}\npick a hex` : "pick a hex";
  if (ask?.route === "priced") return pricedRoute(app, app.selected)?.brief ?? "…";
  const dark = after_dark && (detail ? "☾" : "after dark ☾");
  return `${price}\n${[detail, dark].filter(Boolean).join(" ")}`.trim();
}

/** @param {App} app */
export function mountActions(app) {
  let [unfolded, pointed] = [false, ""];
  const point = (/** @type {string} */ id) => () => {
    pointed = id;
    drawOdds();
  };
  const open = () => (app.preparing ? [] : app.group.offers.filter((offer) => canTake(app, offer)));
  const drawOdds = () => {
    const known = open().filter(({ odds }) => odds);
    const one = known.filter(({ id }) => id === pointed);
    const line = (/** @type {Offer} */ { label, odds }) => h("span", {}, h("b", {}, label), ` ${odds}`);
    fill(byId("odds"), (one.length ? one : known.slice(0, 2)).map(line));
  };
  const draw = () => {
    const [offers, box] = [open(), byId("offers")];
    const across = Math.max(1, Math.floor(box.clientWidth / ROOM));
    const room = across * (box.clientWidth < NARROW ? 2 : 1);
    const move = app.selected !== app.group.hex && offers.find(({ ask }) => ask?.route === "priced");
    const shown = offers.length > room && !unfolded ? offers.slice(0, room - 1) : offers;
    const offered = (/** @type {Offer} */ offer) => {
      const press = () => {
        unfolded = false;
        take(app, offer);
      };
      return control(offer.label, offer.key, price(app, offer), press, {
        class: `action${offer === (move || offers[0]) ? " primary" : ""}`,
        "data-key": offer.id,
        title: offer.odds || false,
        onpointerenter: point(offer.id),
        onpointerleave: point(""),
      });
    };
    const fold = () => {
      unfolded = !unfolded;
      draw();
    };
    const rest = offers.slice(shown.length).map(({ label }) => label);
    const more = { class: "action", "data-key": "more", "aria-expanded": unfolded };
    box.style.setProperty("--across", String(across));
    fill(
      box,
      shown.map(offered),
      offers.length > room && control(unfolded ? "Fewer" : "More", "", rest.join(", "), fold, more),
      app.preparing && h("p", { class: "aside" }, "Preparing: play waits until you press Prepare again, or P."),
    );
    // These keep their places, so that many Undos in a row never run into Redo.
    const step = (/** @type {"undo" | "redo"} */ path, /** @type {string} */ key) =>
      control(capital(path), key, "", () => retrace(app, path), {
        class: `action minor${app.can[path] ? "" : " absent"}`,
      });
    const dice = control("Dice", "D", app.realDice ? "mine" : "auto", () => toggleDice(app), {
      role: "switch",
      "aria-checked": app.realDice,
      "aria-label": "Real dice",
      title: "Roll your own dice, and be asked for each by name",
    });
    fill(byId("steps"), step("undo", "Z"), step("redo", "Y"), dice);
    drawOdds();
    drawCompass(app);
  };
  app.watch(draw);
  app.addEventListener("route", draw);
  addEventListener("resize", () => app.changed());
}

/** @param {App} app */
function drawCompass(app) {
  const { neighbours, lost_on } = app.group;
  const ways = neighbours.map(({ direction, hex, terrain, hours, price, after_dark }) => {
    const cost = hours ? price : terrain ? "no way" : "?";
    const title = `Move ${direction.toUpperCase()} to ${hex}: ${capital(terrain ?? "unseen")}, ${cost}${after_dark ? ", arrives after dark" : ""}`;
    const props = {
      class: `way ${direction}${after_dark ? " dark" : ""}`,
      title,
      "aria-label": title,
      "aria-keyshortcuts": DIRECTION_KEYS[direction],
      "data-key": direction,
    };
    return button([h("b", {}, direction.toUpperCase()), h("small", {}, cost)], () => go(app, direction), props);
  });
  byId("compass").classList.toggle("pointy", app.board.grid.pointy);
  fill(
    byId("compass"),
    ways,
    h(
      "span",
      { class: "risk" },
      lost_on ? ["lost on", h("b", { class: lost_on.length > 5 && "long" }, lost_on)] : "way known",
    ),
  );
}
