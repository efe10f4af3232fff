/** Subjects as both pages read them: facts line by line, then people, rooms and rumours. */
/** @import {Child} from "../dom.js" @import {Entry, Fact, Hex, Lore, SubjectPage} from "../types.js" @import {Reader} from "./reading.js" */
import { button, capital, h } from "../dom.js";
import { mentionList } from "./memory.js";
import { planOf } from "./plan.js";
import { link, prose, spans } from "./prose.js";

/**
 * What the referee's page adds, to change what is read. A page that has none only reads.
 * @typedef {object} Pen
 * @property {(subject: Lore, fact: Fact, text: HTMLElement) => Child} fact The whole of a fact's line.
 * @property {(subject: Lore) => Child} knowledge
 * @property {(subject: Lore) => Child} subject
 * @property {(subject: Lore) => Child} rumour
 * @property {(learned: Entry["learned"][number]) => Child} given For a paragraph that only the referee has been given.
 * @property {(dice: string) => unknown} roll
 */

/** @type {Record<Fact["sort"], string>} */
export const SORTS = { seen: "Seen", learned: "Learned", secret: "Secret" };
const GIVEN = { entry: "On entering", survey: "On a survey", search: "On a search" };

/** @param {Reader} reader @param {string} named An id or a name. @param {string} text */
export const nameLink = (reader, named, text) => link(text, () => reader.browsing.open(named));

/** @param {Reader} reader @returns {import("./prose.js").Clicks} */
const clicksOf = ({ browsing, pen }) => ({
  hex: (label) => browsing.visit(label),
  subject: (id) => browsing.open(id),
  roll: pen?.roll,
});

/** @param {Reader} reader @param {Fact} fact */
export function factText(reader, fact) {
  return fact.blocks.length ? prose(fact.blocks, clicksOf(reader)) : spans(fact.spans, clicksOf(reader));
}

/** @param {Reader} reader @param {Lore} subject @param {Fact} fact */
function factLine(reader, subject, fact) {
  const text = h("div", { class: "words" }, factText(reader, fact));
  const fresh = reader.board.log.at(-1)?.learned.some((one) => one.subject === subject.id && one.key === fact.key);
  const state = fact.known ? (fresh ? " fresh" : "") : " unknown";
  const props = { class: `fact${state}`, "data-key": fact.key, "data-sort": fact.sort };
  return h("li", props, reader.pen?.fact(subject, fact, text) ?? text);
}

/**
 * Seen first, to be read aloud. In `brief` the sorts have no headings, and where someone is to be found is left out.
 * @param {Reader} reader @param {Lore} subject
 */
function factList(reader, subject, brief = false) {
  const lines = Object.entries({ ...GIVEN, ...SORTS, also: "Also learned" }).flatMap(([sort, heading]) => {
    const under = (/** @type {Fact} */ fact) => (fact.incidental ? "also" : (fact.given ?? fact.sort));
    const facts = subject.facts.filter((fact) => under(fact) === sort && !(brief && fact.key === "home"));
    const headed = facts.length > 0 && !brief && h("li", { class: "sort", "data-key": `sort ${sort}` }, heading);
    return [headed, ...facts.map((fact) => factLine(reader, subject, fact))];
  });
  return h("ul", { class: brief ? "facts brief" : "facts", "data-key": `facts ${subject.id}` }, lines);
}

/** A subject in a few lines, under its name. @param {Reader} reader @param {Lore} subject */
function card(reader, subject) {
  const { id, name, kind, number, found, settled } = subject;
  const aside = settled ? "settled" : ["region", "faction"].includes(kind) && kind;
  return h(
    "section",
    { class: found ? "card" : "card unmet", "data-key": id, "aria-label": name },
    h(
      "header",
      {},
      h("h4", {}, number && `${number}. `, nameLink(reader, id, name)),
      aside && h("span", { class: "aside" }, aside),
      reader.pen?.knowledge(subject),
    ),
    factList(reader, subject, true),
  );
}

