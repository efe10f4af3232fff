/** A picture under the grid: choosing it, lining it up, taking terrain from it and showing it to the players. */
/** @import {App} from "../app.js" @import {Picture, Tile} from "../map/types.js" */
import { button, dialog, field, fill, form, h, hold, select } from "../dom.js";
import { giveUpUndone } from "../server.js";
import { base64, chooser, previewMap } from "./upload.js";

/** The campaign's picture, once it has been fetched. @type {{digest: string, image: Promise<HTMLImageElement>} | null} */
let held = null;

/** @param {App} app @returns {Promise<(Picture & {image: HTMLImageElement}) | null>} */
async function current(app) {
  const laid = app.picture;
  if (!laid) return null;
  if (held?.digest !== laid.digest) {
    held?.image.then(({ src }) => URL.revokeObjectURL(src)).catch(() => {});
    held = { digest: laid.digest, image: fetchImage(app) };
  }
  const image = await held.image;
  return app.picture?.digest === laid.digest ? { ...app.picture, image } : current(app);
}

/** @param {App} app @param {boolean} [players_version] */
async function fetchImage(app, players_version) {
  const image = h("img", { alt: "The picture of the map", draggable: "false" });
  image.src = URL.createObjectURL(
    await (await app.server.send("GET", "picture/file", { query: { players_version } })).blob(),
  );
  await image.decode().catch(() => {
    throw new Error("The browser cannot show that picture, so it may be damaged. Choose another, or remove it.");
  });
  return image;
}

/** Keep the campaign's picture under the page's map. The players' view has only pieces of it. @param {App} app */
export function mountPicture(app) {
  let shown = "null";
  const follow = async () => {
    if (JSON.stringify(app.picture) === shown) return;
    shown = JSON.stringify(app.picture);
    app.map.setPicture(await current(app).catch((error) => app.fail(error)));
  };
  app.watch(follow);
}

const KINDS = "image/png,image/jpeg,image/webp,application/pdf";

