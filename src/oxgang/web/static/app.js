/** The state of the referee's page, and the one way that it changes a campaign. */
/** @import {Art, Handlers} from "./map/types.js" @import {Command, Entry, HexPage, LaidPicture, Queries, Path, Table, Update, Vocabulary} from "./types.js" */
import { clickedAgain } from "./clicks.js";
import { byId, messageOf } from "./dom.js";
import { moveDrafts } from "./drafts.js";
import { MapView } from "./map/view.js";
import { campaignServer, Refused } from "./server.js";
import { Board } from "./shared/board.js";
import { Browsing } from "./shared/browsing.js";
import { followTheme } from "./shared/theme.js";
import { Steps } from "./steps.js";

/** Milliseconds before a change that has not come back is remarked on. */
const PATIENCE = 2500;

/**
 * What is shown just above the actions.
 * @typedef {{entry: Entry, prefix?: string} | {text: string, error?: boolean, unreachable?: boolean}} Notice
 * A die that the referee is asked for. `answer` takes its face, "rest" to have the others rolled, or null to cancel.
 * @typedef {{name: string, sides: number, faces: number[], answer(face: number | "rest" | null): void}} Asking
 */

/**
 * A dialog gets this. `server` reaches the campaign's routes; after changing the campaign through a route of
 * its own it calls `refresh`. On the start page there is no App: see start.js for what dialogs get there.
 * `act` does a command and throws a refusal; `play` shows the refusal itself.
 */
export class App extends EventTarget {
  revision = -1;
  /** Names what the page shows, as a revision cannot: a synced copy can have the same one. */
  state = "";
  title = "";
  can = { undo: false, redo: false, reroll: false };
  /** The page has only the players' view: in solo play, or while the referee has flipped to it. */
  blind = false;
  /** Kept through a reload, since the screen may be facing the players. */
  flipped = false;
  preparing = false;
  realDice = localStorage.getItem("real-dice") === "true";
  active = "";
  selected = "";
  /** @type {HexPage | null} */
  page = null;
  /** @type {LaidPicture | null} */
  picture = null;
  /** @type {Pick<Vocabulary, "fields" | "weather"> & Partial<Vocabulary>} */
  vocabulary = { fields: {}, weather: [] };
  /** @type {Notice | null} */
  notice = null;
  /** @type {Asking | null} */
  asking = null;
  /** The id of the offer whose question is being asked. */
  question = "";
  /** Why the campaign cannot be reached, if it cannot. */
  trouble = "";
  /** The map calls whatever is here at the time, so a dialog may set `onPoint`. @type {Handlers} */
  onMap = {};
  /** What changes subjects, except in the players' view. @type {import("./shared/lore.js").Pen | undefined} */
  pen = undefined;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #steps = new Steps();

  /** @param {string} name @param {Art} art */
  constructor(name, art) {
    super();
    this.name = name;
    this.art = art;
    this.flipped = sessionStorage.getItem("flipped") === name;
    document.body.dataset.audience = this.flipped ? "players" : "referee";
    this.active = sessionStorage.getItem(`active ${name}`) ?? "";
    this.server = campaignServer(name);
    this.map = new MapView(/** @type {HTMLCanvasElement} */ (byId("map")), art, this.onMap);
    this.board = new Board(this.map, this.server);
    /** @type {Browsing} */
    this.browsing = new Browsing(this.map, {
      read: (named) => this.look("subject", { named }),
      goTo: (label) => this.goTo(label),
      fail: (error) => this.fail(error),
      changed: () => this.changed(),
    });
    followTheme((theme) => {
      this.map.setTheme(theme);
      this.changed();
    });
    addEventListener("reachable", () => this.notice && "unreachable" in this.notice && this.set({ notice: null }));
    addEventListener("unhandledrejection", ({ reason }) => this.fail(reason));
  }

  /** A change is on its way, or waiting for a die. */
  get busy() {
    return this.#steps.busy;
  }

  get group() {
    const { groups } = this.board;
    return groups.find(({ name }) => name === this.active) ?? groups.find(({ next }) => next) ?? groups[0];
  }

