/** Talking to Oxgang. @import {OfCampaign, Path, Reply, Routes, Sent} from "./types.js" */

const GONE = "Oxgang is not answering. Start it again and this page will pick up; nothing that you typed is lost.";
const SLOW =
  "Oxgang is taking too long to answer. This page will catch up when it does; nothing that you typed is lost.";
/** Milliseconds: of silence on the stream of events, and of waiting for a query, a change and a file. */
const SILENCE = 25_000;
const LIMITS = { query: 15_000, change: 180_000, file: 600_000 };

let unreachable = false;

/** Status 0 means that the server could not be reached. */
export class Refused extends Error {
  /**
   * @param {string} message @param {number} status
   * @param {{undone?: {count: number, actions: string[]}, renamed?: string}} [more] What it would have discarded; the campaign's new name.
   */
  constructor(message, status, { undone, renamed } = {}) {
    super(message);
    this.undone = undone;
    this.renamed = renamed;
    this.status = status;
  }
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * A whole response, within a time limit. The window's "reachable" event says when the server is back.
 * @template T @param {URL | string} address @param {RequestInit} request @param {number} limit
 * @param {(response: Response) => Promise<T>} read
 */
async function ask(address, request, limit, read) {
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(), limit);
  request.signal?.addEventListener("abort", () => ending.abort());
  try {
    const response = await fetch(address, { ...request, signal: ending.signal });
    if (unreachable) dispatchEvent(new Event("reachable"));
    unreachable = false;
    if (response.ok) return await read(response);
    const { error, ...more } = await response.json();
    throw new Refused(error, response.status, more);
  } catch (error) {
    if (error instanceof Refused || request.signal?.aborted) throw error;
    unreachable = true;
    throw new Refused(ending.signal.aborted ? SLOW : GONE, 0);
  } finally {
    clearTimeout(timer);
  }
}

let givenUp = () => false;

/** What a Cancel has undone is not asked about. @param {() => boolean} still Whether nothing has changed since. */
export function giveUpUndone(still) {
  givenUp = still;
}

/**
 * As `ask`, but whatever would discard undone work is put to the referee first, whichever route it takes.
 * @template T @param {URL} address @param {RequestInit} request @param {number} limit
 * @param {(response: Response) => Promise<T>} read
 */
async function change(address, request, limit, read) {
  const headers = { ...request.headers, "Oxgang-Keep-Undone": "true" };
  try {
    return await ask(address, { ...request, headers }, limit, read);
  } catch (error) {
    if (!(error instanceof Refused && error.undone)) throw error;
    const { confirmDiscard } = await loadPart("dialogs/undone.js");
    if (!(givenUp() || (await confirmDiscard(error.undone)))) throw error;
    return ask(address, request, limit, read);
  }
}

/** @param {Response} response */
const json = (response) => response.json();
/** @param {Response} response */
const whole = async (response) => new Response(await response.blob(), response);

/** The routes under one prefix. Each throws Refused. @template {string} [Prefix=OfCampaign] */
export class Server {
  /** Set before `follow`, it is given what the players write. @type {((news: Sent<"WritingNews">) => void) | null} */
  onWriting = null;

  /** @param {Prefix} prefix As the OpenAPI document has it. @param {string} key @param {string} [name] The campaign's. */
  constructor(prefix, key, name = "") {
    this.prefix = prefix.replace("{name}", encodeURIComponent(name));
    this.key = key;
  }

  /**
   * @template {Path<Routes<Prefix, "get">>} P
   * @param {P} path @param {Query} [query] @param {AbortSignal} [signal] Gives it up.
   * @returns {Promise<Reply<Routes<Prefix, "get">, P>>}
   */
  get(path, query, signal) {
    return ask(this.#address(path, query), { ...this.#request("GET"), signal }, LIMITS.query, json);
  }

  /**
   * A Blob is sent as it is, and anything else as JSON.
   * @template {Path<Routes<Prefix, "post">>} P
   * @param {P} path @param {unknown} [body] @param {Query} [query]
   * @returns {Promise<Reply<Routes<Prefix, "post">, P>>}
   */
  post(path, body, query) {
    const limit = query?.job ? LIMITS.file : LIMITS.change;
    return change(this.#address(path, query), this.#request("POST", body ?? {}), limit, json);
  }

  /** The whole response, as for a download. @param {string} method @param {string} path @param {{body?: unknown, query?: Query}} [parts] */
  send(method, path, { body, query } = {}) {
    return change(this.#address(path, query), this.#request(method, body), LIMITS.file, whole);
  }

  /**
   * Call `changed` with each event's id, and with "" whenever something may have been missed.
   * A hidden page lets go of its stream, since a browser gives one server only six connections.
   * @param {(event: string) => void} changed
   */
  follow(changed) {
    /** @type {EventSource | null} */
    let source = null;
    let timer = 0;
    const restartIn = (/** @type {number} */ delay) => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        if (delay === SILENCE) changed("");
        connect();
      }, delay);
    };
    const connect = () => {
      source?.close();
      clearTimeout(timer);
      if (document.hidden) return;
      source = new EventSource(this.#address("events", { key: this.key, writing: !!this.onWriting }));
      source.addEventListener("writing", ({ data }) => this.onWriting?.(JSON.parse(data)));
      restartIn(SILENCE);
      source.onmessage = (event) => {
        restartIn(SILENCE);
        changed(event.lastEventId);
      };
      source.onerror = () => {
        source?.close();
        restartIn(700);
        changed("");
      };
    };
    document.addEventListener("visibilitychange", connect);
    for (const wake of ["online", "pageshow"]) addEventListener(wake, connect);
    addEventListener("pagehide", () => source?.close());
    connect();
  }

  /** @param {string} method @param {unknown} [body] @returns {RequestInit} */
  #request(method, body) {
    const raw = body instanceof Blob;
    const headers = {
      Authorization: `Bearer ${encodeURIComponent(this.key)}`,
      "Content-Type": raw ? "application/octet-stream" : "application/json",
    };
    return { method, headers, body: raw ? body : JSON.stringify(body) };
  }

  /** @param {string} path @param {Query} [query] */
  #address(path, query = {}) {
    const url = new URL(`${this.prefix}/${path}`, location.href);
    for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, String(value));
    return url;
  }
}

/** The referee's key, moved out of the address bar, where the table could read it. */
export function refereeKey() {
  const url = new URL(location.href);
  const given = url.searchParams.get("key");
  if (given) {
    localStorage.setItem("referee-key", given);
    url.searchParams.delete("key");
    history.replaceState(null, "", url);
  }
  return localStorage.getItem("referee-key") ?? "";
}

/** @param {string} name */
export const campaignServer = (name) => new Server("/api/campaigns/{name}", refereeKey(), name);

/** @param {string} name */
export function goToCampaign(name) {
  location.assign(`/table?${new URLSearchParams({ campaign: name })}`);
}

/** Nothing can be drawn without it, so it is asked for until it comes. @returns {Promise<import("./map/types.js").Art>} */
export async function loadArt() {
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  for (;;) {
    try {
      const art = await ask("/static/art.json", {}, LIMITS.query, json);
      trouble.textContent = "";
      return art;
    } catch (error) {
      trouble.textContent = /** @type {Refused} */ (error).message;
      await new Promise((again) => setTimeout(again, 1000));
    }
  }
}

/** A part of the page that is fetched only when wanted. @param {string} path From /static/. */
export async function loadPart(path) {
  // A browser remembers an import that failed, so the server must first be seen to answer.
  await ask(`/static/${path}`, {}, LIMITS.query, whole);
  return import(`/static/${path}`);
}
