/** Stopping Oxgang from the page. */
import { button, byId, dialog, fill, h } from "../dom.js";
import { refereeKey, Server } from "../server.js";

export function open() {
  const { element, body, close, attempt } = dialog("Stop Oxgang");
  const stop = async () => {
    dispatchEvent(new Event("stopping"));
    await new Server("/api", refereeKey()).send("POST", "server/stop");
    // That it no longer answers is no news.
    byId("trouble").hidden = true;
    element.addEventListener("close", () => byId("trouble").removeAttribute("hidden"));
    const again = "To play again, start it as you did before.";
    fill(body, h("p", { role: "status" }, `Oxgang has stopped, and you can close this tab. ${again}`));
    element.querySelector("button")?.focus();
  };
  const keep = button("Play on", close);
  fill(
    body,
    h(
      "p",
      {},
      "Your campaigns are saved already. The players’ maps will stop following, and any import or export is given up.",
    ),
    h(
      "p",
      { class: "controls" },
      button("Stop it", () => attempt(stop), { class: "primary" }),
      keep,
    ),
  );
  keep.focus();
}