/** With `guess`, it opens on terrain guessed from the colours. @param {App} app @param {{file?: File, page?: number, guess?: boolean}} [options] */
export async function open(app, { file, page, guess } = {}) {
  if (app.blind) throw new Error("A picture would show unexplored land, so it is only for the referee's view.");
  const { element, body, close, attempt } = dialog("Trace a picture", {
    wide: true,
    stylesheet: new URL("import.css", import.meta.url),
  });
  const canvas = h("canvas", { role: "img", "aria-label": "The picture under the grid" });
  const sheet = h("div", { class: "tracing-sheet" });
  const progress = h("progress", { hidden: true, "aria-label": "Saving the picture" });
  const opacity = h("input", { type: "range", min: 0, max: 1, step: 0.05 });
  const zoom = h("input", { type: "range", min: 100, max: 600, step: 50, value: 100 });
  const shown = h("input", { type: "checkbox" });
  const which = select(["Your picture", "The players' version"], "Your picture");
  const numbering = select(["0101", "01.01", "A1"], app.board.grid.numbering ?? "0101");
  const pageNumber = h("input", { type: "number", min: 1, required: true, value: page ?? 1 });
  const points = [anchor("First", 1), anchor("Second", 2), anchor("Third", 3)];
  const said = h("p", { role: "status" });
  /** @type {HTMLImageElement | undefined} */
  let image;
  /** The players' version, once it has been fetched. @type {{digest: string, image: HTMLImageElement} | undefined} */
  let theirs;
  /** The PDF whose page is being chosen. @type {{file: File, players_version: boolean} | undefined} */
  let pdf;
  /** @type {Record<string, string[]> | null} */
  let guessed = null;
  const line = app.board.grid.pointy ? "row" : "column";
  const opened = app.revision;
  let [changes, next] = [0, 0];
  const isTheirs = () => !!app.board.playersPicture && which.selectedIndex === 1;

  const chosenPicture = async () => {
    const laid = app.board.playersPicture;
    if (!laid || !isTheirs()) return current(app);
    if (theirs && theirs.digest !== laid.digest) URL.revokeObjectURL(theirs.image.src);
    if (theirs?.digest !== laid.digest) theirs = { digest: laid.digest, image: await fetchImage(app, true) };
    return { ...laid, image: theirs.image };
  };
  const draw = async () => {
    [work.hidden, remove.hidden, empty.hidden] = [true, !app.picture, !!app.picture];
    [which.hidden, pages.hidden, accept.hidden, suggest.hidden] = [
      !app.board.playersPicture,
      !pdf,
      !guessed,
      !!guessed,
    ];
    shown.checked = !!app.picture?.players_see;
    const picture = await chosenPicture();
    work.hidden = !picture;
    const painted = new Map(Object.entries(guessed ?? {}).flatMap(([name, hexes]) => hexes.map((hex) => [hex, name])));
    /** @type {Tile[]} */
    const tiles = [...app.board.tiles.values()].map(([hex, terrain, ...rest]) => [
      hex,
      painted.get(hex) ?? terrain,
      ...rest,
    ]);
    map.load({ grid: app.board.grid, terrains: app.board.terrains, tiles });
    map.setPicture(guessed ? null : picture);
    if (!picture) return;
    opacity.valueAsNumber = app.picture?.opacity ?? 1;
    if (image === picture.image) return;
    [image, next] = [picture.image, 0];
    for (const point of points) point.clear();
    fill(
      sheet,
      hold(image),
      points.map(({ pin }) => hold(pin)),
    );
  };
  /** @param {() => Promise<string>} task */
  const busy = async (task) => {
    progress.hidden = false;
    fill(said);
    try {
      fill(said, await task());
    } finally {
      progress.hidden = true;
    }
  };
  const change = (/** @type {object} */ wanted, /** @type {"picture" | "picture/terrain"} */ path = "picture") =>
    busy(async () => {
      shown.checked = !!app.picture?.players_see;
      const { text } = await app.server.post(path, wanted);
      guessed = null;
      fill(said, text);
      changes++;
      await app.refresh();
      await draw();
      return text;
    });
  const lay = async (/** @type {File} */ chosen, /** @type {boolean} */ players_version) => {
    const data = await base64(chosen);
    which.selectedIndex = Number(players_version);
    await change({ data, players_version, page: pdf && pageNumber.valueAsNumber });
  };
  const take = (/** @type {File} */ chosen, players_version = false, now = false) =>
    attempt(async () => {
      pdf = /\.pdf$/i.test(chosen.name) ? { file: chosen, players_version } : undefined;
      if (!pdf || now) return lay(chosen, players_version);
      await draw();
      pageNumber.select();
    });
  const guessTerrain = () =>
    attempt(() =>
      busy(async () => {
        guessed = (await app.server.get("picture/terrain")).terrains;
        await draw();
        const counts = Object.entries(guessed).map(([name, hexes]) => `${hexes.length} ${name}`);
        return `The blank hexes look like ${counts.join(", ")}. Nothing is painted yet.`;
      }),
    );
  const movePins = () => {
    for (const point of points) if (image) point.movePin(image);
  };

  sheet.addEventListener("click", (event) => {
    if (!image) return;
    const [box, point] = [image.getBoundingClientRect(), points[next]];
    point.x.valueAsNumber = Math.round(((event.clientX - box.left) / box.width) * image.naturalWidth);
    point.y.valueAsNumber = Math.round(((event.clientY - box.top) / box.height) * image.naturalHeight);
    point.hex.select();
    next = (next + 1) % points.length;
    movePins();
  });
  zoom.addEventListener("input", () => sheet.style.setProperty("width", `${zoom.value}%`));
  opacity.addEventListener("change", () => attempt(() => change({ opacity: opacity.valueAsNumber })));
  shown.addEventListener("change", () => {
    const players_see = shown.checked;
    attempt(() => change({ players_see }), { wait: true });
  });
  const renumber = async () => {
    const { entry } = await app.server.post("actions", { command: { action: "numbering", like: numbering.value } });
    fill(said, entry?.text);
    changes++;
    await app.refresh();
    await draw();
  };
  numbering.addEventListener("change", () => attempt(renumber, { wait: true }));
  which.addEventListener("change", () => attempt(draw));
  which.setAttribute("aria-label", "Which picture");

  const lineUp = () => {
    const given = points.filter(({ hex }) => hex.value);
    const anchors = given.map(({ hex, x, y }) => [hex.value, x.valueAsNumber, y.valueAsNumber]);
    return change({ anchors, players_version: isTheirs() });
  };
  const remove = button("Remove it", () => attempt(() => change({ remove: true, players_version: isTheirs() })));
  const suggest = button("Guess terrain from colours", guessTerrain);
  const accept = button("Paint these", () => attempt(() => change({ terrains: guessed }, "picture/terrain")), {
    class: "primary",
  });
  const empty = h("p", { class: "empty" }, "Drop a PNG, JPEG, WebP or PDF here. Players see none of it until you say.");
  const pages = form(
    async () => pdf && lay(pdf.file, pdf.players_version),
    { class: "inline tracing-page" },
    field("The map is on the PDF's page", pageNumber),
    h("button", { class: "primary" }, "Use that page"),
  );
  const work = h(
    "div",
    { class: "tracing" },
    h(
      "div",
      {},
      h("p", {}, `Click and number three hexes: two far apart, and one in the next ${line}.`),
      h("div", { class: "tracing-view", tabindex: 0 }, sheet),
      field("Magnify", zoom),
    ),
    h("div", {}, h("p", {}, "How it lies under the grid."), canvas, field("Opacity", opacity)),
    form(
      lineUp,
      { class: "inline", oninput: movePins },
      field("Numbering", numbering),
      points.flatMap(({ fields }) => fields),
      h("button", { class: "primary" }, "Line it up"),
    ),
    h(
      "div",
      { class: "controls" },
      h("label", {}, shown, " Players see it in the hexes that they have seen"),
      chooser(h("div"), "Choose a players' version", KINDS, (chosen) => take(chosen, true)),
      which,
      suggest,
      accept,
    ),
  );
  const choose = chooser(element, "Choose a picture", KINDS, (chosen) => take(chosen));
  const takeBack = async () => {
    await app.refresh();
    // Only if nothing else has been done since, or undo would take that back instead.
    if (changes && app.revision !== opened + changes)
      throw new Error("The campaign has changed since. Remove the picture instead.");
    if (changes) {
      for (; changes; changes--) await app.step("undo", {});
      await app.refresh();
      const { state } = app;
      giveUpUndone(() => app.state === state);
    }
    app.set({ notice: null });
    close();
  };
  const cancel = () => attempt(takeBack, { wait: true });
  const buttons = [choose, remove, button("Done", close), button("Cancel", cancel)];
  const foot = h("div", { class: "controls tracing-foot" }, buttons, progress, said);
  fill(body, empty, pages, work, foot);
  const map = previewMap(element, canvas, app.art);
  element.addEventListener("close", () => theirs && URL.revokeObjectURL(theirs.image.src));
  await attempt(draw);
  if (file) await take(file, false, !!page);
  if (guess) await guessTerrain();
}

/** One hex's number and the pixel at its centre, with the pin that marks it. @param {string} which @param {number} number */
function anchor(which, number) {
  const required = number < 3;
  const hex = h("input", { required, autocomplete: "off" });
  const [x, y] = [0, 1].map(() => h("input", { type: "number", required, step: "any" }));
  const pin = h("span", { class: "pin", "aria-hidden": true }, `${number}`);
  return {
    hex,
    x,
    y,
    pin,
    fields: [field(`${which} hex`, hex), field("Across", x), field("Down", y)],
    clear() {
      [hex.value, x.value, y.value, pin.hidden] = ["", "", "", true];
    },
    /** @param {HTMLImageElement} image */
    movePin(image) {
      pin.hidden = !x.value || !y.value;
      pin.style.left = `${(100 * x.valueAsNumber) / image.naturalWidth}%`;
      pin.style.top = `${(100 * y.valueAsNumber) / image.naturalHeight}%`;
    },
  };
}
