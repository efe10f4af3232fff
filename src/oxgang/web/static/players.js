/** The players' page: a live map of what the party knows. It can read nothing else, and change only their own notes. */
/** @import {Entry, Group, HexPage} from "./types.js" */
import { button, byId, capital, fill, h, messageOf } from "./dom.js";
import { MapView } from "./map/view.js";
import { Quill } from "./quill.js";
import { loadArt, Refused, Server } from "./server.js";
import { Board } from "./shared/board.js";
import { Browsing } from "./shared/browsing.js";
import { findTab } from "./shared/finding.js";
import { initials } from "./shared/initials.js";
import { hexLore, premiseStep, subjectPage, thingsOf, wayBack } from "./shared/lore.js";
import { fetched } from "./shared/memory.js";
import {
  clueLine,
  dice,
  entryStamp,
  entryText,
  goodsLine,
  hexHeading,
  history,
  leadCount,
  leadList,
  thingRow,
  unlinked,
  watchClass,
} from "./shared/reading.js";
import { followTheme } from "./shared/theme.js";
import { Sheaf } from "./shared/writing.js";

const NEWS_LASTS = 7000;
const AWAY = "The referee's table is out of reach. This page will catch up when it is back.";

const server = new Server("/api/players", new URLSearchParams(location.search).get("key") ?? "");
const art = await loadArt();
/** Exported so that tests can find hexes on the canvas. */
export const map = new MapView(/** @type {HTMLCanvasElement} */ (byId("map")), art, {
  onPick(label) {
    browsing.leaveFor(label);
    select(label, "hex");
  },
});
const board = new Board(map, server);
const browsing = new Browsing(map, {
  read: (named) => server.get("subject", { named }),
  goTo,
  changed: draw,
  fail(error, named) {
    if (error instanceof Refused && error.status === 400) tell(`The party knows nothing of ${named}.`);
    else complain(error);
    draw();
  },
});
const reader = { art, board, browsing, goTo };
const sheaf = new Sheaf(map, reader, draw);
const premise = fetched(draw);
const quill = new Quill(server, sheaf);
server.onWriting = sheaf.take.bind(sheaf);

let [tab, selected, following, trouble] = ["hex", "", sessionStorage.getItem("following") ?? "", ""];
/** @type {HexPage & {unread?: boolean} | null} */
let page = null;
/** The hexes read so far, to show while the table is out of reach. @type {Map<string, HexPage>} */
const pages = new Map();
let [newsTimer, scrolledFor] = [0, ""];
let [catching, behind] = [false, false];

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
  browsing.selected(label);
  const cursor = board.cursor;
  if (page?.hex.hex !== label) page = pages.get(label) ?? outline(label);
  draw();
  try {
    const read = await server.get(`hexes/${label}`);
    if (cursor !== board.cursor) return;
    pages.set(label, read);
    if (label === selected) page = read;
  } catch (error) {
    complain(error);
  }
  draw();
}

/** What the map itself says of a hex, until the rest has come. @param {string} label */
function outline(label) {
  const [, terrain = null, sight = 0, name = ""] = board.tiles.get(label) ?? [];
  const state = { seen: sight > 0, visited: sight > 1, surveyed: sight > 2 };
  const here = board.groups.find(({ hex }) => hex === label)?.here;
  return {
    hex: here ?? { hex: label, terrain, name, ...state, clues: 0, leads: [], found: [], notes: [] },
    log: [],
    lore: [],
    elsewhere: [],
    unread: !here,
  };
}

/** @param {unknown} error */
function complain(error) {
  trouble = error instanceof Refused && error.status === 0 ? AWAY : messageOf(error);
}

/** One at a time, however often it is asked for meanwhile. */
async function catchUp() {
  behind = true;
  if (catching) return;
  for (catching = true; behind; ) {
    behind = false;
    await takeUpdate();
  }
  catching = false;
}

async function takeUpdate() {
  try {
    const update = await server.get("view", { since: board.cursor });
    const [was, before] = [group()?.hex, board.log];
    if (update.cursor !== board.cursor) pages.clear();
    board.apply(update);
    trouble = "";
    // Anything else, such as an undo, takes the last news down with it.
    announce(was ? newsIn(board.log, before) : null);
    board.placeTokens(group().name);
    if (!was) map.centreOn(group().hex, { zoom: innerWidth < 700 ? 50 : 64 });
    else if (was !== group().hex) map.reveal(group().hex);
    // Someone reading of another hex is left to it.
    const label = selected === was || !board.tiles.has(selected) ? group().hex : selected;
    select(label);
    browsing.refresh();
  } catch (error) {
    complain(error);
  }
  draw();
}

/**
 * The latest entry, if it has just happened or been rolled again. One that only reads differently, because something
 * in it was hidden, edited or renamed, is no news.
 * @param {Entry[]} log @param {Entry[]} before
 */
function newsIn(log, before) {
  const latest = log.at(-1);
  if (!latest) return null;
  const stamp = (/** @type {Entry} */ { action, group, day, hour, minute }) =>
    [action, group, day, hour, minute].join();
  const [now, then] = [log, before].map((entries) => entries.filter((entry) => stamp(entry) === stamp(latest)));
  if (now.length !== then.length) return now.length > then.length ? latest : null;
  const rolls = JSON.stringify(latest.rolls);
  return latest.rolls.length && rolls !== JSON.stringify(then.at(-1)?.rolls) ? latest : null;
}

