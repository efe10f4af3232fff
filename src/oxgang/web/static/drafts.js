/** Typed text that has not been saved. The browser keeps it, so that no Cancel, Escape, reload or crash loses it. */
import { fill, h, hold } from "./patch.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

const TEXT = 'textarea, input:is(:not([type]), [type="text"]):not([inputmode])';

/** Each campaign has drafts of its own, and so has its players' view, which must never show the referee's. */
function shelf() {
  const campaign = new URLSearchParams(location.search).get("campaign");
  return `draft ${JSON.stringify([campaign, document.body.dataset.audience])}`;
}

/** For a campaign that has been renamed. @param {string} from @param {string} to */
export function moveDrafts(from, to) {
  const [old, now] = [from, to].map((name) => `draft [${JSON.stringify(name)},`);
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(old))) {
    const kept = localStorage.getItem(key) ?? "null";
    localStorage.removeItem(key);
    localStorage.setItem(now + key.slice(old.length), kept);
  }
}

/** A place for one piece of unsaved work, as JSON. Writing null empties it. @param {string} name */
export function draft(name) {
  const key = `${shelf()} ${name}`;
  return {
    /** @returns {any} */
    read: () => JSON.parse(localStorage.getItem(key) ?? "null"),
    /** @param {unknown} value */
    write(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The browser's store is full, so leaving the page is all that can be warned of.
        addEventListener("beforeunload", warn);
      }
    },
  };
}

/** @param {Event} event */
const warn = (event) => event.preventDefault();

/** @param {Box} box */
const labelOf = (box) =>
  box.name || box.getAttribute("aria-label") || box.closest("label")?.firstChild?.textContent || "";

/**
 * Keep what is typed in a form, and bring back what an earlier one of its name was left with.
 * Its name is its `data-key`, its `aria-label` or the label of its first box. Returns what to call once it is saved.
 * @param {HTMLFormElement} form
 */
export function keepTyping(form) {
  const boxes = () => /** @type {Box[]} */ ([...form.querySelectorAll(TEXT)]);
  const name = form.dataset.key ?? form.getAttribute("aria-label") ?? boxes().map(labelOf)[0];
  if (!name) return () => {};
  const kept = draft(name);
  const first = new Map(boxes().map((box) => [box, box.value]));
  const line = hold(h("p", { class: "unsaved", role: "status" }));
  /** By label. @type {Record<string, string>} */
  const typed = kept.read() ?? {};
  const store = () => kept.write(Object.keys(typed).length ? typed : null);
  /** @param {Box} box */
  const note = (box) => {
    if (box.value === (first.get(box) ?? "")) delete typed[labelOf(box)];
    else typed[labelOf(box)] = box.value;
  };
  /** @param {Record<string, string>} values @param {boolean} back */
  const offer = (values, back) => {
    for (const box of boxes().filter((box) => labelOf(box) in values)) {
      box.value = back ? values[labelOf(box)] : (first.get(box) ?? "");
      note(box);
    }
    store();
    const change = { type: "button", class: "link", onclick: () => offer(values, !back) };
    fill(line, back ? "You typed this earlier, and it is not saved. " : "Discarded. ");
    line.append(h("button", change, back ? "Discard it" : "Bring it back"));
  };
  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof Element && target.matches(TEXT))) return;
    note(/** @type {Box} */ (target));
    store();
  });
  if (boxes().some((box) => labelOf(box) in typed)) {
    form.append(line);
    offer({ ...typed }, true);
  }
  return () => {
    for (const label of Object.keys(typed)) delete typed[label];
    store();
    line.remove();
  };
}
