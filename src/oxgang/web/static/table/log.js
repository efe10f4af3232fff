/** The log, newest first, and the list of open leads. @import {App} from "../app.js" @import {Entry, Roll} from "../types.js" */
import { button, byId, counted, errorLine, fill, h, hold, lineForm } from "../dom.js";
import { premiseStep } from "../shared/lore.js";
import { fetched, indexList } from "../shared/memory.js";
import { dice, entryStamp, entryText, leadCount, leadList } from "../shared/reading.js";
import { openDialog } from "./menu.js";
import { mountWriting, writingCount, writingList } from "./writing.js";

const MOST_ROLLS = 300;

/** @param {App} app */
export function mountLog(app) {
  mountWriting(app);
  let tab = "log";
  /** Rows by what they show, so that one that is open stays open. @type {Map<string, HTMLElement>} */
  let rows = new Map();
  const text = h("input", {
    "aria-label": "Journal entry",
    required: true,
    id: "journal",
    autocomplete: "off",
  });
  const write = (/** @type {string} */ line) => app.act({ action: "journal", text: line, group: app.active });
  const journal = lineForm(write, " ", text, h("button", {}, "Write"));
  const list = h("ol", { class: "log", "aria-label": "Log, newest first" });
  const errors = errorLine();
  const [index, premise] = [fetched(() => draw()), fetched(() => draw())];
  const earlier = () =>
    errors.attempt(async () => {
      await app.board.readEarlier((limit) => app.look("log", { limit }));
      draw();
    });
  const draw = () => {
    const { log, solo } = app.board;
    text.placeholder = solo ? "Write in the journal…" : "Write for the players to read…";
    const turn = (/** @type {string} */ name, /** @type {string} */ label) => {
      const press = () => {
        tab = name;
        if (!byId("story").offsetParent) byId("taller").click();
        draw();
      };
      return button(label, press, { id: `tab-${name}`, "data-key": name, "aria-pressed": tab === name });
    };
    const [leads, written] = [leadCount(app.board), writingCount()];
    byId("side").dataset.tab = tab;
    if (tab === "written" && !written) tab = "log";
    fill(
      byId("tabs"),
      turn("log", app.blind ? "Journal" : "Log"),
      turn("leads", leads ? `Leads (${leads})` : "Leads"),
      turn("index", "Index"),
      written > 0 && turn("written", "Notes"),
    );
    if (tab === "written") return fill(byId("tab"), writingList(app));
    if (tab === "index") {
      const listed = index(
        `${app.state}`,
        () => app.look("index"),
        (headings) => indexList(app, headings),
      );
      return fill(
        byId("tab"),
        listed,
        button("Sessions and recaps", () => openDialog(app, "sessions"), { class: "quiet" }),
      );
    }
    if (tab === "leads") {
      const whole = button("The premise, and the brief", () => openDialog(app, "brief"), { class: "quiet" });
      const trail = premise(
        app.state,
        () => app.look("lore", { kind: "region" }),
        (regions) => premiseStep(app, regions, whole),
      );
      return fill(byId("tab"), trail, leadList(app));
    }
    const next = new Map();
    for (const [index, entry] of log.entries()) {
      const latest = index === log.length - 1 && app.can.reroll;
      let key = JSON.stringify([entry, latest && app.state, app.board.groups.length > 1, app.vocabulary.rolled]);
      while (next.has(key)) key += "+";
      next.set(key, rows.get(key) ?? hold(entryRow(app, entry, latest)));
    }
    // Opening the latest rolls scrolls down to them, which would leave the next result out of sight.
    const was = [...rows.values()].at(-1);
    const overtaken = was !== [...next.values()].at(-1) && was?.querySelector("details[open]");
    rows = next;
    const first = app.group.offers.find(({ command }) => command);
    fill(list, [...rows.values()].reverse());
    fill(
      foot,
      !log.length && h("p", { class: "empty" }, `Nothing has happened yet. Try ${first?.label ?? "Survey"}.`),
      app.board.hasEarlier && button("Earlier entries", earlier, { class: "quiet" }),
      errors.element,
    );
    fill(byId("tab"), journal, list, foot);
    if (overtaken) byId("tab").scrollTop = 0;
  };
  const foot = h("div");
  app.watch(draw);
  app.addEventListener("rolls", () => {
    const latest = app.can.reroll && list.firstElementChild?.querySelector("details");
    if (!latest)
      return app.say("The latest entry has no roll to change. For what a hex holds, use Roll again in its panel.");
    latest.open = true;
    latest.querySelector("summary")?.focus();
  });
}

