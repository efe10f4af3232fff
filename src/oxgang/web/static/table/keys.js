/** The keyboard. @import {App} from "../app.js" */
import { byId } from "../dom.js";
import { answered, DIRECTION_KEYS, go, retrace, take, toggleDice } from "./actions.js";
import { togglePrepare } from "./bar.js";
import { feedFaces, giveFace } from "./dice.js";
import { openDialog } from "./menu.js";
import { home, wholeMap } from "./pointer.js";

/** @param {App} app @returns {[key: string, meaning: string, run: () => unknown][]} */
export function otherKeys(app) {
  const click = (/** @type {string} */ id) => () => document.getElementById(id)?.click();
  // Unless the form has the focus, the words meant for it will play the game.
  const onHex = (/** @type {string} */ id) => () => {
    if (app.browsing.page) {
      app.browsing.leaveFor(app.selected);
      app.changed();
    }
    if (document.getElementById(id)) return click(id)();
    /** @type {HTMLElement | null} */ (document.querySelector("#hex .draft :is(textarea, input)"))?.focus();
  };
  const nextGroup = () => {
    const { groups } = app.board;
    app.activate(groups[(groups.indexOf(app.group) + 1) % groups.length].name);
  };
  const journal = () => {
    click("tab-log")();
    byId("journal").focus();
  };
  const rolls = () => {
    click("tab-log")();
    app.dispatchEvent(new Event("rolls"));
  };
  return [
    ["Z", "Undo", () => retrace(app, "undo")],
    ["Y", "Redo", () => retrace(app, "redo")],
    ["R", "The latest rolls, to reroll or pick", rolls],
    ["D", "Your own dice, or automatic ones", () => toggleDice(app)],
    ["G", "Act for the next group", nextGroup],
    ["H", "Back to the acting group", () => home(app)],
    ["/", "The box: go to, roll, do or ask", () => byId("search").querySelector("input")?.focus()],
    [
      "L",
      "Open leads, or the log",
      () => click(byId("tab-leads").matches("[aria-pressed=true]") ? "tab-log" : "tab-leads")(),
    ],
    ["N", "Note on the selected hex", onHex("add-note")],
    ["K", "Key the selected hex", onHex("add-key")],
    ["W", "Write in the journal", journal],
    ["P", "Prepare the map", () => togglePrepare(app)],
    ["V", "See the players' view", () => !app.board.solo && app.flip()],
    ["+", "Zoom in", () => app.map.zoomBy(1.35)],
    ["-", "Zoom out", () => app.map.zoomBy(1 / 1.35)],
    ["0", "Show the whole map", () => wholeMap(app)],
    ["?", "This list", () => openDialog(app, "help")],
  ];
}

/** @type {Record<string, "up" | "down" | "left" | "right">} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** @param {App} app */
export function mountKeys(app) {
  const map = byId("map");
  let [lastFaceAt, lastTypedAt] = [-Infinity, -Infinity];
  /** Enter acts on the map only if the last thing done was done there, and did not merely hand it the focus. */
  let onMapLast = true;
  for (const event of ["change", "stepped"]) app.addEventListener(event, () => feedFaces(app));
  addEventListener("pointerdown", ({ target }) => {
    [lastTypedAt, onMapLast] = [-Infinity, target === map];
  });
  const guardEnter = (/** @type {KeyboardEvent} */ event) => {
    const onMap = event.target === map || event.target === document.body;
    if (event.key !== "Enter") onMapLast ||= event.key in ARROWS || event.key === "Tab" || event.key.length === 1;
    else if (!onMap) onMapLast = false;
    else if (!onMapLast) event.stopImmediatePropagation();
  };
  addEventListener("keydown", guardEnter, { capture: true });

  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (!app.group || document.querySelector(".leaving")) {
      const pressed = !(event.repeat || event.ctrlKey || event.metaKey || target.matches("input, textarea"));
      return pressed && event.key.toUpperCase() === "V" && app.flipToTheirs();
    }
    // Someone who has opened a list to pick from may well type what they want.
    const picking = !!target.closest(".rolls > li")?.querySelector(".picks");
    const typing = picking || target.matches("input, textarea, select, form *");
    const key = event.key === "=" ? "+" : event.key.toUpperCase();
    const chord = event.ctrlKey || event.metaKey;
    const forDice = target.closest("#notice form") && app.asking ? /^(R|ESCAPE)$/ : /^(\d|R|ESCAPE)$/;
    if (app.busy && app.realDice && !chord && forDice.test(key) && !(typing && !target.closest("#notice"))) {
      event.preventDefault();
      lastFaceAt = event.timeStamp;
      if (!event.repeat) giveFace(app, key === "R" ? "rest" : key === "ESCAPE" ? null : Number(key) || 10);
      return;
    }
    if (key === "ESCAPE" && app.question) app.set({ question: "" });
    // If a box vanishes under someone's fingers, the rest of their sentence must not play the game.
    if (typing || (target === document.body && event.timeStamp - lastTypedAt < 1000)) {
      lastTypedAt = event.key.length === 1 ? event.timeStamp : -Infinity;
      if (event.key === "Escape") leave(target);
      return;
    }
    if (event.key in ARROWS && !chord) {
      event.preventDefault();
      map.focus();
      const label = app.map.step(app.selected, ARROWS[event.key]);
      app.map.reveal(label);
      return app.select(label);
    }
    const asked = app.group.offers.find(({ id }) => id === app.question);
    if (asked && /^\d$/.test(key) && !chord) {
      const option = asked.ask?.options[Number(key) - 1];
      lastFaceAt = event.timeStamp;
      return option && !event.repeat && app.play(answered(asked, option.value));
    }
    // One die too many must not march the party off.
    if (/^\d$/.test(key) && event.timeStamp - lastFaceAt < 1500) return;
    const onMap = target === map || target === document.body;
    const run = chord
      ? (key === "Z" || key === "Y") && bound(app, event.shiftKey ? "Y" : key)
      : bound(app, key === "ENTER" && onMap && !app.preparing ? "M" : key);
    if (key === "ESCAPE") app.set({ notice: null });
    if (!run) return;
    event.preventDefault();
    if (!event.repeat || key === "+" || key === "-") run();
  });

  app.addEventListener("hex", () => {
    if (document.activeElement !== byId("map") || !app.page) return;
    const { hex, terrain, found, leads } = app.page.hex;
    byId("spoken").textContent = [
      `${hex}, ${terrain ?? "unseen"}.`,
      ...[...found, ...leads].map((thing) => thing.sentence),
    ].join(" ");
  });
}

/** Back to the map, closing the form if nothing has been typed in it. @param {HTMLElement} target */
function leave(target) {
  const draft = target.closest(".draft:not(.touched)");
  /** @type {HTMLElement | null | undefined} */ (draft?.querySelector('[data-key="Cancel"]'))?.click();
  byId("map").focus();
}

/** @param {App} app @param {string} key @returns {(() => unknown) | undefined} */
function bound(app, key) {
  const offer = app.group.offers.find((one) => one.key === key);
  const way = app.group.neighbours.find(({ direction }) => DIRECTION_KEYS[direction] === key);
  if ((offer || way) && app.preparing) return () => app.say("Play waits while you prepare. Press P to go back to it.");
  if (offer) return () => take(app, offer, true);
  return way ? () => go(app, way.direction) : otherKeys(app).find(([other]) => other === key)?.[2];
}
