/** The players' writing on the referee's page, where any of it can be removed. */
/** @import {App} from "../app.js" @import {Writing} from "../shared/writing.js" */
import { button, h } from "../dom.js";
import { removal, Sheaf } from "../shared/writing.js";

const PAGE = 30;

/** @type {Sheaf} */
let sheaf;
let [removing, shown] = ["", PAGE];

/** @param {App} app */
export function mountWriting(app) {
  sheaf = new Sheaf(app.map, app, () => app.changed());
  app.server.onWriting = (news) => sheaf.take(news);
}

/** @param {App} app @param {Writing} one @param {boolean} placed */
function row(app, one, placed) {
  if (app.flipped) return sheaf.row(one, null, placed);
  const key = `${one.id} ${placed}`;
  const ask = (/** @type {boolean} */ asked) => {
    removing = asked ? key : "";
    app.changed();
  };
  const remove = () => app.server.post("writing", { remove: [one.id] }).catch((error) => app.fail(error));
  const controls = removal(removing === key, ask, remove);
  return sheaf.row(one, h("p", { class: removing === key ? "controls asking" : "controls" }, controls), placed);
}

/** @param {App} app @param {string} label */
export const pinnedNotes = (app, label) => sheaf.pinnedTo(label, (one) => row(app, one, true));

export const writingCount = () => sheaf.all.length;

/** Newest first. @param {App} app */
export function writingList(app) {
  const all = sheaf.all.reverse();
  const earlier = () => {
    shown += PAGE;
    app.changed();
  };
  return [
    h(
      "ol",
      { "data-key": "writing", "aria-label": "What the players wrote, newest first" },
      all.slice(0, shown).map((one) => row(app, one, false)),
    ),
    all.length > shown && button("Earlier notes", earlier, { class: "quiet" }),
  ];
}
