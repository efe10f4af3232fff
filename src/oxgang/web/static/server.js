/** Talking to Oxgang. */

const GONE = "Oxgang is not answering. Start it again and this page will pick up; nothing that you typed is lost.";
const SILENCE = 25_000;

/** Status 0 means that the server could not be reached. */
export class Refused extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** The routes under one prefix. A path that starts with "/" is taken as it is. */
export class Server {
  /** @param {string} prefix @param {string} key */
  constructor(prefix, key) {
    this.prefix = prefix;
    this.key = key;
  }

  /** @param {string} path @param {Query} [query] @returns {Promise<any>} */
  async get(path, query) {
    return this.#read(await this.send("GET", path, { query }));
  }

  /** A Blob is sent as it is, and anything else as JSON. @param {string} path @param {unknown} [body] @param {Query} [query] @returns {Promise<any>} */
  async post(path, body = {}, query = {}) {
    return this.#read(await this.send("POST", path, { body, query }));
  }

  /** The whole response, as for a download. Throws Refused. @param {string} method @param {string} path @param {{body?: unknown, query?: Query}} [parts] */
  async send(method, path, { body, query } = {}) {
    const raw = body instanceof Blob;
    const headers = {
      Authorization: `Bearer ${encodeURIComponent(this.key)}`,
      "Content-Type": raw ? "application/octet-stream" : "application/json",
    };
    const request = { method, headers, body: raw ? body : JSON.stringify(body) };
    const response = await fetch(this.#address(path, query), request).catch(() => {
      throw new Refused(GONE, 0);
    });
    if (!response.ok) throw new Refused((await this.#read(response)).error, response.status);
    return response;
  }

  /**
   * Call `changed` with each event, and with "" whenever something may have been missed.
   * A hidden page lets go of its stream, since a browser gives one server only six connections.
   * @param {(event: string) => void} changed
   */
  follow(changed) {
    /** @type {EventSource | null} */
    let source = null;
    let timer = 0;
    const restartIn = (/** @type {number} */ delay) => {
      clearTimeout(timer);
      timer = setTimeout(connect, delay);
    };
    const connect = () => {
      source?.close();
      clearTimeout(timer);
      if (document.hidden) return;
      source = new EventSource(this.#address("events", { key: this.key }));
      restartIn(SILENCE);
      source.onmessage = (event) => {
        restartIn(SILENCE);
        changed(event.data);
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

  /** @param {Response} response */
  async #read(response) {
    return response.json().catch(() => {
      throw new Refused(GONE, 0);
    });
  }

  /** @param {string} path @param {Query} [query] */
  #address(path, query = {}) {
    const url = new URL(path.startsWith("/") ? path : `${this.prefix}/${path}`, location.href);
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
export const campaignServer = (name) => new Server(`/api/campaigns/${encodeURIComponent(name)}`, refereeKey());

/** @param {string} name */
export function goToCampaign(name) {
  location.assign(`/table?${new URLSearchParams({ campaign: name })}`);
}

/** @returns {Promise<import("./map/types.js").Art>} */
export const loadArt = async () => (await fetch("/static/art.json")).json();