  /** Call `draw` whenever anything has changed, once there is something to draw. @param {() => void} draw */
  watch(draw) {
    this.addEventListener("change", () => this.group && draw());
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  async start() {
    await this.#readVocabulary();
    this.server.follow((event) => (this.trouble || event !== this.state) && this.refresh());
    return this.refresh();
  }

  /** Catch up with the campaign. It never throws: a failure becomes `trouble`. */
  refresh() {
    return this.#inTurn(async () => {
      try {
        // Whatever happened while the server was away, a cursor from before cannot be trusted.
        const since = this.trouble ? "" : this.board.cursor;
        const [before, table] = [this.state, await this.server.get("table", { since, players: this.flipped })];
        if (table.state !== before || (this.trouble && this.notice && "error" in this.notice)) this.notice = null;
        this.trouble = "";
        this.#take(table);
      } catch (error) {
        if (error instanceof Refused && error.renamed) return this.#followTo(error.renamed);
        if (this.trouble === messageOf(error)) return;
        this.trouble = messageOf(error);
        this.changed();
      }
    });
  }

  /**
   * A query, in the view that the page has.
   * @template {Path<Queries>} P @param {P} path @param {import("./server.js").Query} [query] @param {AbortSignal} [signal]
   */
  look(path, query = {}, signal = undefined) {
    return this.server.get(path, { ...query, players: this.flipped }, signal);
  }

  /** How the server says that a command, or its entry, is to be treated. @param {{action?: string}} done */
  manner({ action = "" }) {
    return this.vocabulary.manners?.[action];
  }

  /** @param {Command} command */
  act(command) {
    return this.step("actions", { command }, this.manner(command) !== "asks no dice");
  }

  /** @param {Command} command */
  play(command) {
    return this.act(command).catch((error) => this.fail(error));
  }

  /**
   * Send one change, after any that are on their way, asking for each die if the referee rolls their own.
   * Returns null if it was cancelled, or was a slip of the finger.
   * @param {"actions" | "reroll" | "undo" | "redo"} path @param {object} body @param {boolean} [rolls]
   * @returns {Promise<Entry | null>}
   */
  async step(path, body, rolls = false) {
    if (this.asking && clickedAgain()) return null;
    if (this.asking) throw new Refused("Finish or cancel the dice first.", 409);
    this.dispatchEvent(new Event("step"));
    const canCost = path !== "undo" && path !== "redo";
    let entry = null;
    try {
      entry = await this.#steps.add(JSON.stringify([path, body]), canCost, () => this.#step(path, body, rolls));
      return entry;
    } finally {
      // A result has just been drawn. That holds, unless the way to another hex was waiting to be priced.
      if (entry && this.selected === this.group.hex) this.dispatchEvent(new Event("stepped"));
      else this.changed();
    }
  }

  /** @param {"actions" | "reroll" | "undo" | "redo"} path @param {object} body @param {boolean} rolls */
  async #step(path, body, rolls) {
    const state = this.state;
    /** @type {{dice: number[], ask: boolean, asked?: boolean} | null} */
    let table = rolls && this.realDice ? { dice: [], ask: true } : null;
    try {
      for (;;) {
        const { need, entry, told } = await this.#send(path, { ...body, ...table, state });
        if (!need || !table) return entry ?? told;
        this.#steps.dropWaiting();
        const face = await this.#ask(need, table.dice);
        if (face === null) return null;
        table = face === "rest" ? { ...table, ask: false, asked: true } : { dice: [...table.dice, face], ask: true };
      }
    } catch (error) {
      if (error instanceof Refused && [0, 409].includes(error.status)) await this.refresh();
      throw error;
    } finally {
      this.asking = null;
    }
  }

  /** @param {Partial<Pick<App, "asking" | "notice" | "preparing" | "question" | "realDice">>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  /** @param {string} text */
  say(text) {
    this.set({ notice: { text }, question: "" });
  }

  /** @param {unknown} error */
  fail(error) {
    const unreachable = error instanceof Refused && error.status === 0;
    this.set({ notice: { text: messageOf(error), error: true, ...(unreachable && { unreachable }) }, question: "" });
    return null;
  }

  /** @param {string} label */
  select(label) {
    this.selected = label;
    this.map.select(label);
    if (!this.flipped) sessionStorage.setItem(`selected ${this.name}`, label);
    sessionStorage.setItem(`active ${this.name}`, this.active);
    this.#readHex();
    this.changed();
  }

  /** @param {string} label */
  goTo(label) {
    this.map.reveal(label);
    this.map.flash([label]);
    this.select(label);
  }

  /** @param {string} name */
  activate(name) {
    [this.active, this.question] = [name, ""];
    this.board.placeTokens(name);
    this.map.reveal(this.group.hex);
    this.select(this.group.hex);
  }

  async flip(toTheirs = !this.flipped) {
    if (this.trouble) return this.say("The view cannot change until Oxgang answers.");
    sessionStorage.setItem("flipped", toTheirs ? this.name : "");
    document.body.classList.add("leaving");
    this.asking?.answer(null);
    this.addEventListener("change", () => this.asking?.answer(null));
    await Promise.race([this.#steps.over, new Promise((tired) => setTimeout(tired, PATIENCE))]);
    this.#beginAgain();
  }

  /** For a press that comes between two views, and could mean either. Theirs is the safe one. */
  flipToTheirs() {
    if (sessionStorage.getItem("flipped") !== this.name) this.flip(true);
  }

  /** The screen may be facing the players, so it stays on their view. @param {string} name The campaign's new one. */
  #followTo(name) {
    if (this.flipped) sessionStorage.setItem("flipped", name);
    moveDrafts(this.name, name);
    history.replaceState(null, "", `?${new URLSearchParams({ campaign: name })}`);
    this.#beginAgain();
  }

  /** Another view is another page, so that nothing of this one can outlive it. */
  #beginAgain() {
    document.body.classList.add("leaving");
    location.reload();
  }

  /** Replies are applied in the order asked, each from the cursor that the last one left. @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {"actions" | "reroll" | "undo" | "redo"} path @param {object} body */
  #send(path, body) {
    const working = { text: "Still working…" };
    const slow = setTimeout(() => this.set({ notice: working }), PATIENCE);
    return this.#inTurn(async () => {
      const outcome = await this.server
        .post(path, { ...body, since: this.board.cursor, players: this.flipped })
        .finally(() => {
          clearTimeout(slow);
          if (this.notice === working) this.notice = null;
        });
      /** @type {Entry | null} */
      const entry = outcome.entry ?? outcome.told;
      if (!entry || !outcome.table) return outcome;
      [this.asking, this.question] = [null, ""];
      this.notice = { entry, prefix: { undo: "Undone", redo: "Redone", actions: "", reroll: "" }[path] };
      const manner = path !== "undo" && this.manner(entry);
      if (manner === "renames group") this.active = entry.group ?? this.active;
      this.#take(outcome.table, manner === "back to group");
      const found = entry.found.flatMap((thing) => thing.course?.map(({ hex }) => hex) ?? []);
      if (path !== "undo" && entry.hex && entry.found.length) this.map.flash([entry.hex, ...found]);
      return outcome;
    });
  }

  /** @param {{name: string, sides: number}} need @param {number[]} faces @returns {Promise<number | "rest" | null>} */
  #ask(need, faces) {
    return new Promise((answer) => this.set({ asking: { ...need, faces, answer } }));
  }

  /** @param {Table} table @param {boolean} [backToGroup] */
  #take(table, backToGroup = false) {
    const update = /** @type {Update} */ (table.referee ?? table.players);
    const was = this.group?.hex;
    if (was && this.blind !== !table.referee) return this.#beginAgain();
    this.blind = !table.referee;
    [this.revision, this.state, this.title] = [table.revision, table.state, table.title];
    this.can = { undo: table.can_undo, redo: table.can_redo, reroll: table.can_reroll };
    this.picture = update.picture ?? null;
    this.board.apply(update);
    this.active = this.group.name;
    this.board.placeTokens(this.active);
    if (!was) {
      const kept = (!this.flipped && sessionStorage.getItem(`selected ${this.name}`)) || "";
      this.selected = this.board.tiles.has(kept) ? kept : this.group.hex;
      this.map.centreOn(this.selected, { zoom: 54 });
    } else if (was !== this.group.hex || backToGroup) this.map.reveal(this.group.hex, byId("party"));
    const writing = document.activeElement?.closest(".draft");
    const follow =
      (!writing && (backToGroup || (!!was && was !== this.group.hex))) || !this.board.tiles.has(this.selected);
    if (update.whole || (table.referee && update.terrains)) this.#readVocabulary();
    this.select(follow ? this.group.hex : this.selected);
  }

  async #readHex() {
    const [label, state] = [this.selected, this.state];
    const here = this.board.groups.find(({ hex }) => hex === label)?.here;
    if (here)
      this.page = { log: [], lore: [], elsewhere: [], ...(this.page?.hex.hex === label && this.page), hex: here };
    const page = await this.look(`hexes/${label}`).catch((error) => {
      if (label !== this.selected) return;
      // Another hex's panel must not pass for this one's.
      if (this.page?.hex.hex !== label) this.page = null;
      if (!this.trouble) this.fail(error);
    });
    if (!page || label !== this.selected || state !== this.state) return;
    this.page = page;
    this.dispatchEvent(new Event("hex"));
  }

  async #readVocabulary() {
    this.vocabulary = await this.server.get("vocabulary").catch(() => this.vocabulary);
    this.changed();
  }
}
