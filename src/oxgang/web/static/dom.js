/** Building the page. Strings only ever become text nodes, so nothing that a user types can be markup. */

/** @typedef {Node | string | number | false | null | undefined} Piece @typedef {Piece | Piece[]} Child */

/**
 * An element. Props are attributes, except `on…` handlers, `value`, `checked` and `selected`; false leaves one out.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, any>} [props] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (["value", "checked", "selected"].includes(name)) Object.assign(element, { [name]: value });
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat()
    .flatMap((child) => (child === false || child == null ? [] : child instanceof Node ? child : `${child}`));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** A control loses focus as soon as it is moved into a new parent, which is before `fill` can look. @type {EventTarget | null} */
let lastFocused = null;
addEventListener("focusin", (event) => {
  lastFocused = event.target;
});
addEventListener("pointerdown", () => {
  lastFocused = null;
});

/** Replace what `parent` holds. Focus stays where it was, or goes to the control with the same `data-key`. @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  parent.replaceChildren(...nodes(children));
  if (document.activeElement !== document.body) return;
  const kept = lastFocused instanceof HTMLElement && parent.contains(lastFocused) && lastFocused;
  const again = kept || (key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`));
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** A button that a double click presses once. @param {Child} label @param {() => unknown} press @param {Record<string, any>} [props] */
export function button(label, press, props = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && press();
  return h("button", { type: "button", "data-key": props["aria-label"] ?? String(label), ...props, onclick }, label);
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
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

/** A refusal less its asides for the command line, such as "(--force)". @param {string} text */
export const withoutFlags = (text) => text.replace(/ \(--[a-z]+\)/g, "");

/** A place for a refusal. `attempt` runs some work, one at a time, and shows there what goes wrong. */
export function errorLine() {
  const element = h("p", { class: "error", role: "alert" });
  let busy = false;
  /** @type {(() => unknown) | null} */
  let next = null;
  /** Work asked for meanwhile is dropped as a double click, unless it may `wait`. @param {() => unknown} work */
  const attempt = async (work, { wait = false } = {}) => {
    if (busy && wait) next = work;
    if (busy) return;
    [busy, next] = [true, null];
    element.textContent = "";
    try {
      await work();
    } catch (error) {
      element.textContent = messageOf(error);
      element.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
      if (next) attempt(next);
    }
  };
  return { element, attempt };
}

/** A form that shows a refusal in itself, and keeps what was typed. @param {() => unknown} submit @param {Record<string, any>} props @param {Child[]} children */
export function form(submit, props, ...children) {
  const errors = errorLine();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    errors.attempt(submit);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    /** @type {HTMLFormElement} */ (event.currentTarget).requestSubmit();
  };
  return h("form", { ...props, onsubmit, onkeydown }, ...children, errors.element);
}

/**
 * A modal dialog, open at once and gone when closed. Put its contents in `body`; `attempt` shows refusals at its foot.
 * @param {string} title @param {{wide?: boolean, stylesheet?: string | URL}} [options]
 */
export function dialog(title, { wide = false, stylesheet } = {}) {
  if (stylesheet) useStylesheet(stylesheet);
  const body = h("div", { class: "dialog-body" });
  const errors = errorLine();
  /** @type {() => void} */
  const close = () => element.close();
  const element = h(
    "dialog",
    { class: wide && "wide", "aria-label": title, onclose: () => element.remove() },
    h("header", {}, h("h2", {}, title), button("×", close, { class: "quiet close", "aria-label": "Close" })),
    body,
    errors.element,
  );
  document.body.append(element);
  element.showModal();
  return { element, body, close, attempt: errors.attempt };
}

/** @param {string | URL} address */
export function useStylesheet(address) {
  const href = new URL(address, location.href).href;
  if (![...document.querySelectorAll("link")].some((link) => link.href === href)) {
    document.head.append(h("link", { rel: "stylesheet", href }));
  }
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
export const oclock = (hour) => `${String(hour).padStart(2, "0")}:00`;
