/** A sandbox on one page, to read and to print. A map that is not one is offered the making of it. */
/** @import {App} from "../app.js" @import {Lore, Sent} from "../types.js" */
import { button, dialog, fill, h, useStylesheet } from "../dom.js";
import { factText, SORTS } from "../shared/lore.js";
import { link } from "../shared/prose.js";

/** @param {App} app */
export async function open(app) {
  const brief = await app.look("brief");
  if (brief.premise) return show(app, brief, brief.premise);
  const { body, close, attempt } = dialog("Make a sandbox");
  const make = async () => {
    if (!(await app.act({ action: "sandbox" }))) return;
    close();
    await open(app);
  };
  const what =
    "This gives the map regions, a home town and villages, dungeons, lairs, factions, rumours and a premise.";
  fill(
    body,
    h("p", {}, what),
    h("p", {}, "Your own work stays as it is, and Undo takes it all back."),
    h(
      "p",
      {},
      button("Make it a sandbox", () => attempt(make), { class: "primary" }),
    ),
  );
}

/** @param {App} app @param {Sent<"Brief">} brief @param {Lore} premise */
function show(app, brief, premise) {
  useStylesheet(new URL("brief-printed.css", import.meta.url));
  const stylesheet = new URL("brief.css", import.meta.url);
  const { element, body, close } = dialog(premise.name, { wide: true, stylesheet });
  /** @param {Lore["facts"]} facts */
  const words = (facts) =>
    [...Object.keys(SORTS), "also"]
      .flatMap((sort) => facts.filter((fact) => (fact.incidental ? "also" : fact.sort) === sort))
      .map((fact) => h("span", { class: fact.sort === "secret" && "secret" }, " ", factText(app, fact)));
  /** @param {Lore} subject @param {Lore["facts"]} facts */
  const entry = (subject, facts) => {
    const note = subject.kind === "rumour" ? !subject.found && "not yet heard" : subject.hex;
    const name = link(h("b", {}, subject.name), () => app.browsing.open(subject.id));
    return h("p", {}, name, note && ` (${note})`, ".", words(facts));
  };
  /** What is going on at a place, or else how it looks. @param {Lore} place */
  const gist = ({ facts }) => {
    const hook = facts.filter(({ key }) => key === "seen" || key === "learned");
    return hook.length ? hook : facts.slice(0, 1);
  };
  /** @param {string} title @param {Lore[]} subjects @param {(subject: Lore) => Lore["facts"]} facts */
  const section = (title, subjects, facts) =>
    subjects.length > 0 && [h("h3", {}, title), ...subjects.map((subject) => entry(subject, facts(subject)))];
  const all = (/** @type {Lore} */ { facts }) => facts;
  const behind = premise.facts.filter(({ sort }) => sort !== "seen");
  const begin = button(app.board.log.length ? "Back to the map" : "Begin", close, { class: "primary" });
  fill(
    body,
    h("p", { class: "premise" }, words(premise.facts.filter(({ sort }) => sort === "seen"))),
    h(
      "p",
      { class: "controls" },
      begin,
      button("Print", () => print()),
      h("small", {}, app.blind ? "The Menu has this again." : "For the referee's eyes. The Menu has it again."),
    ),
    h(
      "div",
      { class: "columns" },
      behind.length > 0 && [h("h3", {}, "Behind it"), h("p", {}, words(behind))],
      section("Home", brief.home ? [brief.home] : [], (home) => home.facts.filter(({ part }) => part !== "built")),
      section("Rumours", brief.rumours, all),
      section(
        "Factions",
        brief.factions.filter(({ facts }) => facts.length),
        all,
      ),
      section(brief.home ? "Villages" : "Settlements", brief.villages, gist),
      section("Dungeons", brief.dungeons, gist),
      section("Lairs", brief.lairs, gist),
    ),
  );
  element.classList.add("brief-sheet");
  document.body.classList.add("briefing");
  element.addEventListener("close", () => document.body.classList.remove("briefing"));
  body.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && close());
  begin.focus();
}
