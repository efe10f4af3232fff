/** The page's common parts: buttons, fields, forms and dialogs. */
import { clickedAgain } from "./clicks.js";
import { keepTyping } from "./drafts.js";
import { fill, h, hold } from "./patch.js";
import { Refused } from "./server.js";

export { fill, h, hold };

/** @typedef {import("./patch.js").Child} Child */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Each click presses it: `App.step` and `attempt` pass over those that would repeat something by accident. @param {Child} label @param {() => unknown} press @param {Record<string, any>} [props] */
export function button(label, press, props = {}) {
  const key = props["aria-label"] ?? (typeof label === "string" && label);
  return h("button", { type: "button", "data-key": key, ...props, onclick: () => press() }, label);
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  const props = { class: `field${control.matches("textarea") ? " whole" : ""}`, "data-key": label };
  return h("label", props, h("span", {}, label), control, hint && h("small", {}, hint));
}

/** @param {string[]} options @param {string} value @param {Record<string, any>} [props] */
export function select(options, value, props = {}) {
  return h(
    "select",
    { ...props, value },
    options.map((option) => h("option", { value: option }, option)),
  );
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** A place for a refusal. `show` runs some work and puts there what goes wrong; `attempt` does so one at a time. */
export function errorLine() {
  const element = hold(h("p", { class: "error", role: "alert" }));
  const clear = () => element.replaceChildren();
  let busy = false;
  /** @type {(() => unknown) | null} */
  let next = null;
  /** For a command, which waits its turn by itself. @param {() => unknown} work */
  const show = async (work) => {
    clear();
    removeEventListener("reachable", clear);
    try {
      await work();
    } catch (error) {
      fill(element, messageOf(error));
      element.scrollIntoView({ block: "nearest" });
      if (error instanceof Refused && error.status === 0) addEventListener("reachable", clear, { once: true });
    }
  };
  /** Work asked for meanwhile, or by a double click, is dropped unless it may `wait`. @param {() => unknown} work */
  const attempt = async (work, { wait = false } = {}) => {
    if (busy && wait) next = work;
    if (busy || (!wait && clickedAgain())) return;
    [busy, next] = [true, null];
    await show(work);
    busy = false;
    if (next) attempt(next, { wait: true });
  };
  return { element, show, attempt };
}

/**
 * A form that shows a refusal in itself. What is typed in it is kept as a draft until `submit` has saved it, which it
 * has unless it throws or returns null.
 * @param {() => unknown} submit @param {Record<string, any>} props @param {Child[]} children
 */
export function form(submit, props, ...children) {
  const errors = errorLine();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    errors.attempt(async () => (await submit()) !== null && saved());
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    /** @type {HTMLFormElement} */ (event.currentTarget).requestSubmit();
  };
  const element = h("form", { ...props, onsubmit, onkeydown }, ...children, errors.element);
  const saved = keepTyping(element);
  return element;
}

/**
 * A form for one line after another. Enter empties `box` at once, so the next line can be typed and entered while
 * this one is on its way. Lines that are not saved come back into the box, joined by `between`.
 * @param {(line: string) => Promise<unknown>} send It waits its own turn, and gives null if the line was not saved.
 * @param {string} between @param {HTMLInputElement} box @param {Child[]} more
 */
export function lineForm(send, between, box, ...more) {
  const errors = errorLine();
  /** @type {Set<{line: string}>} */
  const unsaved = new Set();
  const submit = async () => {
    const sent = { line: box.value };
    unsaved.add(sent);
    box.value = "";
    try {
      if ((await send(sent.line)) !== null) unsaved.delete(sent);
    } finally {
      if (unsaved.has(sent)) {
        box.value = [...[...unsaved].map(({ line }) => line), box.value].filter(Boolean).join(between);
        unsaved.clear();
      } else if (!unsaved.size && !box.value) saved();
      if (box.value) box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    errors.show(submit);
  };
  const element = h("form", { class: "inline", onsubmit }, box, ...more, errors.element);
  const saved = keepTyping(element);
  return element;
}

/**
 * A modal dialog, open at once and gone when closed. Put its contents in `body`; `attempt` shows refusals at its foot.
 * Its `stylesheet` holds only inside it, whatever the selectors say.
 * @param {string} title @param {{wide?: boolean, stylesheet?: string | URL}} [options]
 */
export function dialog(title, { wide = false, stylesheet } = {}) {
  const sheet = stylesheet && new URL(stylesheet, location.href).pathname;
  if (sheet) useStylesheet(sheet, `dialog[data-sheet="${sheet}"]`);
  const body = h("div", { class: "dialog-body" });
  const errors = errorLine();
  /** @type {() => void} */
  const close = () => element.close();
  const element = h(
    "dialog",
    { class: wide && "wide", "aria-label": title, "data-sheet": sheet, onclose: () => element.remove() },
    h("header", {}, h("h2", {}, title), button("×", close, { class: "quiet close", "aria-label": "Close" })),
    body,
    errors.element,
  );
  document.body.append(element);
  element.showModal();
  return { element, body, close, attempt: errors.attempt };
}

/** @param {string | URL} address @param {string} [within] A selector for the element that its rules are confined to. */
export function useStylesheet(address, within) {
  const href = new URL(address, location.href).href;
  if ([...document.querySelectorAll("link")].some((link) => link.href === href)) return;
  const onload = () => {
    if (within && link.sheet && link.media) confine(link.sheet.cssRules, `:where(${within}, ${within} *)`);
    link.removeAttribute("media");
  };
  const link = h("link", { rel: "stylesheet", href, media: within && "print", onload });
  document.head.append(link);
}

/** What `@scope` does, for browsers that lack it. @param {CSSRuleList} rules @param {string} where */
function confine(rules, where) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      // Each selector of the list, as it ends: a pseudo-element has to come last.
      const selectors = rule.selectorText.match(/("[^"]*"|\((?:[^()]|\([^()]*\))*\)|[^,])+/g) ?? [];
      rule.selectorText = selectors.map((one) => one.replace(/::.*|$/, `${where}$&`)).join();
    } else if (rule instanceof CSSGroupingRule) confine(rule.cssRules, where);
  }
}

/** Make a textarea as tall as its text, where the browser cannot. @param {HTMLTextAreaElement} box */
export function growing(box) {
  if (CSS.supports("field-sizing", "content")) return box;
  const fit = () => {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  };
  box.addEventListener("input", fit);
  let width = 0;
  new ResizeObserver(() => {
    if (box.clientWidth !== width) requestAnimationFrame(fit);
    width = box.clientWidth;
  }).observe(box);
  return box;
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} hour */
export const oclock = (hour, minute = 0) => [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
