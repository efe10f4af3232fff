/** What the one box offers for what is typed. To offer more, add to `SOURCES`. @import {App} from "../../app.js" */
import { Refused } from "../../server.js";
import { excerpt, follow, sourceOf } from "../../shared/memory.js";
import { answered, canTake, take } from "../actions.js";
import { otherKeys } from "../keys.js";
import { openDialog } from "../menu.js";
import { oracle } from "./oracle.js";

/**
 * A line of the list. One that is `exact` comes before the rest, and Enter runs the first.
 * @typedef {{text: string, aside: string, run(): unknown, exact?: boolean, others?: [label: string, run: () => unknown][]}} Match
 * @typedef {(app: App, text: string) => Match[] | Promise<Match[]>} Source
 */

const MOST = 8;

/** @param {string} name */
const bare = (name) => name.toLowerCase().replace(/^the /, "");

/** Whether each word typed begins one of the name's. @param {string} name @param {string} text */
function fits(name, text) {
  const words = (/** @type {string} */ of) => of.toLowerCase().split(/\s+/);
  return words(text).every((typed) => words(name).some((word) => word.startsWith(typed)));
}

/** In place of any subject that is open, even one in that hex. @param {App} app @param {string} label */
function goToHex(app, label) {
  app.browsing.leaveFor(label);
  app.goTo(label);
}

/** What can be named, with other words by which it may be asked for. */
const NAMED = /** @type {const} */ ([
  ["person", "someone npc stranger innkeeper landlord guard owner"],
  ["creature", "monster beast"],
  ["faction", "band gang"],
  ["place", "village town"],
  ["inn", "tavern pub alehouse"],
]);

/** @param {App} app @param {(typeof NAMED)[number][0]} kind */
async function nameNew(app, kind) {
  const inn = kind === "inn";
  const entry = await app.play({ action: "add-subject", kind: inn ? "place" : kind, inn, hex: app.group.hex });
  if (entry?.subject) app.browsing.open(entry.subject);
}

/** @param {App} app @param {string} text @returns {Promise<Match[]>} */
async function hex(app, text) {
  if (!/^([-\d][-\d\s.,]*|[a-z]{1,3}\d+)$/i.test(text)) return [];
  try {
    const label = (await app.look(`hexes/${encodeURIComponent(text)}`)).hex.hex;
    return [{ text: `Hex ${label}`, aside: label, exact: true, run: () => goToHex(app, label) }];
  } catch (error) {
    if (error instanceof Refused && error.status >= 400) return [];
    throw error;
  }
}

/** @param {App} app @param {string} text @returns {Match[]} */
function offered(app, text) {
  const unlisted = app.group.unlisted.filter(({ command, ask }) => command && !ask?.after.length);
  const listed = app.group.offers.map((offer) => unlisted.find(({ id }) => id === offer.id) ?? offer);
  const rest = unlisted.filter((offer) => text.length > 2 && !listed.includes(offer));
  return [...(app.preparing ? [] : listed), ...rest]
    .filter(({ id, label, unlisted }) => fits(label, text) || (unlisted && id === bare(text)))
    .map((offer) => ({
      text: offer.unlisted ? `${offer.label} ${offer.detail}`.trim() : offer.label,
      aside: canTake(app, offer) ? offer.price || "do it" : "not now",
      exact: bare(offer.label) === bare(text),
      run: () => take(app, offer),
    }));
}

/** Offers whose answer has been typed after their own words. @param {App} app @param {string} text @returns {Match[]} */
function answering(app, text) {
  return app.group.unlisted.flatMap((offer) => {
    const words = offer.ask?.after.find((one) => text.toLowerCase().startsWith(`${one} `));
    const answer = words && text.slice(words.length + 1);
    if (!answer) return [];
    return [{ text: `${offer.label} ${answer}`, aside: offer.price, run: () => app.play(answered(offer, answer)) }];
  });
}

/** @type {Source} */
function actions(app, text) {
  const keyed = otherKeys(app)
    .filter(([key, meaning]) => key !== "/" && text.length > 2 && fits(meaning, text))
    .map(([key, meaning, run]) => ({ text: meaning, aside: `key ${key}`, exact: bare(meaning) === bare(text), run }));
  const naming = NAMED.map(([kind, also]) => ({
    text: `Name a new ${kind}`,
    also: `an ${also}`,
    byKind: bare(text).split(" ").includes(kind),
    aside: `in ${app.group.hex}`,
    run: () => nameNew(app, kind),
  }))
    .filter((one) => text.length > 2 && fits(`${one.text} ${one.also}`, text))
    .sort((a, b) => Number(b.byKind) - Number(a.byKind));
  /** @type {Match[]} */
  const dialogs = [
    { text: "Sessions and recaps", aside: "who came", run: () => openDialog(app, "sessions") },
    { text: "Calendar", aside: "dates and events", run: () => openDialog(app, "calendar") },
  ].filter((one) => text.length > 2 && fits(one.text, text));
  return [...offered(app, text), ...naming, ...dialogs, ...keyed, ...answering(app, text)];
}

/** @param {App} app @param {string} text @returns {Promise<Match[]>} */
async function subjects(app, text) {
  return (await app.look("names", { text })).slice(0, MOST).map(({ to, name, kind, hex }) => ({
    text: name,
    aside: [kind, hex].filter(Boolean).join(" · "),
    exact: bare(name) === bare(text),
    run: () => app.browsing.open(to),
  }));
}

/** @param {App} app @param {string} text @returns {Promise<Match[]>} */
async function rolls(app, text) {
  const found = await app.look("rollable", { text: text.replace(/^roll /i, "") });
  return found.slice(0, MOST).map(({ what, exact }) => {
    const roll = (/** @type {boolean} */ forAll) => () => app.play({ action: "roll", what, public: forAll });
    /** @type {Match["others"]} */
    const others = app.blind ? [] : [["For all", roll(true)]];
    return { text: `Roll ${what}`, aside: app.blind ? "" : "privately", exact, run: roll(app.blind), others };
  });
}

/** @param {App} app @param {string} text @returns {Promise<Match[]>} */
async function things(app, text) {
  const matches = await app.look("search", { text });
  const lines = matches.filter((match) => !match.subject || match.text !== match.name);
  return lines.map((match) => ({
    text: excerpt(match, text),
    aside: sourceOf(match),
    run: () => (match.subject || !match.hex ? follow(app, match) : goToHex(app, match.hex)),
  }));
}

/** In the order in which their matches are listed. @type {Source[]} */
export const SOURCES = [oracle, hex, subjects, actions, rolls, things];
