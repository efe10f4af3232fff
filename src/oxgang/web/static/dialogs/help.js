/** The keys, and how to read the map. @import {App} from "../app.js" */
import { capital, dialog, fill, h } from "../dom.js";
import { siteGlyph, thingGlyph } from "../shared/glyphs.js";
import { DIRECTION_KEYS } from "../table/actions.js";
import { otherKeys } from "../table/keys.js";

const STATES = [
  ["No frame.", "Unseen. A heavy line runs round all that the party has seen."],
  ["Dotted frame.", "Seen from a neighbouring hex."],
  ["Solid frame.", "Visited."],
  ["Studded corners.", "Surveyed."],
  ["Violet dashes.", "Hidden from the players."],
  ["Amber ring.", "A rumour points somewhere inside it."],
  ["☾", "On a price: it ends after dark."],
];

/** @param {App} app */
export function open(app) {
  const key = (/** @type {string} */ name, /** @type {string} */ meaning) => [
    h("dt", {}, h("kbd", {}, name)),
    h("dd", {}, meaning),
  ];
  const ways = app.board.grid.pointy ? ["nw", "ne", "w", "e", "sw", "se"] : ["nw", "n", "ne", "sw", "s", "se"];
  const play = [
    ...[...app.group.offers, ...app.group.unlisted]
      .filter((offer) => offer.key)
      .sort((a, b) => a.label.localeCompare(b.label))
      .flatMap((offer) => key(offer.key, offer.meaning || offer.label)),
    ...key(ways.map((way) => DIRECTION_KEYS[way]).join(" "), `Move ${ways.join(", ").toUpperCase()}`),
    ...key("Arrows", "Select a hex"),
    ...key("Enter", "When preparing, use the tool; with Shift, draw on from the last hex"),
  ];
  const item = (/** @type {Element} */ glyph, /** @type {string} */ label) => h("li", {}, glyph, capital(label));
  const marks = [
    ...["secret", "note", "encounter"].map((kind) => item(thingGlyph(app.art, { kind }), kind)),
    item(thingGlyph(app.art, { kind: "trail" }), "open lead"),
  ];
  const sites = [
    ...Object.keys(app.art.sites).map((site) => item(siteGlyph(app.art, { site }), site)),
    ...Object.entries(app.art.states).map(([state, { label }]) =>
      item(siteGlyph(app.art, { site: "cottage", states: [state] }), label),
    ),
  ];
  fill(
    dialog("Keys and legend", { wide: true, stylesheet: new URL("help.css", import.meta.url) }).body,
    h(
      "div",
      { class: "help" },
      h("section", {}, h("h3", {}, "Play"), h("dl", {}, play)),
      h(
        "section",
        {},
        h("h3", {}, "The table"),
        h(
          "dl",
          {},
          otherKeys(app).flatMap(([name, meaning]) => key(name, meaning)),
        ),
      ),
      h(
        "section",
        {},
        h("h3", {}, "The map"),
        h("ul", { class: "legend" }, marks),
        STATES.map(([look, meaning]) => h("p", {}, h("b", {}, `${look} `), meaning)),
      ),
      h("section", { class: "sites" }, h("h3", {}, "Sites"), h("ul", { class: "legend" }, sites)),
    ),
  );
}
