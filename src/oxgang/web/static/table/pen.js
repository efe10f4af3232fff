/** The means to show, hide and change subjects and their facts, which keep out of the way until they are wanted. */
/** @import {App} from "../app.js" @import {Child} from "../dom.js" @import {Pen} from "../shared/lore.js" @import {Command, Fact, Lore, Sent} from "../types.js" */
import { button, field, form, growing, h, select } from "../dom.js";
import { SORTS } from "../shared/lore.js";

/** @typedef {{at: string, rows?: Sent<"Option">[], text?: string, form?: "rename" | "add"}} Open */

const KINDS = ["person", "creature", "faction", "place"];
const QUIET = { class: "quiet" };

/** @param {App} app @returns {Pen} */
export function penOf(app) {
  /** The one fact or subject whose tools are out. @type {Open} */
  let open = { at: "" };
  let filter = "";
  const bringOut = (/** @type {Open} */ wanted) => {
    [open, filter] = [wanted, ""];
    app.changed();
    const tools = document.querySelector(".lore .wanted");
    tools?.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null | undefined} */ (tools?.querySelector("input, textarea"))?.focus();
  };
  const putAway = () => bringOut({ at: "" });
  addEventListener("keydown", ({ key }) => {
    const writing = open.form || open.text !== undefined;
    if (key === "Escape" && open.at && !writing) putAway();
  });
  const press = (/** @type {Command} */ command) => () => app.play(command);
  /** @param {string} label @param {() => Promise<Open>} read */
  const fetching = (label, read) => button(label, () => read().then(bringOut, (error) => app.fail(error)), QUIET);

  /** @param {string} key @param {string} save @param {() => Command} command @param {Child[]} fields */
  const editing = (key, save, command, ...fields) =>
    form(
      async () => (await app.act(command())) && putAway(),
      { class: "draft wanted", "data-key": key },
      ...fields,
      h("p", { class: "controls" }, h("button", { class: "primary" }, save), button("Cancel", putAway)),
    );

  /** @param {Lore} subject @param {Fact} [fact] @param {string} [written] */
  const factForm = ({ id }, fact, written = "") => {
    const text = growing(h("textarea", { rows: 3, required: true, value: written }));
    const sort = select(Object.keys(SORTS), fact?.sort ?? "learned");
    const command = () =>
      /** @type {Command} */ ({
        action: "write-fact",
        subject: id,
        key: fact?.key,
        text: text.value,
        sort: sort.value,
      });
    const fields = [field("Fact", text, "[[Name]] is a link."), !app.blind && field("Comes out as", sort)];
    return editing(`fact ${id} ${fact?.key ?? ""}`, "Save fact", command, fields);
  };

  /** @param {Lore} subject @param {string} key @param {Sent<"Option">[]} rows */
  const picker = ({ id }, key, rows) => {
    const oninput = (/** @type {Event} */ { target }) => {
      filter = /** @type {HTMLInputElement} */ (target).value.toLowerCase();
      app.changed();
    };
    const option = (/** @type {Sent<"Option">} */ { number, text, current }) =>
      button(text, () => app.play({ action: "reroll-fact", subject: id, key, pick: number }).then(putAway), {
        ...QUIET,
        title: text,
        "aria-current": current,
      });
    const fitting = rows.filter(({ text }) => text.toLowerCase().includes(filter));
    return h(
      "div",
      { class: "wanted rows-to-pick", role: "group", "aria-label": "Rows that fit" },
      h(
        "p",
        { class: "inline" },
        h("input", { type: "search", placeholder: "Filter…", "aria-label": "Filter", "data-key": "filter", oninput }),
        button("Cancel", putAway, QUIET),
      ),
      h("div", { class: "picks" }, fitting.map(option), !fitting.length && "No row has those words."),
    );
  };

  /** @param {Lore} subject @param {string} key @param {string} at @param {string} [what] */
  const redrawing = ({ id }, key, at, what = "") => [
    button(`Reroll${what}`, press({ action: "reroll-fact", subject: id, key }), {
      ...QUIET,
      title: "Whatever came from the same row changes with it",
    }),
    !app.blind &&
      fetching(`Pick${what}`, async () => ({ at, rows: await app.look("subject/rows", { named: id, fact: key }) })),
  ];

  /** @param {Lore} subject @param {Fact} fact @param {string} at */
  const factTools = (subject, fact, at) => {
    if (open.rows) return picker(subject, fact.key, open.rows);
    if (open.text !== undefined) return factForm(subject, fact, open.text);
    const rolled = !!fact.part || (!!subject.role && ["number", "habit", "words"].includes(fact.key));
    return h(
      "p",
      { class: "controls wanted" },
      rolled && redrawing(subject, fact.key, at),
      fetching("Rewrite", async () => ({
        at,
        ...(await app.look("subject/written", { named: subject.id, fact: fact.key })),
      })),
      button("Strike", press({ action: "strike-fact", subject: subject.id, key: fact.key }), QUIET),
    );
  };

  /** @param {Lore} subject */
  const renameForm = ({ id, name, hex, kind, role }) => {
    const [called, where] = [h("input", { value: name, required: true }), h("input", { value: hex ?? "" })];
    const command = () =>
      /** @type {Command} */ ({
        action: "edit-subject",
        subject: id,
        name: called.value,
        ...(where.value !== (hex ?? "") && { hex: where.value }),
      });
    const moves = !role || ["person", "creature", "faction"].includes(kind);
    const fields = h("div", { class: "fields" }, field("Name", called), moves && field("Hex", where));
    return editing(`rename ${id} ${name}`, "Save", command, fields);
  };

  /** @param {Lore} rumour */
  const rumourTools = ({ id, name, settled, found }) => [
    found &&
      !settled &&
      button("Search here", press({ action: "search", goal: id, group: app.active }), {
        ...QUIET,
        title: `Spend a Turn looking for it in ${app.group.hex}`,
        "aria-label": `Search here: ${name}`,
      }),
    button(settled ? "Open again" : "Settle", press({ action: "edit-subject", subject: id, settled: !settled }), {
      ...QUIET,
      "aria-label": `${settled ? "Open again" : "Settle"}: ${name}`,
    }),
  ];

  return {
    fact(subject, fact, text) {
      const at = `${subject.id} ${fact.key}`;
      const tell = { action: fact.known ? "hide-fact" : "show-fact", subject: subject.id, key: fact.key };
      return [
        !app.blind &&
          button("", press(/** @type {Command} */ (tell)), {
            class: "eye",
            role: "switch",
            "aria-checked": fact.known,
            "aria-label": "Players know this",
            title: fact.known ? "The players know this. Click to hide it." : "Hidden. Click to show the players.",
          }),
        text,
        button("⋯", () => bringOut({ at: open.at === at ? "" : at }), {
          class: "quiet dots",
          "aria-label": "Change this fact",
          "aria-expanded": open.at === at,
        }),
        open.at === at && factTools(subject, fact, at),
      ];
    },

    knowledge({ id, name, found, known }) {
      const state = found ? "Shown" : known ? "Heard of" : "Hidden";
      return (
        !app.blind &&
        button(state, press(/** @type {Command} */ ({ action: found ? "hide-fact" : "show-fact", subject: id })), {
          class: `knowledge ${found ? "shown" : "unshown"}`,
          title: found ? "Hide it from the players" : "Show the players its name, and what is there to be seen",
          "aria-label": `${state}. ${found ? "Hide" : "Show"} ${name}`,
          "data-key": "knowledge",
        })
      );
    },

    subject(subject) {
      const { id: at, kind, role, found, hex, name } = subject;
      if (open.at === at && open.rows) return picker(subject, "name", open.rows);
      if (open.at === at && open.form) return open.form === "add" ? factForm(subject) : renameForm(subject);
      const group = app.active;
      const named = ["site", "secret", "water", "road", "monster", "band"].includes(role);
      const [reroll, pick] = redrawing(subject, "name", at, " name");
      return h(
        "p",
        { class: "controls tools" },
        kind === "rumour" && rumourTools(subject),
        kind === "person" &&
          hex === app.group.hex &&
          button("Ask for a rumour", press({ action: "rumour", of: at, group }), QUIET),
        kind === "place" &&
          !found &&
          !["water", "road"].includes(role) &&
          button("Search here", press({ action: "search", goal: at, group }), {
            ...QUIET,
            title: `Spend a Turn looking for ${name} in ${app.group.hex}`,
          }),
        button("Add a fact", () => bringOut({ at, form: "add" }), QUIET),
        button("Rename", () => bringOut({ at, form: "rename" }), QUIET),
        (named || kind === "person") && reroll,
        named && pick,
        !subject.role &&
          KINDS.includes(kind) &&
          select(KINDS, kind, {
            "aria-label": "What it is",
            "data-key": `kind ${at}`,
            onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) =>
              app.play({ action: "edit-subject", subject: at, kind: /** @type {Lore["kind"]} */ (target.value) }),
          }),
        button("Remove", press({ action: "remove-subject", subject: at }), QUIET),
      );
    },

    given: ({ subject, key }) => button("Show the players", press({ action: "show-fact", subject, key }), QUIET),

    roll: (what) => app.play({ action: "roll", what }),

    rumour: (rumour) => h("p", { class: "controls tools" }, rumourTools(rumour)),
  };
}

/** @param {App} app @param {string} hex @param {() => void} done */
export function subjectForm(app, hex, done) {
  const kind = select(KINDS, "person");
  const name = h("input", { autocomplete: "off" });
  const text = growing(h("textarea", { rows: 2 }));
  const known = h("input", { type: "checkbox" });
  const save = async () => {
    const made = { kind: kind.value, name: name.value, hex, text: text.value, known: known.checked };
    const entry = await app.act(/** @type {Command} */ ({ action: "add-subject", ...made }));
    if (!entry) return null;
    done();
    if (entry.subject) app.browsing.open(entry.subject);
  };
  return form(
    save,
    { class: "draft", "aria-label": `Someone in ${hex}` },
    h(
      "div",
      { class: "fields" },
      field("Name", name, "Leave it empty, and one is rolled."),
      field("Kind", kind),
      field("What is seen", text),
    ),
    h(
      "p",
      { class: "controls" },
      h("button", { class: "primary" }, "Add"),
      button("Cancel", done),
      !app.blind && h("label", {}, known, " Players have met them"),
    ),
  );
}
