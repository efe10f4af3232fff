/** Choosing an export, and downloading it. @import {App} from "../app.js" */
import { button, dialog, download, fill, form, h, messageOf } from "../dom.js";
import { Cancelled, meter } from "../progress.js";

const FORMATS = [
  ["pdf", "Gazetteer (PDF)", "Map, places, people and plans, to print."],
  ["html", "Atlas (HTML)", "One file for a phone, to post to your group."],
  ["png", "Map picture (PNG)", "With legend and scale, to post or share."],
  ["svg", "Map drawing (SVG)", "Sharp at any size, for a poster."],
  ["markdown", "Obsidian vault", "Linked notes, map and journal."],
  ["foundry", "Foundry VTT scene", "A picture, and a scene with its grid."],
  ["csv", "Hex key (CSV)", "Every hex, for a spreadsheet."],
  ["textmapper", "Text Mapper", "Terrain, names, rivers and roads."],
  ["json", "Whole campaign (JSON)", "Everything, to keep and restore."],
];
/** What is offered for passing on starts as the players' edition, so that haste posts no secret. */
const PASSED_ON = ["html", "png"];
const EDITIONS = [
  ["players", "Players’", "Only what the party knows."],
  ["referee", "Referee’s", "Everything, with every secret."],
];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a3", "A3"],
];
const SECTIONS = ["brief", "map", "places", "dungeons", "people", "factions", "rumours", "country", "journal", "index"];
/** @type {Record<string, string>} */
const ADVICE = {
  markdown: "Unpack the zip, then choose “Open folder as vault” in Obsidian.",
  foundry:
    "Open the zip, and copy the folder in it into Foundry’s Data folder. Make a scene, right-click it, and import scene.json.",
  "json players": "A campaign cannot be restored from the players’ edition.",
  "json referee": "To restore it, drop the file on Oxgang’s start page.",
};

/** @param {App} app */
export function open(app) {
  const { element, body, close } = dialog("Export and print", { stylesheet: new URL("export.css", import.meta.url) });
  const paper = choices("Paper", "paper", PAPERS, /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
  const regions = h("datalist", { id: "export-regions" });
  const region = h("input", { name: "region", placeholder: "All, a region’s name, or 0101..0808" });
  region.setAttribute("list", regions.id);
  const ticks = SECTIONS.map((value) =>
    h("label", {}, h("input", { type: "checkbox", name: "section", value, checked: true }), value),
  );
  const part = h(
    "details",
    { class: "export-part" },
    h("summary", {}, "Only a region, or some sections"),
    h("label", {}, "Region", region),
    regions,
    h("div", { role: "group", "aria-label": "Sections" }, ticks),
  );
  part.addEventListener("toggle", async () => {
    const named = (await app.look("lore", { kind: "region" })).filter(({ role }) => role === "region");
    fill(regions, ...named.map(({ name }) => h("option", { value: name })));
  });
  const advice = h("p", { class: "aside" });
  const state = h("p", { class: "export-state", role: "status" });
  const progress = meter("Exporting");
  const go = h("button", { class: "primary" }, "Download");
  const chosen = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(sheet)));
  const explain = () => {
    const { format, edition } = chosen();
    paper.hidden = format !== "pdf";
    part.hidden = paper.hidden;
    advice.textContent = ADVICE[`${format} ${edition}`] ?? ADVICE[format] ?? "";
  };
  const usual = app.blind ? "players" : "referee";
  let editionChosen = false;
  /** @param {Event} event */
  const follow = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    editionChosen ||= name === "edition";
    if (name === "format" && !editionChosen) {
      const editions = /** @type {RadioNodeList} */ (sheet.elements.namedItem("edition"));
      editions.value = PASSED_ON.includes(value) ? "players" : usual;
    }
    explain();
  };
  const goesOn = "The export goes on, and will download unless you change the view first.";
  /** @param {string} text */
  const end = (text) => {
    fill(state, text);
    if (app.notice && "text" in app.notice && app.notice.text === goesOn) app.set({ notice: { text } });
  };
  const save = async () => {
    const { format, edition, paper, region } = chosen();
    const sections = new FormData(sheet).getAll("section").join();
    if (format === "pdf" && !sections) return fill(state, "Tick at least one section.");
    go.setAttribute("aria-disabled", "true");
    fill(state, progress.element, "You can close this and play on.");
    try {
      const query = { format, paper, players: edition === "players", ...(format === "pdf" && { region, sections }) };
      const response = await progress.run((job) => app.server.send("GET", "export", { query: { ...query, ...job } }));
      const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? format);
      download(await response.blob(), name);
      end(`Downloaded ${name}.`);
    } catch (error) {
      if (error instanceof Cancelled) return end("Cancelled.");
      fill(state);
      if (element.open) throw error;
      dialog("The export failed").body.append(h("p", { class: "error" }, messageOf(error)));
    } finally {
      go.removeAttribute("aria-disabled");
    }
  };
  const sheet = form(
    save,
    { class: "export", onclick: follow, onchange: follow },
    choices("What to make", "format", FORMATS, "pdf"),
    choices("Edition", "edition", EDITIONS, usual),
    h("div", { class: "export-more" }, paper, part, advice),
    h("div", { class: "controls" }, go, button("Close", close), state),
  );
  element.addEventListener("close", () => {
    if (go.hasAttribute("aria-disabled")) app.say(goesOn);
  });
  fill(body, sheet);
  explain();
  sheet.querySelector("input")?.focus();
}

/** @param {string} title @param {string} name @param {string[][]} options Value, label and hint. @param {string} first */
function choices(title, name, options, first) {
  const cards = options.map(([value, label, hint]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === first }),
      h("span", {}, h("b", {}, label), hint && h("small", {}, hint)),
    ),
  );
  return h("fieldset", {}, h("legend", {}, title), cards);
}