/** @param {App} app @param {Entry} entry @param {boolean} latest */
function entryRow(app, entry, latest) {
  const count = entry.roll_count ?? entry.rolls.length;
  const rolls = h("ol", { class: "rolls" });
  const errors = errorLine();
  const open = () =>
    errors.attempt(async () => {
      if (rolls.childElementCount) return;
      /** @type {Roll[]} */
      const all = entry.rolls.length < count ? (await app.server.get(`log/${entry.number}`)).rolls : entry.rolls;
      const rest = count > MOST_ROLLS && h("li", { class: "aside" }, `and ${count - MOST_ROLLS} more`);
      fill(
        rolls,
        all.slice(0, MOST_ROLLS).map((roll, index) => rollRow(app, roll, latest ? index + 1 : 0, errors.attempt)),
        rest,
      );
    });
  const faces = entry.rolls.flatMap((roll) => roll.faces);
  const summary = h(
    "summary",
    { "aria-label": `${counted(count, "roll")}: ${faces.slice(0, 14).join(", ")}` },
    faces.length ? dice(faces) : `${counted(count, "roll")} `,
    latest && h("span", { class: "aside" }, "reroll or pick ", h("kbd", {}, "R")),
  );
  const unfolded = latest && !!entry.rerolled;
  if (unfolded) open();
  return h(
    "li",
    { class: `entry${entry.replaced ? " replaced" : ""}${entry.public === false ? " private" : ""}` },
    entryStamp(app, entry),
    entryText(app, entry),
    entry.rerolled && h("p", { class: "aside" }, entry.rerolled),
    ...entry.encounters.map(
      ({ hex, thing }) =>
        thing.known === false &&
        !entry.replaced &&
        button(`Show ${thing.name} to the players`, () => app.play({ action: "show", hexes: [hex], id: thing.id }), {
          class: "quiet",
        }),
    ),
    app.manner(entry) === "can be a note" &&
      !app.flipped &&
      button(
        "Drop into the selected hex",
        () => app.play({ action: "note", hex: app.selected, text: entry.text, public: entry.public !== false }),
        { class: "quiet" },
      ),
    count > 0 &&
      h(
        "details",
        { open: unfolded, ontoggle: open },
        summary,
        latest && placed(app, entry),
        rolls,
        !latest && standing(app, entry),
        errors.element,
      ),
  );
}

/** Says so, if the entry found what its own rolls did not make. @param {App} app @param {Entry} entry */
function placed(app, { hex, found }) {
  const beforehand = found.some(
    (thing) => "keyed" in thing && thing.keyed && app.vocabulary.rolled?.includes(thing.kind),
  );
  if (!hex || !beforehand) return false;
  return h(
    "p",
    { class: "aside" },
    "What was found was placed beforehand, so these rolls do not change it. Use Roll again in ",
    button(hex, () => app.goTo(hex), { class: "link" }),
    ".",
  );
}

/** Why an earlier entry's rolls have no buttons, and what can be done instead. @param {App} app @param {Entry} entry */
function standing(app, entry) {
  if (app.flipped || entry.replaced) return false;
  const { hex } = entry;
  const rolled = hex && entry.found.some(({ kind }) => app.vocabulary.rolled?.includes(kind));
  return h(
    "p",
    { class: "aside" },
    "Play has moved on from these rolls. To change them, undo back to here.",
    rolled && [
      " What was found can be ",
      button(`rolled again in ${hex}`, () => app.goTo(hex), { class: "link" }),
      ".",
    ],
  );
}

/** @param {App} app @param {Roll} roll @param {number} number Its number, if it can be changed. @param {(work: () => unknown) => void} attempt */
function rollRow(app, roll, number, attempt) {
  const name = roll.where ? `${roll.name}, ${roll.where}` : roll.name;
  const change = (/** @type {object} */ body) => attempt(() => app.step("reroll", { roll: number, ...body }, true));
  const picker = hold(h("span", { class: "picker" }));
  const pick = () =>
    attempt(async () => {
      const picks = await app.look(`rolls/${number}`);
      const option = (/** @type {(typeof picks)[0]} */ { label, pick, current }) =>
        button(label, () => change({ pick }), { class: "quiet", "aria-current": current });
      fill(
        picker,
        !picker.childElementCount && h("div", { class: "picks", role: "group", "aria-label": name }, picks.map(option)),
      );
      picker.firstElementChild?.scrollIntoView({ block: "nearest" });
    });
  return h(
    "li",
    { class: roll.hidden && !app.blind ? "hidden" : "" },
    h(
      "span",
      { class: "what" },
      h("span", { class: "aside" }, `${name} ${roll.die}`),
      h("span", {}, dice(roll.faces), roll.text, roll.how && h("i", {}, ` (${roll.how})`)),
    ),
    number > 0 && [
      !roll.options && button("Reroll", () => change({}), { class: "quiet", "aria-label": `Reroll ${name}` }),
      button(roll.options ? "Change" : "Pick", pick, { class: "quiet", "aria-label": `Pick ${name}` }),
      picker,
    ],
  );
}
