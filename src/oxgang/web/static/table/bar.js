/** The clock and weather of the acting group, and the switches at the top of the page. @import {App} from "../app.js" */
import { button, byId, capital, fill, h, oclock } from "../dom.js";
import { WATCHES, watchClass, watchOf, when } from "../shared/reading.js";
import { openDialog } from "./menu.js";

/** @param {App} app */
export function mountBar(app) {
  app.addEventListener("change", () => {
    const trouble = byId("trouble");
    if (trouble.textContent !== app.trouble) trouble.textContent = app.trouble;
  });
  const weather = h("select", { "aria-label": "Weather" });
  weather.onchange = async () => {
    await app.play({ action: "weather", kind: weather.value, group: app.active });
    weather.value = app.group.weather;
  };
  // Letters typed in the list choose a weather, so after a click the keys are handed back to the game.
  weather.onpointerdown = () => weather.addEventListener("change", () => byId("map").focus(), { once: true });
  byId("weather").append(weather);
  app.watch(() => {
    const { group } = app;
    const kinds = app.vocabulary.weather.length ? app.vocabulary.weather : [group.weather];
    if (weather.length !== kinds.length)
      fill(
        weather,
        kinds.map((kind) => h("option", { value: kind }, capital(kind))),
      );
    weather.value = group.weather;
    document.body.classList.toggle("flipped", app.blind && !app.board.solo);
    fill(
      byId("clock"),
      h("time", {}, when(group)),
      h(
        "span",
        { class: "watches", role: "group", "aria-label": "The day's six watches" },
        WATCHES.map((_, index) => watch(app, index)),
      ),
    );
    const prepare = { "aria-pressed": app.preparing, "aria-keyshortcuts": "P", disabled: app.blind };
    const flip = { "aria-pressed": app.flipped, "aria-keyshortcuts": "V", title: "See the map as the players do" };
    fill(
      byId("switches"),
      app.board.solo && !app.flipped
        ? h("span", { class: "badge" }, "Solo")
        : [button("Prepare", () => togglePrepare(app), prepare), button("Their view", () => app.flip(), flip)],
      button("Players", () => openDialog(app, "players")),
    );
  });
}

/** @param {App} app */
export function togglePrepare(app) {
  app.set({ preparing: !app.preparing && !app.blind, notice: null });
}

/** A watch still to come is waited for; one that has begun sets the clock back to its start. @param {App} app @param {number} index */
function watch(app, index) {
  const { day, hour, name: group } = app.group;
  const hours = index * 4 - ((hour + 18) % 24);
  const time = day * 24 + hour + hours;
  const command =
    hours > 0 ? { action: "wait", hours } : { action: "place", day: Math.floor(time / 24), hour: time % 24 };
  const title = `${hours > 0 ? "Wait until" : hours ? "Set the clock back to" : "It is"} ${oclock(WATCHES[index])}`;
  const props = {
    class: watchClass(index, hour),
    title,
    "aria-label": title,
    "aria-current": index === watchOf(hour) && "time",
    "data-key": index,
  };
  return button(String(WATCHES[index]).padStart(2, "0"), () => hours && app.play({ ...command, group }), props);
}
