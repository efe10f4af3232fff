/** A picture under the grid: choosing it, lining it up, fading and removing it. */
/** @import {App} from "../app.js" @import {Picture} from "../map/types.js" */
import { button, dialog, field, fill, form, h } from "../dom.js";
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

/** @param {App} app */
async function fetchImage(app) {
  const image = h("img", { alt: "The picture of the map", draggable: "false" });
  image.src = URL.createObjectURL(await (await app.server.send("GET", "picture/file")).blob());
  await image.decode().catch(() => {
    throw new Error("The browser cannot show that picture, so it may be damaged. Choose another, or remove it.");
  });
  return image;
}

/** Keep the campaign's picture under the page's map. The players' view has none. @param {App} app */
export function mountPicture(app) {
  let shown = "null";
  const follow = async () => {
    if (JSON.stringify(app.picture) === shown) return;
    shown = JSON.stringify(app.picture);
    app.map.setPicture(await current(app).catch((error) => app.fail(error)));
  };
  app.watch(follow);
}

/** @param {App} app @param {{file?: File}} [options] */
export async function open(app, { file } = {}) {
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
  const points = [anchor("First"), anchor("Second")];
  const said = h("p", { role: "status" });
  /** @type {HTMLImageElement | undefined} */
  let image;
  const opened = app.revision;
  let changes = 0;

  const draw = async () => {
    [work.hidden, remove.hidden, empty.hidden] = [true, !app.picture, !!app.picture];
    const picture = await current(app);
    work.hidden = !picture;
    map.setPicture(picture);
    if (!picture) return;
    opacity.valueAsNumber = picture.opacity;
    if (image === picture.image) return;
    image = picture.image;
    for (const point of points) point.clear();
    fill(sheet, image, points[0].pin, points[1].pin);
  };
  const change = async (/** @type {object} */ wanted) => {
    progress.hidden = false;
    try {
      said.textContent = (await app.server.post("picture", wanted)).text;
      changes++;
      await app.refresh();
      await draw();
    } finally {
      progress.hidden = true;
    }
  };
  const take = (/** @type {File} */ chosen) => attempt(async () => change({ data: await base64(chosen) }));
  const movePins = () => {
    for (const point of points) if (image) point.movePin(image);
  };

  let next = 0;
  sheet.addEventListener("click", (event) => {
    if (!image) return;
    const [box, point] = [image.getBoundingClientRect(), points[next]];
    point.x.valueAsNumber = Math.round(((event.clientX - box.left) / box.width) * image.naturalWidth);
    point.y.valueAsNumber = Math.round(((event.clientY - box.top) / box.height) * image.naturalHeight);
    point.hex.focus();
    next = 1 - next;
    movePins();
  });
  zoom.addEventListener("input", () => sheet.style.setProperty("width", `${zoom.value}%`));
  opacity.addEventListener("change", () => attempt(() => change({ opacity: opacity.valueAsNumber })));

  const lineUp = () =>
    change({ anchors: points.map(({ hex, x, y }) => [hex.value, x.valueAsNumber, y.valueAsNumber]) });
  const remove = button("Remove it", () => attempt(() => change({ remove: true })));
  const empty = h("p", { class: "empty" }, "Drop a PNG, JPEG or WebP picture here. Players are never sent it.");
  const work = h(
    "div",
    { class: "tracing" },
    h(
      "div",
      {},
      h("p", {}, "Click the centre of a hex and type its number. Then do the same for one far from it."),
      h("div", { class: "tracing-view", tabindex: 0 }, sheet),
      field("Magnify", zoom),
    ),
    h("div", {}, h("p", {}, "How it lies under the grid."), canvas, field("Opacity", opacity)),
    form(
      lineUp,
      { class: "inline", oninput: movePins },
      points.flatMap(({ fields }) => fields),
      h("button", { class: "primary" }, "Line it up"),
    ),
  );
  const choose = chooser(element, "Choose a picture", "image/png,image/jpeg,image/webp", take);
  const takeBack = async () => {
    await app.refresh();
    // Only if nothing else has been done since, or undo would take that back instead.
    if (changes && app.revision !== opened + changes)
      throw new Error("The campaign has changed since. Remove the picture instead.");
    for (; changes; changes--) await app.step("undo", {});
    app.set({ notice: null });
    close();
  };
  const cancel = () => attempt(takeBack, { wait: true });
  const buttons = [choose, remove, button("Done", close), button("Cancel", cancel)];
  const foot = h("div", { class: "controls tracing-foot" }, buttons, progress, said);
  fill(body, empty, work, foot);
  const map = previewMap(element, canvas, app.art);
  map.load({ grid: app.board.grid, terrains: app.board.terrains, tiles: [...app.board.tiles.values()] });
  await attempt(draw);
  if (file) await take(file);
}

/** One hex's number and the pixel at its centre, with the pin that marks it. @param {string} which */
function anchor(which) {
  const hex = h("input", { required: true, autocomplete: "off" });
  const [x, y] = [0, 1].map(() => h("input", { type: "number", required: true, step: "any" }));
  const pin = h("span", { class: "pin", "aria-hidden": true }, which === "First" ? "1" : "2");
  return {
    hex,
    x,
    y,
    pin,
    fields: [field(`${which} hex`, hex), field("Pixels across", x), field("Pixels down", y)],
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
