/** How far a long request has got, and cancelling it. */
import { button, h, hold, useStylesheet } from "./dom.js";
import { refereeKey, Server } from "./server.js";

/** @typedef {{id: string, cancelled: boolean}} Job */

const LOOK_EVERY = 300;

/** What a request throws that was cancelled in time. One that was already being saved ends as usual. */
export class Cancelled extends Error {
  message = "Cancelled. Nothing was changed.";
}

/** Its `element` is hidden but while a request runs. @param {string} label @param {{stoppable?: boolean}} [options] With a button. */
export function meter(label, { stoppable = true } = {}) {
  useStylesheet(new URL("progress.css", import.meta.url));
  const server = new Server("/api", refereeKey());
  const [bar, words] = [h("progress", { "aria-label": label }), h("span")];
  /** @type {Job | null} */
  let current = null;

  const cancel = () => {
    if (!current || current.cancelled) return;
    current.cancelled = true;
    words.textContent = "Cancelling…";
    server.send("POST", `jobs/${current.id}/cancel`).catch(() => {});
  };
  const element = hold(h("span", { class: "meter", hidden: true }, bar, words, stoppable && button("Cancel", cancel)));

  /** @param {Partial<import("./types.js").Sent<"JobProgress">>} progress */
  const draw = ({ stage, done = 0, total = 0 }) => {
    const countable = done > 0 && done < total;
    if (countable) bar.value = done / total;
    else bar.removeAttribute("value");
    const ending = countable ? `: ${Math.floor((100 * done) / total)}%` : done ? ": finishing…" : "…";
    words.textContent = (stage || label) + ending;
  };
  /** @param {Job} job */
  const follow = async (job) => {
    for (;;) {
      await new Promise((again) => setTimeout(again, LOOK_EVERY));
      if (job !== current) return;
      const progress = await server.send("GET", `jobs/${job.id}`).then(
        (response) => response.json(),
        () => ({}),
      );
      if (job === current && !job.cancelled && progress.stage) draw(progress);
    }
  };

  /** A reload would lose the result. The page's own, which flips the view, must not be held up. @param {Event} event */
  const askFirst = (event) => document.body.classList.contains("leaving") || event.preventDefault();

  /** Cancels any before it. @template T @param {(query: {job: string}) => Promise<T>} request */
  const run = async (request) => {
    cancel();
    const job = { id: Math.random().toString(36).slice(2), cancelled: false };
    [current, element.hidden] = [job, false];
    draw({});
    follow(job);
    addEventListener("beforeunload", askFirst);
    addEventListener("stopping", cancel);
    try {
      return await request({ job: job.id });
    } catch (error) {
      throw job.cancelled ? new Cancelled() : error;
    } finally {
      if (job === current) [current, element.hidden] = [null, true];
      if (!current) {
        removeEventListener("beforeunload", askFirst);
        removeEventListener("stopping", cancel);
      }
    }
  };
  return { element, run, cancel };
}