/** The plan, and under it the room that was chosen, or else the last that was entered. @param {Reader} reader @param {Lore} dungeon @param {Lore[]} rooms */
function dungeonOf(reader, dungeon, rooms) {
  if (!dungeon.plan || !rooms.length) return null;
  const { browsing, board } = reader;
  const room = (/** @type {string} */ id) => rooms.find((one) => one.id === id);
  const entered = board.log.flatMap(({ learned }) => learned.flatMap(({ subject }) => room(subject) ?? [])).pop();
  const chosen = room(browsing.room) ?? entered ?? rooms[0];
  const choose = (/** @type {string} */ id) => {
    browsing.enter(id);
    document.querySelector(`.dungeon > [data-key="${id}"]`)?.scrollIntoView({ block: "nearest" });
  };
  const others = rooms.filter((one) => one !== chosen).map((one) => card(reader, one));
  return h(
    "div",
    { class: "dungeon" },
    planOf(dungeon.plan, rooms, chosen.id, choose),
    card(reader, chosen),
    others.length > 0 && h("details", {}, h("summary", {}, `Other rooms (${others.length})`), others),
  );
}

/** A subject's facts, and those that belong to it. @param {Reader} reader @param {Lore} subject @param {Lore[]} belonging */
function inFull(reader, subject, belonging) {
  const rumours = belonging.filter(({ kind }) => kind === "rumour");
  const rooms = belonging.filter(({ number }) => number);
  const company = belonging.filter((one) => !rumours.includes(one) && !rooms.includes(one));
  const parts = [
    factList(reader, subject, ["water", "road"].includes(subject.role)),
    dungeonOf(reader, subject, rooms),
  ];
  return [
    // Once the party is inside, the room matters more than the approach.
    ...(rooms.some(({ found }) => found) ? parts.reverse() : parts),
    ...company.map((one) => card(reader, one)),
    rumours.length > 0 &&
      h(
        "details",
        { class: "told" },
        h("summary", {}, `Rumours told here (${rumours.length})`),
        rumours.map((one) => card(reader, one)),
      ),
  ];
}

/** All that a hex holds, in reading order. Details are long, so open leads go before them, and water and roads after. @param {Hex} hex */
export function thingsOf({ found, leads, notes }) {
  const places = found.filter(({ kind, subject }) => subject && (kind === "site" || kind === "secret"));
  if (!places.length) return [...found, ...leads, ...notes];
  const uncovered = places.filter(({ kind, known }) => kind === "secret" && known !== false).reverse();
  return [...new Set([...leads, ...uncovered, ...places, ...notes, ...found])];
}

/** What the stories of other hexes have promised will be here. @param {Reader} reader @param {Lore[]} elsewhere */
function saidElsewhere(reader, elsewhere) {
  const cards = elsewhere.map((one) => card(reader, one));
  const summary = h("summary", {}, `Said elsewhere (${cards.length})`);
  return cards.length > 0 && h("details", { class: "told", "data-key": "elsewhere" }, summary, cards);
}

/**
 * A hex's subjects, shared out among the things that stand for them.
 * @param {Reader} reader @param {{hex: Hex, lore: Lore[], elsewhere: Lore[]}} page
 */
export function hexLore(reader, { hex, lore, elsewhere }) {
  const mapped = lore.filter(({ id }) => hex.found.some(({ subject }) => subject === id));
  const held = (/** @type {Lore} */ place) => lore.filter(({ parent }) => parent === place.id);
  const placed = new Set([...mapped, ...mapped.flatMap(held)]);
  const rest = lore.filter((one) => !placed.has(one) && !one.number && one.kind !== "rumour");
  const first = mapped.find(({ role }) => role === "site") ?? mapped.find(({ role }) => role === "secret");
  rest.sort((one, other) => Number(one.kind === "region") - Number(other.kind === "region"));
  return {
    /** @param {import("../types.js").Thing} thing */
    of(thing) {
      const subject = mapped.find(({ id }) => id === thing.subject);
      if (!subject) return null;
      const said = subject === first && saidElsewhere(reader, elsewhere);
      if (thing.kind !== "encounter") return h("div", { class: "lore" }, inFull(reader, subject, held(subject)), said);
      // How they were met stands just above.
      const facts = subject.facts.filter(({ key }) => key !== "met");
      return h(
        "div",
        { class: "lore" },
        [{ ...subject, facts }, ...held(subject)].map((one) => card(reader, one)),
      );
    },
    rest:
      rest.length > 0 &&
      h(
        "div",
        { class: "lore others" },
        rest.map((one) => card(reader, one)),
      ),
  };
}

