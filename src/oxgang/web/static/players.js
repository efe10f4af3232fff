/** The players' page: a live map of what the party knows. It can read nothing else, and change nothing. */
/** @import {Group, HexPage} from "./types.js" */
import { button, byId, capital, fill, h, messageOf } from "./dom.js";
import { MapView } from "./map/view.js";
import { loadArt, Refused, Server } from "./server.js";
import { Board } from "./shared/board.js";
import {
  clueLine,
  entryStamp,
  entryText,
  hexHeading,
  history,
  leadCount,
  leadList,
  packLine,
  thingRow,
  WATCHES,
  watchClass,
  when,
} from "./shared/reading.js";
import { followTheme } from "./shared/theme.js";

const NEWS_LASTS = 7000;
const PAGE = 30;

const server = new Server("/api/players", new URLSearchParams(location.search).get("key") ?? "");
const art = await loadArt();
/** Exported so that tests can find hexes on the canvas. */
export const map = new MapView(/** @type {HTMLCanvasElement} */ (byId("map")), art, {
  onPick: (label) => select(label, "hex"),
});
const board = new Board(map);
const reader = { art, board, goTo };

let [tab, selected, following, trouble] = ["hex", "", "", ""];
/** @type {HexPage | null} */
let page = null;
let [newsTimer, journalLength] = [0, PAGE];
let queue = Promise.resolve();

const group = () => board.groups.find(({ name }) => name === following) ?? board.groups[0];

/** @param {string} label */
function goTo(label) {
  map.reveal(label);
  map.flash([label]);
  select(label, "hex");
}

/** @param {string} label @param {string} [to] */
async function select(label, to = tab) {
  [selected, tab] = [label, to];
  map.select(label);
  const cursor = board.cursor;
  const read = await server.get(`hexes/${label}`).catch(() => null);
  if (label !== selected || cursor !== board.cursor) return;
  page = read;
  draw();
}

async function catchUp() {
  try {
    const update = await server.get("view", { since: board.cursor });
    const [was, before] = [group()?.hex, board.log];
    board.apply(update);
    if (journalLength > PAGE) board.log = await server.get("log", { limit: journalLength });
    trouble = "";
    const latest = board.log.at(-1);
    const same = (/** @type {unknown} */ entry) => JSON.stringify(entry) === JSON.stringify(latest);
    // Anything else, such as an undo, takes the last news down with it.
    announce(was && latest && !before.some(same) ? latest : null);
    board.placeTokens(group().name);
    if (!was) map.centreOn(group().hex, { zoom: innerWidth < 700 ? 50 : 64 });
    else if (was !== group().hex) map.reveal(group().hex);
    const label = was !== group().hex || !board.tiles.has(selected) ? group().hex : selected;
    const here = board.groups.find(({ hex }) => hex === label)?.here;
    if (here) page = { hex: here, log: [] };
    select(label);
  } catch (error) {
    const away = error instanceof Refused && error.status === 0;
    trouble = away ? "The referee's table is out of reach. This page will catch up when it is back." : messageOf(error);
  }
  draw();
}

/** @param {import("./types.js").Entry | null} entry */
function announce(entry) {
  clearTimeout(newsTimer);
  fill(byId("news"), entry && h("p", {}, entry.text));
  if (entry?.hex && entry.found.length) map.flash([entry.hex]);
  newsTimer = setTimeout(() => fill(byId("news")), NEWS_LASTS);
}

/** @param {Group} one */
function groupRow(one) {
  const follow = () => {
    following = one.name;
    board.placeTokens(following);
    goTo(one.hex);
  };
  const head = [
    h("span", { class: "token", "aria-hidden": "true" }, [...one.name][0].toUpperCase()),
    h("b", {}, capital(one.name)),
    h("span", { class: "aside" }, `${when(one)} · ${one.hex}`),
  ];
  return h(
    "li",
    { class: one === group() ? "active" : "" },
    button(head, follow, { class: "row", "data-key": one.name }),
    one.members.length > 0 && h("p", {}, one.members.join(", ")),
    h("p", { class: "aside" }, packLine(one) || "The pack is empty."),
  );
}

/** @type {Record<string, () => import("./dom.js").Child>} */
const TABS = {
  hex: () => {
    if (!page) return null;
    const { hex, log } = page;
    const things = [...hex.found, ...hex.leads, ...hex.notes];
    const nothing = hex.surveyed
      ? "Surveyed: nothing of note."
      : hex.seen
        ? "Not surveyed yet."
        : "Nobody has seen this far.";
    const held = things.length
      ? h(
          "ul",
          { class: "things" },
          things.map((thing) => thingRow(reader, thing)),
        )
      : h("p", { class: "empty" }, nothing);
    return [
      hexHeading(reader, hex),
      held,
      clueLine(hex),
      log.length > 0 && h("h3", {}, "What happened here"),
      history(reader, log),
    ];
  },
  journal: () => {
    const rows = board.log.map((entry) =>
      h("li", { class: "entry" }, entryStamp(reader, entry), entryText(reader, entry)),
    );
    const earlier = () => {
      journalLength += PAGE;
      queue = queue.then(catchUp);
    };
    if (!rows.length) return h("p", { class: "empty" }, "Nothing has happened yet.");
    return [
      h("ol", { class: "log" }, rows.reverse()),
      rows.length >= journalLength && button("Earlier entries", earlier),
    ];
  },
  leads: () => leadList(reader),
  party: () => h("ul", { class: "party" }, board.groups.map(groupRow)),
};

function draw() {
  if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
  if (!group()) return;
  const { hour, weather, here } = group();
  const watches = WATCHES.map((_, index) => h("span", { class: watchClass(index, hour) }));
  fill(
    byId("bar"),
    h("time", {}, when(group())),
    h("span", { class: "watches", "aria-hidden": "true" }, watches),
    h(
      "span",
      {},
      capital(weather),
      here.clues > 0 && h("span", { class: "badge" }, `${here.clues} ${here.clues > 1 ? "clues" : "clue"}`),
    ),
  );
  const leads = leadCount(board);
  const labels = { hex: "Hex", journal: "Journal", leads: leads ? `Leads (${leads})` : "Leads", party: "Party" };
  const turn = (/** @type {string} */ name) => () => {
    tab = tab === name ? "" : name;
    byId("tab").scrollTop = 0;
    draw();
  };
  fill(
    byId("tabs"),
    Object.entries(labels).map(([name, label]) =>
      button(label, turn(name), { "data-key": name, "aria-pressed": tab === name }),
    ),
  );
  byId("sheet").dataset.tab = tab;
  fill(byId("tab"), TABS[tab]?.());
}

followTheme((theme) => {
  map.setTheme(theme);
  draw();
});
const home = () => {
  map.centreOn(group().hex, { zoom: Math.max(44, map.zoom) });
  select(group().hex);
};
const all = () => map.fit([...board.tiles.values()].filter((tile) => tile[2] || tile[4].length).map((tile) => tile[0]));
fill(
  byId("zoom"),
  button("Map", all, { title: "Show all that is known" }),
  button("Us", home, { title: "Back to the party" }),
);
byId("map").addEventListener("keydown", (event) => {
  const arrow = /^Arrow(Up|Down|Left|Right)$/.exec(event.key)?.[1].toLowerCase();
  if (arrow) goTo(map.step(selected, /** @type {"up"} */ (arrow)));
});
server.follow((cursor) => {
  if (trouble || cursor !== board.cursor) queue = queue.then(catchUp);
});