/** @param {Entry | null} entry */
function announce(entry) {
  tell(entry && [unlinked(entry.text), " ", dice(entry.dice)]);
  if (entry?.hex && entry.found.length) map.flash([entry.hex]);
}

/** @param {import("./dom.js").Child} news */
function tell(news) {
  clearTimeout(newsTimer);
  fill(byId("news"), news && h("p", {}, news));
  newsTimer = setTimeout(() => fill(byId("news")), NEWS_LASTS);
}

/** @param {Group} one */
function groupRow(one) {
  const follow = () => {
    following = one.name;
    sessionStorage.setItem("following", following);
    board.placeTokens(following);
    goTo(one.hex);
  };
  const head = [
    h("span", { class: "token", "aria-hidden": "true" }, initials(one, board.groups)),
    h("b", {}, capital(one.name)),
    h("span", { class: "aside" }, `${one.when} · ${one.hex}`),
  ];
  return h(
    "li",
    { class: one === group() ? "active" : "", "data-key": one.name },
    button(head, follow, { class: "row", "data-key": one.name }),
    one.members.length > 0 && h("p", {}, one.members.join(", ")),
    h("p", { class: "aside" }, goodsLine(one) || "The pack is empty."),
  );
}

/** @type {Record<string, () => import("./dom.js").Child>} */
const TABS = {
  hex: () => {
    if (browsing.page) return [wayBack(reader), subjectPage(reader, browsing.page)];
    if (!page) return null;
    const { hex, log, unread } = page;
    const [things, lore] = [thingsOf(hex), hexLore(reader, page)];
    if (unread)
      return [
        hexHeading(reader, hex),
        quill.onHex(hex.hex),
        trouble && h("p", { class: "empty" }, "The rest will come when the table is in reach."),
      ];
    const nothing = hex.surveyed
      ? "Surveyed: nothing of note."
      : hex.seen
        ? "Not surveyed yet."
        : "Nobody has seen this far.";
    const held = things.length
      ? h(
          "ul",
          { class: "things" },
          things.map((thing) => thingRow(reader, thing, null, false, lore.of(thing))),
        )
      : h("p", { class: "empty" }, nothing);
    return [
      wayBack(reader),
      hexHeading(reader, hex),
      held,
      clueLine(hex),
      lore.rest,
      quill.onHex(hex.hex),
      log.length > 0 && h("h3", {}, "What happened here"),
      history(reader, log),
    ];
  },
  journal: () => {
    const entryRow = (/** @type {Entry} */ entry) =>
      h(
        "li",
        { class: "entry", "data-key": `${entry.day} ${entry.hour} ${entry.text}` },
        entryStamp(reader, entry),
        entryText(reader, entry),
        dice(entry.dice),
      );
    const rows = sheaf
      .among(board.log, !board.hasEarlier)
      .map((one) => ("author" in one ? quill.row(one) : entryRow(one)));
    const earlier = () =>
      board
        .readEarlier((limit) => server.get("log", { limit }))
        .catch(complain)
        .then(draw);
    if (!rows.length) return [quill.inJournal(), h("p", { class: "empty" }, "Nothing has happened yet.")];
    return [
      quill.inJournal(),
      quill.refusal,
      h("ol", { class: "log" }, rows.reverse()),
      board.hasEarlier && button("Earlier entries", earlier),
    ];
  },
  leads: () => {
    const regions = () => server.get("lore", { kind: "region" });
    return [premise(`${board.cursor}`, regions, (known) => premiseStep(reader, known)), leadList(reader)].flat();
  },
  find: findTab(reader, server, draw),
  party: () => h("ul", { class: "party" }, board.groups.map(groupRow)),
};

function draw() {
  if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
  if (!group()) return;
  const { weather, here } = group();
  const watches = group().watches.map((watch) => h("span", { class: watchClass(watch) }));
  fill(
    byId("bar"),
    h("time", { title: group().date }, group().when),
    h("span", { class: "watches", "aria-hidden": "true" }, watches),
    h(
      "span",
      {},
      capital(weather),
      here.clues > 0 && h("span", { class: "badge" }, `${here.clues} ${here.clues > 1 ? "clues" : "clue"}`),
    ),
  );
  const leads = leadCount(board);
  const labels = {
    hex: "Hex",
    journal: "Journal",
    leads: leads ? `Leads (${leads})` : "Leads",
    party: "Party",
    find: "Find",
  };
  const turn = (/** @type {string} */ name) => () => {
    tab = tab === name ? "" : name;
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
  const reading = tab === "hex" ? (browsing.page?.subject.id ?? selected) : tab;
  if (reading !== scrolledFor) byId("tab").scrollTop = 0;
  scrolledFor = reading;
}

followTheme((theme) => {
  map.setTheme(theme);
  draw();
});
const home = () => {
  if (!group()) return;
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
  if (trouble || cursor !== board.cursor) catchUp();
});
// A link that opens nothing gets no events, only this refusal.
catchUp();
