/** A card for each group, which opens to edit it. @import {App} from "../app.js" @import {Command, Group} from "../types.js" */
import { button, byId, capital, errorLine, field, fill, form, h, hold, lineForm } from "../dom.js";
import { initials } from "../shared/initials.js";
import { goodsLine } from "../shared/reading.js";

/** @param {App} app */
export function mountGroups(app) {
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;
  /** @param {Group} group */
  const card = (group) => {
    const open = !!editing && group.name === app.active;
    const toggle = () => {
      editing = open ? null : editor(app, group);
      app.activate(group.name);
    };
    const summary = [
      h("span", { class: "token", "aria-hidden": "true" }, initials(group, app.board.groups)),
      h(
        "span",
        {},
        h("b", {}, capital(group.name)),
        group.next && app.board.groups.length > 1 && h("span", { class: "badge" }, "next"),
        h("span", { class: "aside" }, `${group.when} · ${group.hex}`),
      ),
    ];
    const active = group.name === app.active;
    return h(
      "li",
      { class: `group${active ? " active" : ""}`, "data-key": group.name },
      h(
        "header",
        {},
        button(summary, () => app.activate(group.name), {
          class: "row",
          "aria-pressed": active,
          "data-key": `group ${group.name}`,
        }),
        button(open ? "Done" : "Edit", toggle, {
          class: "quiet",
          "aria-label": `Edit ${group.name}`,
          "aria-expanded": open,
        }),
      ),
      open
        ? editing?.draw(group)
        : [
            group.members.length > 0 && h("p", {}, group.members.join(", ")),
            goodsLine(group) && h("p", { class: "pack" }, goodsLine(group)),
          ],
    );
  };
  app.watch(() => {
    if (editing && editing.name !== app.active) editing = null;
    fill(byId("groups"), app.board.groups.map(card));
  });
}

/** Its inputs outlive each redrawing, so that nothing being typed is lost. @param {App} app @param {Group} opened */
function editor(app, opened) {
  const errors = errorLine();
  const act = (/** @type {Command} */ command) => app.act(/** @type {Command} */ ({ ...command, group: opened.name }));
  const press = (/** @type {Command} */ command) => () => errors.show(() => act(command));
  const member = h("input", { "aria-label": "New member", placeholder: "New member", required: true });
  const item = h("input", { "aria-label": "Item", placeholder: "food, fuel, rope…", required: true });
  const amount = h("input", { "aria-label": "Amount", type: "number", min: 0, value: 1, required: true });
  const lot = h("input", { type: "number", min: 1, value: 1, oninput: () => app.changed() });
  const handed = (/** @type {number} */ held) => Math.max(1, Math.min(held, Math.trunc(lot.valueAsNumber) || 1));
  const lotLine = hold(h("label", { class: "lot" }, "Hand over ", lot, " at a time"));
  const place = {
    name: h("input", { required: true }),
    hex: h("input", { required: true }),
    day: h("input", { type: "number", min: 1, required: true }),
    hour: h("input", { type: "number", min: 0, max: 23, required: true }),
  };
  /** An hour typed as 08 is no change from 8. @param {HTMLInputElement} input */
  const edited = (input) =>
    input.type === "number" && input.value
      ? input.valueAsNumber !== Number(input.defaultValue)
      : input.value !== input.defaultValue;
  /** Whatever has not been typed in follows the group. @param {Group} group */
  const follow = (group) => {
    for (const [key, input] of Object.entries(place)) {
      const [now, untouched] = [String(group[/** @type {keyof typeof place} */ (key)]), !edited(input)];
      if (now === input.defaultValue) continue;
      input.defaultValue = now;
      if (untouched) input.value = now;
    }
  };
  follow(opened);
  const addMember = (/** @type {string} */ names) =>
    act({ action: "members", add: names.split(",").filter((name) => name.trim()) });
  const setItem = async (/** @type {string} */ what) => {
    const entry = await act({ action: "pack", set: { [what]: amount.valueAsNumber } });
    if (entry && !item.value) amount.value = "1";
    return entry;
  };
  const save = async () => {
    const moved = Object.entries(place).filter(([key, input]) => key !== "name" && edited(input));
    const changes = moved.map(([key, input]) => [key, key === "hex" ? input.value : input.valueAsNumber]);
    if (moved.length && !(await act({ action: "place", ...Object.fromEntries(changes) }))) return null;
    // As it was typed it would pass for a fresh change, and be saved again after the group had moved on.
    for (const [, input] of moved) input.value = input.defaultValue;
    if (edited(place.name)) await act({ action: "rename", name: place.name.value });
  };
  const submit = (/** @type {string} */ label, /** @type {string} */ name) =>
    h("button", { "aria-label": name }, label);
  const forms = {
    member: lineForm(addMember, ", ", member, submit("Add", "Add member")),
    item: lineForm(setItem, ", ", item, amount, submit("Set", "Set item")),
    place: form(
      save,
      { class: "place", "data-key": `place ${opened.name}` },
      Object.entries(place).map(([key, input]) => field(capital(key), input)),
      submit("Save", "Save group"),
    ),
  };
  /** @param {Group} group */
  const draw = (group) => {
    follow(group);
    const others = app.board.groups.filter(({ name, hex }) => hex === group.hex && name !== group.name);
    const give = (/** @type {string} */ what, /** @type {object} */ given) =>
      others.map(({ name }) =>
        button(`→ ${name}`, press({ action: "give", to: name, ...given }), {
          class: "quiet",
          "aria-label": `Give ${what} to ${name}`,
          "data-key": `give ${name}`,
        }),
      );
    const small = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {Command} */ command) =>
      button(sign, press(command), { class: "quiet", "aria-label": label });
    const members = group.members.map((name) =>
      h(
        "li",
        { "data-key": name },
        h("span", {}, name),
        give(name, { members: [name] }),
        small("×", `Remove ${name}`, { action: "members", remove: [name] }),
      ),
    );
    const goods = Object.entries(group.pack).map(([what, held]) =>
      h(
        "li",
        { "data-key": what },
        h("span", {}, `${held} ${what}`),
        give(`${handed(held) === 1 ? "one" : handed(held)} ${what}`, { goods: { [what]: handed(held) } }),
        small("−", `One less ${what}`, { action: "pack", add: { [what]: -1 } }),
        small("+", `One more ${what}`, { action: "pack", add: { [what]: 1 } }),
      ),
    );
    return h(
      "div",
      { class: "editor" },
      h("h3", {}, "Members"),
      h("ul", {}, members),
      forms.member,
      h("h3", {}, "Pack"),
      h("ul", {}, goods),
      others.length > 0 && goods.length > 0 && lotLine,
      forms.item,
      errors.element,
      forms.place,
    );
  };
  return { name: opened.name, draw };
}
