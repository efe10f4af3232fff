/** Just above the actions: the last result or refusal, the die that is wanted, and the odds. @import {App, Asking, Notice} from "../app.js" */
import { button, byId, capital, fill, form, h, withoutFlags } from "../dom.js";
import { dice, entryText } from "../shared/reading.js";
import { leadToFollow } from "./actions.js";

/** @param {App} app */
export function mountNotice(app) {
  /** @type {Notice | Asking | null} */
  let shown = null;
  let oddsFor = "";
  app.watch(() => {
    const [box, wanted] = [byId("notice"), app.asking ?? app.notice];
    if (wanted !== shown) {
      box.className = app.asking ? "asking" : wanted && "error" in wanted ? "refused" : "";
      const close =
        !app.asking && button("×", () => app.set({ notice: null }), { class: "quiet close", "aria-label": "Dismiss" });
      fill(
        box,
        wanted && [h("div", {}, app.asking ? prompt(app.asking) : told(app, /** @type {Notice} */ (wanted))), close],
      );
      box.querySelector("input")?.focus();
    }
    shown = wanted;
    const moment = JSON.stringify([app.revision, app.active, app.blind]);
    if (moment === oddsFor) return;
    oddsFor = moment;
    // Asked for after the result is on screen, and never waited for.
    setTimeout(async () => {
      const odds = moment === oddsFor && (await app.look("odds", { group: app.active }).catch(() => null));
      if (moment === oddsFor) fill(byId("odds"), odds && oddsLine(app, odds));
    }, 60);
  });
}

/** @param {App} app @param {{explore: {text: string}, survey: {text: string}, leads: Record<string, {text: string}>}} odds */
function oddsLine(app, odds) {
  const lead = leadToFollow(app);
  const part = (/** @type {string} */ label, /** @type {string} */ text) =>
    h("span", {}, h("b", {}, label), ` ${text}`);
  return [
    !app.group.here.surveyed && part("Survey", odds.survey.text),
    lead ? part("Follow", (odds.leads[lead.id ?? ""] ?? odds.explore).text) : part("Explore", odds.explore.text),
  ];
}

/** @param {App} app @param {Notice} notice */
function told(app, notice) {
  if ("text" in notice) return h("p", { class: "sentence" }, withoutFlags(notice.text));
  if (notice.prefix) return h("p", { class: "sentence" }, h("b", {}, `${notice.prefix}: `), notice.entry.text);
  return [
    ...entryText(app, notice.entry),
    notice.entry.dice.length > 0 && h("p", { "aria-hidden": "true" }, dice(notice.entry.dice)),
  ];
}

/** @param {Asking} asking */
function prompt({ name, sides, faces, answer }) {
  // Not `button`: two sixes in a row are two quick clicks.
  const face = (/** @type {number} */ number) =>
    h("button", { type: "button", class: "die", onclick: () => answer(number) }, number);
  const typed = h("input", {
    inputmode: "numeric",
    "aria-label": `${name}: d${sides}`,
    required: true,
    autocomplete: "off",
  });
  const read = () => (/^0+$/.test(typed.value) && sides === 100 ? 100 : Number(typed.value));
  const submit = () => {
    if (!(Number.isInteger(read()) && read() >= 1 && read() <= sides))
      throw new Error(`Give a face from 1 to ${sides}.`);
    answer(read());
  };
  typed.oninput = () => read() * 10 > sides && read() <= sides && answer(read());
  return [
    h("p", { class: "sentence" }, `${capital(name)}: d${sides}`, faces.length > 0 && dice(faces)),
    h(
      "div",
      { class: "faces" },
      sides <= 10
        ? Array.from({ length: sides }, (_, index) => face(index + 1))
        : form(submit, { class: "inline" }, typed, h("button", {}, "Use")),
      button(["Roll the rest", h("kbd", {}, "R")], () => answer("rest"), { "data-key": "rest" }),
      button(["Cancel", h("kbd", {}, "Esc")], () => answer(null), { "data-key": "cancel" }),
    ),
  ];
}
