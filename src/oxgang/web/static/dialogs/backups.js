/** A campaign's backups, and going back to one. @import {Server} from "../server.js" */
import { button, capital, dialog, fill, h } from "../dom.js";

/** @typedef {{name: string, taken: string, reason: string, before: string, holds: string}} Backup */

/**
 * The start page has no App, so this asks only for what both pages can give.
 * @param {{name: string, server: Server, refresh(): unknown}} campaign
 */
export async function open(campaign) {
  /** @type {{folder: string, backups: Backup[]}} */
  let kept = await campaign.server.get("backups");
  const stylesheet = new URL("backups.css", import.meta.url);
  const { body, attempt } = dialog(`Backups of ${campaign.name}`, { stylesheet });
  const news = h("p", { class: "backup-news", role: "status", tabindex: -1 });
  const list = h("ul", { class: "backups" });

  /** @param {Backup} backup */
  const restore = async (backup) => {
    const { text } = await campaign.server.post("restore", { backup: backup.name });
    kept = await campaign.server.get("backups");
    show();
    news.textContent = text;
    news.focus();
    await campaign.refresh();
  };

  /** @param {Backup} backup @param {boolean} chosen */
  const row = (backup, chosen) => {
    const when = new Date(backup.taken).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    // One key for Restore and Cancel keeps the focus in the row, and never on the button that acts.
    const own = { "data-key": backup.name };
    return h(
      "li",
      { class: chosen && "chosen" },
      h("span", {}, h("b", {}, capital(backup.holds)), h("small", {}, `${when}, before ${backup.before}`)),
      chosen
        ? button("Cancel", show, own)
        : button("Restore…", () => show(backup), { ...own, "aria-label": `Restore the backup of ${when}` }),
      chosen &&
        h(
          "p",
          {},
          h("span", {}, "The campaign as it is now becomes a backup, so you can change your mind."),
          button("Go back to this", () => attempt(() => restore(backup)), { class: "primary" }),
        ),
    );
  };

  /** @param {Backup} [chosen] */
  function show(chosen) {
    const rows = kept.backups.map((backup) => row(backup, backup === chosen));
    fill(list, rows.length ? rows : h("li", { class: "empty" }, "None yet. The first comes with your next action."));
  }

  show();
  fill(
    body,
    h("p", {}, "Oxgang keeps a copy before each day's first change, and before an import, an upgrade or a restore."),
    news,
    list,
    h("p", { class: "aside" }, "They are in ", h("code", {}, kept.folder), ". Now and then, copy one to another disk."),
  );
}
