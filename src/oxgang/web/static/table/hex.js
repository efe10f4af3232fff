/** The selected hex: all that it holds, who knows what, and the means to change both. */
/** @import {App} from "../app.js" @import {Command, Hex, Thing} from "../types.js" */
import { button, byId, errorLine, fill, form, h, hold } from "../dom.js";
import { draft } from "../drafts.js";
import { hexLore, subjectPage, thingsOf, wayBack } from "../shared/lore.js";
import { clueLine, hexHeading, history, thingRow } from "../shared/reading.js";
import { rollAgain } from "./again.js";
import { editForm, hexForm, idOf, keyForm } from "./keying.js";
import { subjectForm } from "./pen.js";
import { pinnedNotes } from "./writing.js";

/** @type {Record<string, string>} */
const WAITS_FOR = { sight: "until seen", entry: "until entered", survey: "until surveyed", explore: "until explored" };
const DETAILED = ["site", "secret", "water", "road"];

/** @param {App} app */
export function mountHex(app) {
  const errors = errorLine();
  /** Open forms and unsent notes by hex, kept through every redrawing. @type {Map<string, HTMLElement>} */
  const drafts = new Map();
  let drawnFor = "";
  /** The one thing whose rolls are open. @type {{key: string} & ReturnType<typeof rollAgain> | null} */
  let rolling = null;
  const press = (/** @type {Command} */ command) => () => errors.show(() => app.act(command));

  /** The keys of those that have been typed in, which open again after a reload. */
  const begun = draft("open forms");
  /** @param {string} key @param {boolean} open */
  const remember = (key, open) => begun.write({ ...begun.read(), [key]: open || undefined });

  /** @param {string} key @param {(done: () => void) => HTMLElement} make */
  const makeDraft = (key, make) => {
    const made = make(() => {
      drafts.delete(key);
      remember(key, false);
      draw();
      byId("map").focus();
    });
    made.addEventListener("input", () => {
      made.classList.add("touched");
      remember(key, true);
    });
    drafts.set(key, hold(made));
    return made;
  };
  /** @param {string} key @param {(done: () => void) => HTMLElement} make */
  const openOne = (key, make) =>
    drafts.get(key) ?? (begun.read()?.[key] && app.vocabulary.weather.length > 0 && makeDraft(key, make));
  /** @param {string} key @param {(done: () => void) => HTMLElement} make */
  const openDraft = (key, make) => () => {
    const made = makeDraft(key, make);
    draw();
    made.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null} */ (made.querySelector("input, textarea"))?.focus();
  };

  /** One click shows or hides, and the button always says which it is now. @param {boolean} known @param {string} what @param {object} target @param {string} [state] */
  const knowledge = (known, what, target, state = known ? "Shown" : "Hidden") =>
    button(state, press(/** @type {Command} */ ({ action: known ? "hide" : "show", ...target })), {
      class: `knowledge ${known ? "shown" : "unshown"}`,
      title: `${known ? "Hide" : "Show"} ${what} ${known ? "from" : "to"} the players`,
      "aria-label": `${state}. ${known ? "Hide" : "Show"} ${what}`,
      "data-key": `know ${what} ${JSON.stringify(target)}`,
    });

  /** A hex can be half known: its terrain seen, but its name or all that it holds kept back. @param {Hex} hex */
  const knowledgeOf = (hex) => {
    const target = { hexes: [hex.hex] };
    if (!hex.seen || !(hex.veiled || hex.name_hidden)) return knowledge(hex.seen, "the hex", target);
    return h(
      "p",
      { class: "controls" },
      knowledge(true, "the hex", target, "Terrain shown"),
      knowledge(false, "the rest", target, hex.veiled ? "Rest hidden" : "Name hidden"),
    );
  };

  /** @param {Hex} hex @param {Thing} thing @param {import("../dom.js").Child} lore */
  const row = (hex, thing, lore) => {
    const id = idOf(app, hex, thing);
    const key = `${hex.hex} ${id}`;
    const edit = (/** @type {() => void} */ done) => editForm(app, hex.hex, id, thing, done);
    const editable = !app.blind || (!app.flipped && thing.kind === "note");
    const rolled = !app.flipped && app.vocabulary.rolled?.includes(thing.kind);
    const roll = (/** @type {boolean} */ open) => () => {
      rolling = open ? { key, ...rollAgain(app, hex.hex, id, roll(false)) } : null;
      draw();
    };
    const offers = hex.hex === app.group.hex && hex.leads.includes(thing) ? app.group.offers : [];
    const follow = offers.find(({ id }) => id === `follow ${thing.id}`)?.command;
    const known = app.blind || (!!thing.known && !hex.veiled);
    const target = { hexes: [hex.hex], id: thing.id };
    const state =
      thing.kind === "note"
        ? known
          ? "Public"
          : "Private"
        : known
          ? "Shown"
          : `Hidden ${WAITS_FOR[thing.reveal ?? ""] ?? ""}`.trim();
    const dangers = /** @type {const} */ (["guard", "trap"]).map((part) => {
      const shown = !!thing[`${part}_known`];
      return knowledge(
        shown,
        `the ${part}`,
        { ...target, part },
        `${part === "guard" ? "Guard" : "Trap"} ${shown ? "shown" : "hidden"}`,
      );
    });
    const named = app.blind ? id : `${thing.kind} ${id}`;
    const controls = h(
      "p",
      { class: "controls" },
      follow && button("Follow", press(follow), { "aria-label": `Follow lead ${thing.id}` }),
      !app.blind && [
        knowledge(known, `the ${thing.kind === "road" ? thing.name : thing.kind}`, target, state),
        ...(thing.kind === "secret" && known ? dangers : []),
      ],
      editable && button("Edit", openDraft(key, edit), { class: "quiet", "aria-label": `Edit ${named}` }),
      rolled && button("Roll again", roll(true), { class: "quiet", "aria-label": `Roll ${named} again` }),
    );
    if (rolling?.key === key) rolling.update();
    const open = (editable && openOne(key, edit)) || (rolling?.key === key && hold(rolling.element));
    return thingRow(app, thing, open || controls, !known, lore);
  };

  /** @param {Hex} hex */
  const tools = (hex) => {
    const [here, group] = [hex.hex === app.group.hex, app.active];
    const quiet = { class: "quiet" };
    const keyOf = (/** @type {string} */ name) => `${hex.hex} + ${name}`;
    /** An open form, or else the button that opens it. @param {string} label @param {object} props @param {(done: () => void) => HTMLElement} make */
    const opener = (label, props, make) => {
      const open = openOne(keyOf(label), make);
      return { open, button: !open && button(label, openDraft(keyOf(label), make), { ...quiet, ...props }) };
    };
    const openers = [
      opener("Note", { id: "add-note", "aria-label": "Write a note" }, (done) => noteForm(app, hex.hex, done)),
    ];
    if (!app.blind)
      openers.push(
        opener("Key", { id: "add-key", "aria-label": "Key a site or secret" }, (done) => keyForm(app, hex.hex, done)),
      );
    if (!app.flipped && hex.terrain) {
      const label = app.blind && hex.terrain === "blank" ? "Paint this hex" : "Edit hex";
      openers.push(opener(label, {}, (done) => hexForm(app, hex, done)));
    }
    if (!app.flipped)
      openers.push(
        opener("Someone", { "aria-label": "Add someone or something" }, (done) => subjectForm(app, hex.hex, done)),
      );
    const bare = !app.flipped && hex.found.some(({ kind, subject }) => !subject && DETAILED.includes(kind));
    return [
      ...openers.map(({ open }) => open),
      h(
        "p",
        { class: "controls tools" },
        openers.map((one) => one.button),
        bare && button("Give details", press({ action: "flesh", hexes: [hex.hex] }), quiet),
        here && hex.surveyed && button("Survey again", press({ action: "survey", again: true, group }), quiet),
        !here &&
          button("Place here", press({ action: "place", hex: hex.hex, group }), {
            ...quiet,
            title: `Put ${group} here, with no time or dice`,
          }),
        !here &&
          app.board.terrains.some(({ ground }) => ground === "water") &&
          button("Go by water", press({ action: "move", to: hex.hex, force: true, group }), {
            ...quiet,
            title: "Move here, crossing open water if that is quickest",
          }),
      ),
    ];
  };

  const draw = () => {
    if (!app.page) return fill(byId("hex"));
    const [{ hex, log }, open] = [app.page, app.browsing.page];
    const reading = open?.subject.id ?? hex.hex;
    if (drawnFor !== reading) [errors.element.textContent, byId("hex").scrollTop] = ["", 0];
    drawnFor = reading;
    byId("hex").classList.toggle("storied", !!open || app.page.lore.length > 0);
    if (open) return fill(byId("hex"), wayBack(app), subjectPage(app, open));
    const [things, lore] = [thingsOf(hex), hexLore(app, app.page)];
    fill(
      byId("hex"),
      wayBack(app),
      hexHeading(app, hex, !app.blind && knowledgeOf(hex)),
      things.length > 0 &&
        h(
          "ul",
          { class: "things", "data-key": hex.hex },
          things.map((thing) => row(hex, thing, lore.of(thing))),
        ),
      !things.length && h("p", { class: "empty" }, hex.surveyed ? "Surveyed: nothing of note." : "Not surveyed yet."),
      clueLine(hex, hex.hex === app.group.hex ? app.group.clue_dice : 0),
      lore.rest,
      pinnedNotes(app, hex.hex),
      errors.element,
      tools(hex),
      log.length > 0 &&
        h("details", {}, h("summary", { "data-key": "history" }, "What happened here"), history(app, log)),
    );
    byId("hex").classList.toggle("writing", !!byId("hex").querySelector(".draft"));
  };
  app.watch(draw);
  app.addEventListener("hex", draw);
}

/** A solo player has nobody to keep a note from, and could not read a private one. @param {App} app @param {string} hex @param {() => void} done */
function noteForm(app, hex, done) {
  const text = h("textarea", { "aria-label": `Note on ${hex}`, rows: 3, required: true });
  const shared = h("input", { type: "checkbox", checked: app.blind, disabled: app.blind });
  const save = async () => (await app.act({ action: "note", hex, text: text.value, public: shared.checked })) && done();
  const foot = h(
    "p",
    { class: "controls" },
    h("button", { class: "primary" }, "Save note"),
    button("Cancel", done),
    !app.board.solo && h("label", {}, shared, " Players can read it"),
  );
  return form(save, { class: "draft" }, text, foot);
}