/** @param {Reader} reader */
export function wayBack({ browsing }) {
  const last = browsing.trail.at(-1);
  const label = last && `← ${last.page?.subject.name ?? `Hex ${last.hex}`}`;
  return label && button(label, () => browsing.back(), { class: "quiet back", "data-key": "back" });
}

/** @param {Reader} reader @param {SubjectPage} page */
export function subjectPage(reader, { subject, belonging, named_by, mentions: cameUp }) {
  const { id, name, kind, hex, role, found, settled } = subject;
  const what = role === "builders" ? "builders" : role === "premise" || role === "thread" ? role : kind;
  const mentions = named_by.flatMap((one, index) => [index > 0 && ", ", nameLink(reader, one.to, one.name)]);
  const where = hex && [" · ", link(hex, () => reader.browsing.visit(hex))];
  const state = settled ? " · settled" : !found && subject.known && " · only heard of";
  return h(
    "article",
    { class: "subject lore", "data-key": id, "aria-label": name },
    h(
      "header",
      { class: "hex-heading" },
      h("div", {}, h("h2", {}, name), h("p", { class: "aside" }, capital(what), where, state)),
      reader.pen?.knowledge(subject),
    ),
    reader.pen?.subject(subject),
    !subject.facts.length && h("p", { class: "empty" }, "Nothing more is known."),
    inFull(reader, subject, belonging),
    mentions.length > 0 && h("p", { class: "mentions" }, "Named by ", mentions, "."),
    mentionList(reader, cameUp, name),
  );
}

/** What came out in an entry, under the name of each subject. @param {Reader} reader @param {Entry} entry */
export function learnedLines(reader, { learned }) {
  const paragraphs = learned.filter(({ known, blocks }) => !known || blocks.length);
  const plain = learned.filter((one) => !paragraphs.includes(one));
  const lines = [...new Set(plain.map(({ subject }) => subject))].map((id) => {
    const facts = plain.filter(({ subject }) => subject === id);
    const text = facts.map((fact) => fact.text).join(" ");
    return h("p", { class: "text learned" }, nameLink(reader, id, facts[0].name), `: ${text}`);
  });
  const given = paragraphs.map((one) =>
    h(
      "div",
      { class: one.known ? "text learned" : "text learned unknown" },
      one.blocks.length ? prose(one.blocks, clicksOf(reader)) : one.text,
      !one.known && reader.pen?.given(one),
    ),
  );
  return [...lines, ...given];
}

/**
 * The latest that the party has learned of the premise, if there is one among `regions`.
 * @param {Reader} reader @param {Lore[]} regions @param {import("../dom.js").Child} [after]
 */
export function premiseStep(reader, regions, after) {
  const premise = regions.find(({ role }) => role === "premise");
  const latest = premise?.facts.filter(({ known, sort }) => known && sort !== "seen").at(-1);
  const step = latest && h("div", { class: "fact" }, h("div", { class: "words" }, factText(reader, latest)));
  return premise && h("div", { "data-key": "premise" }, step, after);
}

/** The rumours that have been heard and not settled, newest first. @param {Reader} reader */
export function rumourList(reader) {
  const row = (/** @type {Lore} */ rumour) =>
    h(
      "li",
      { class: "rumour", "data-key": rumour.id },
      h(
        "header",
        {},
        h("h4", {}, nameLink(reader, rumour.id, rumour.name)),
        button("On the map", () => reader.browsing.ring(rumour), {
          class: "quiet",
          "aria-label": `${rumour.name} on the map`,
        }),
      ),
      rumour.facts.map((fact) =>
        h("div", { class: fact.known ? "text" : "text unknown", "data-key": fact.key }, factText(reader, fact)),
      ),
      reader.pen?.rumour(rumour),
    );
  const { rumours } = reader.board;
  return rumours.length > 0 && h("ul", { class: "lore", "aria-label": "Rumours" }, rumours.map(row).reverse());
}
