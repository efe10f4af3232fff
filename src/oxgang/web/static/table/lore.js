/** Keeps the subject that is being read in step with play, and opens the brief of a new sandbox. @import {App} from "../app.js" */
import { byId } from "../dom.js";
import { openDialog } from "./menu.js";
import { penOf } from "./pen.js";

/** @param {App} app */
export function mountLore(app) {
  let [revision, told] = [app.revision, app.notice];
  /** Something has just come out, and may lie below the fold. */
  let news = false;
  app.addEventListener("hex", () =>
    // After the panel has been drawn.
    queueMicrotask(() => {
      if (!news) return;
      const panel = byId("hex");
      const fresh = panel.querySelector(".dungeon .fresh")?.closest(".card") ?? panel.querySelector(".fresh");
      if (fresh) fresh.scrollIntoView({ block: "nearest" });
      else byId("side").scrollTop = panel.scrollTop = 0;
      news = false;
    }),
  );
  if (!app.flipped) app.pen = penOf(app);
  app.watch(() => {
    const { browsing, notice } = app;
    const entry = notice !== told && notice && "entry" in notice && notice.entry;
    // What the party has just come upon takes the place of whatever was being read.
    if (entry && (entry.found.length || entry.learned.length)) {
      [browsing.room, news] = ["", app.manner(entry) !== "leaves reading"];
      if (news && entry.hex === app.selected) browsing.leaveFor(app.selected);
    }
    browsing.selected(app.selected);
    if (revision !== app.revision) browsing.refresh();
    [revision, told] = [app.revision, notice];
    if (sessionStorage.getItem("brief") !== app.name) return;
    sessionStorage.removeItem("brief");
    openDialog(app, "brief");
  });
}
