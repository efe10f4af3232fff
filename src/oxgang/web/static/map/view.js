/** @import {Art, Brush, Cell, Handlers, MapData, Mode, Picture, Place, Point, Region, Ring, Theme, Tile, Token} from "./types.js" */
import { Atlas } from "./atlas.js";
import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { followGestures } from "./gestures.js";
import { paintPicture } from "./ground.js";
import { boxAround, grown, Land } from "./land.js";
import { Lettering } from "./names.js";
import {
  drawFlash,
  drawHover,
  drawNoted,
  drawPointed,
  drawRing,
  drawRoute,
  drawSelection,
  drawStroke,
  drawTokens,
  standTokens,
} from "./overlay.js";
import { Palette } from "./palette.js";
import { DETAIL, Sheet } from "./sheet.js";
import { straightened } from "./strokes.js";

/** Milliseconds: of painting in a frame and after a jump, of stillness that ends a zoom, and of a flash. */
const PAINT_BUDGET = 7;
const JUMP_BUDGET = 80;
const ZOOM_SETTLES = 120;
const FLASH_LASTS = 1100;
const ARROWS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The hex map, on a canvas whose size is set by CSS. */
export class MapView {
  #canvas;
  #ctx;
  #handlers;
  #palette;
  #lettering;
  #atlas;
  #land = new Land({ grid: { pointy: false, shift: "even", row_first: false }, terrains: [], tiles: [] });
  #camera = new Camera();
  #density = 1;
  #closing = new AbortController();
  #frame = 0;
  #zoomedAt = -Infinity;
  /** How long the next frame may spend painting before it makes do with stand-ins. */
  #budget = Infinity;
  /** Where to look once there is both a map and a canvas with a size. @type {(() => void) | null} */
  #pendingLook = () => this.fit();
  /** @type {{power: number, about: Point} | null} */
  #easing = null;
  /** @type {Mode} */
  #mode = { kind: "pan" };
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Backdrop | null} */
  #backdrop = null;
  /** @type {Token[]} */
  #tokens = [];
  /** @type {{regions: Region[], rings: Ring[]}} */
  #lore = { regions: [], rings: [] };
  /** @type {string | null} */
  #litRing = null;
  /** @type {string[]} */
  #noted = [];
  /** @type {string | null} */
  #pointed = null;
  /** @type {string | null} */
  #selected = null;
  /** @type {string | null} */
  #hovered = null;
  /** @type {string[]} */
  #route = [];
  /** @type {{brush: Brush, places: Place[], points: Point[]} | null} */
  #drawing = null;
  /** @type {{brush: Brush, places: Place[]}[]} */
  #strokes = [];
  /** @type {{labels: string[], since: number} | null} */
  #flash = null;
  #planOf = (/** @type {Cell} */ cell) => this.#atlas.plan(cell);

  /** @param {HTMLCanvasElement} canvas @param {Art} art @param {Handlers} [handlers] */
  constructor(canvas, art, handlers = {}) {
    this.#canvas = canvas;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#handlers = handlers;
    this.#palette = new Palette(art, "light");
    this.#lettering = new Lettering(this.#palette, this.#planOf);
    this.#atlas = this.#newAtlas();
    const { signal } = this.#closing;
    const observer = new ResizeObserver(() => this.#resize() && this.draw());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#followDensity();
    this.#resize();
    followGestures(
      canvas,
      {
        brushing: () => this.#mode.kind === "brush",
        pan: (dx, dy) => this.panBy(dx, dy),
        zoom: (factor, about, eased) => {
          if (!eased || prefersStill()) return this.#zoom(factor, about);
          this.#easing = { power: Math.log(factor) + (this.#easing?.power ?? 0), about };
          this.#redraw();
        },
        tap: (at) => {
          const label = this.#labelAt(at);
          if (this.#mode.kind === "point") handlers.onPoint?.(this.#camera.toMap(at));
          else if (label) handlers.onPick?.(label);
        },
        open: (at) => {
          const label = this.#labelAt(at);
          if (label && this.#mode.kind === "pan") handlers.onOpen?.(label);
        },
        hover: (at, over) => {
          const [was, label] = [this.#hovered, over ? this.#labelAt(at) : null];
          this.#hovered = label;
          if (label !== was) this.#redraw();
          if (label || was) handlers.onHover?.(label, at);
        },
        paint: (at, first) => this.#paint(at, first),
        lift: (keep) => this.#lift(keep),
      },
      signal,
    );
  }

  /** Replace the whole map. The first one is fitted to the window; later ones keep the camera. @param {MapData} data */
  load(data) {
    this.#land = new Land(data);
    this.#lore = { regions: data.regions ?? [], rings: [] };
    this.#lettering.forget();
    this.#atlas = this.#newAtlas();
    this.#look();
    this.#moved();
  }

  /** @param {Tile[]} tiles @param {string[]} [removedLabels] */
  update(tiles, removedLabels = []) {
    this.#atlas.refresh(this.#land.update(tiles, removedLabels));
    this.#lettering.forget();
    this.#look();
    this.#moved();
  }

  /** @param {Theme} theme */
  setTheme(theme) {
    if (theme === this.#palette.theme) return;
    this.#palette = new Palette(this.#palette.art, theme);
    this.#lettering = new Lettering(this.#palette, this.#planOf);
    this.#atlas = this.#newAtlas();
  }

  /** @param {Token[]} tokens */
  setTokens(tokens) {
    if (JSON.stringify(tokens) !== JSON.stringify(this.#tokens)) this.#lettering.forget();
    this.#tokens = tokens;
    this.#redraw();
  }

  /** The hexes to which players have pinned notes. @param {string[]} labels */
  setNoted(labels) {
    this.#noted = labels;
    this.#redraw();
  }

  /** The hex at which a player is pointing. @param {string | null} label */
  setPointed(label) {
    this.#pointed = label;
    this.#redraw();
  }

  /** The regions to letter, and the rings of open rumours. @param {Region[]} regions @param {Ring[]} rings */
  setLore(regions, rings) {
    this.#lore = { regions, rings };
    this.#lettering.forget();
    this.#redraw();
  }

  /** Pick out the ring of the rumour with this id, or of none. @param {string | null} id */
  highlightRing(id) {
    this.#litRing = id;
    this.#redraw();
  }

  /** Each name that is lettered now, with the boxes that it covers. */
  get names() {
    return this.#lettering.names.map(({ text, boxes }) => ({ name: text.lines.join(" "), boxes }));
  }

  /** @param {string | null} label */
  select(label) {
    this.#selected = label;
    this.#redraw();
  }

  /** @param {string[] | null} labels From the group's hex to the goal. */
  setRoute(labels) {
    this.#route = labels ?? [];
    this.#redraw();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.#mode = mode;
    this.#canvas.style.cursor = mode.kind === "pan" ? "" : "crosshair";
    this.#redraw();
  }

  /** Take away the preview of finished strokes. One still being drawn stays. */
  clearStroke() {
    this.#strokes = [];
    this.#redraw();
  }

  /** Show a picture in the hexes seen, or none if `id` is empty. @param {string} id @param {import("./backdrop.js").Fetch} fetch */
  setBackdrop(id, fetch) {
    this.#backdrop?.keep((label) => !!this.#land.cells.get(label)?.sight);
    if (id === (this.#backdrop?.id ?? "")) return;
    const arrived = (/** @type {string[]} */ labels) => {
      this.#atlas.refresh(labels.flatMap((label) => this.#land.cells.get(label) ?? []));
      this.#redraw();
    };
    this.#backdrop = id ? new Backdrop(id, fetch, arrived) : null;
    this.#atlas = this.#newAtlas();
  }

  /** @param {Picture | null} picture */
  setPicture(picture) {
    this.#picture = picture;
    if (this.#atlas.tracing !== !!picture) this.#atlas = this.#newAtlas();
    this.#redraw();
  }

  /** @param {string} label @param {{zoom?: number}} [options] Zoom is a hex's centre-to-corner radius in CSS pixels. */
  centreOn(label, { zoom } = {}) {
    this.#lookWhenReady(() => {
      if (zoom) this.#camera.zoomTo(zoom, { x: 0, y: 0 }, this.#land);
      Object.assign(this.#camera, this.#centre(label));
    });
  }

  /** Pan, only if the hex is not wholly in view. @param {string} label @param {Element} [cover] What lies over the map. */
  reveal(label, cover) {
    const camera = this.#camera;
    if (cover && this.#isUnder(label, cover)) return this.centreOn(label);
    const [{ x, y }, { left, top, right, bottom }] = [this.#centre(label), camera.inner(camera.zoom)];
    if (x < left || x > right || y < top || y > bottom) {
      this.#lookWhenReady(() => camera.include({ x, y }, camera.inner(Math.max(160, camera.zoom * 3))));
    }
  }

  /** @param {string} label @param {Element} cover */
  #isUnder(label, cover) {
    const [own, over] = [this.#canvas.getBoundingClientRect(), cover.getBoundingClientRect()];
    const at = this.#camera.toScreen(this.#centre(label));
    const [x, y, reach] = [own.left + at.x, own.top + at.y, this.#camera.zoom];
    return x + reach > over.left && x - reach < over.right && y + reach > over.top && y - reach < over.bottom;
  }

  /** Show the whole map, or these hexes. @param {string[]} [labels] */
  fit(labels) {
    this.#lookWhenReady(() => {
      const centres = labels?.map((label) => this.#centre(label));
      this.#camera.fit(centres?.length ? boxAround(centres, 2) : this.#land.bounds);
    });
  }

  /** Show the whole map between the panels that lie over its sides, if there is room. @param {Element[]} covers */
  fitBetween(covers) {
    this.#lookWhenReady(() => {
      const own = this.#canvas.getBoundingClientRect();
      const over = covers.map((cover) => cover.getBoundingClientRect()).filter(({ width }) => width);
      const reaches = over.map(({ left, right }) => [right - own.left, own.right - left]);
      const left = Math.max(0, ...reaches.map(([near, far]) => (near < far ? near : 0)));
      const right = Math.max(0, ...reaches.map(([far, near]) => (near < far ? near : 0)));
      this.#camera.fit(this.#land.bounds);
      this.#camera.clear(this.#land.bounds, left, right);
    });
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom(factor, { x: this.#camera.width / 2, y: this.#camera.height / 2 });
  }

  /** Move the map right and down by CSS pixels, as a drag does. @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    this.#camera.x -= dx / this.#camera.zoom;
    this.#camera.y -= dy / this.#camera.zoom;
    this.#moved();
  }

  /** A hex's centre-to-corner radius in CSS pixels. */
  get zoom() {
    return this.#camera.zoom;
  }

  /** @param {string[]} labels */
  flash(labels) {
    this.#flash = { labels, since: performance.now() };
    this.#redraw();
  }

  /** @param {string} label */
  tile(label) {
    return this.#land.cells.get(label)?.tile;
  }

  /** The next hex that way, whether or not it is on the map. @param {string} label @param {string} direction */
  neighbour(label, direction) {
    const { layout } = this.#land;
    const side = layout.directions.indexOf(direction);
    if (side < 0) throw new RangeError(`"${direction}" is not one of ${layout.directions.join(", ")}.`);
    return layout.label(layout.beside(layout.parse(label), side));
  }

  /** The hexes of the map that a brush of this radius covers. @param {string[]} labels @param {number} radius */
  spread(labels, radius) {
    const { layout, cells } = this.#land;
    const places = labels.map((label) => layout.parse(label));
    return [...layout.spread(places, radius).keys()].filter((label) => cells.has(label));
  }

  /**
   * The next hex in the same column or row, over any hole; at the map's edge, the same hex.
   * @param {string} label @param {keyof typeof ARROWS} arrow
   */
  step(label, arrow) {
    const { layout, bounds } = this.#land;
    const [{ column, row }, [right, down]] = [layout.parse(label), ARROWS[arrow]];
    const farthest = right ? bounds.right - bounds.left : bounds.bottom - bounds.top;
    for (let n = 1; n < farthest; n++) {
      const cell = this.#land.at({ column: column + right * n, row: row + down * n });
      if (cell) return cell.tile[0];
    }
    return label;
  }

  /** A hex's centre in CSS pixels within the canvas. @param {string} label */
  position(label) {
    return this.#camera.toScreen(this.#centre(label));
  }

  /** Draw one whole, sharp frame now. */
  draw() {
    this.#budget = Infinity;
    this.#render();
  }

  /** Stop following the canvas. */
  close() {
    this.#closing.abort();
    cancelAnimationFrame(this.#frame);
  }

  /** @param {string} label */
  #centre(label) {
    return this.#land.layout.centre(this.#land.layout.parse(label));
  }

  /** @param {Point} at */
  #labelAt(at) {
    return this.#land.at(this.#land.layout.placeAt(this.#camera.toMap(at)))?.tile[0] ?? null;
  }

  #newAtlas() {
    this.#budget = Infinity;
    this.#redraw();
    return new Atlas(this.#land, this.#palette, this.#density, !!this.#picture, this.#backdrop);
  }

  #followDensity() {
    const changed = () => {
      this.#followDensity();
      if (this.#resize()) this.draw();
    };
    const options = { once: true, signal: this.#closing.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, options);
  }

  /** @returns {boolean} Whether the canvas has a size. */
  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height) return false;
    Object.assign(this.#camera, { width, height });
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    if (this.#density !== devicePixelRatio) {
      this.#density = devicePixelRatio;
      this.#atlas = this.#newAtlas();
    }
    this.#look();
    this.#moved();
    return true;
  }

  /** @param {() => void} look */
  #lookWhenReady(look) {
    this.#pendingLook = look;
    this.#look();
  }

  #look() {
    const look = this.#pendingLook;
    if (!look || !this.#camera.width || !this.#land.cells.size) return;
    this.#pendingLook = this.#easing = null;
    look();
    this.#budget = Math.max(this.#budget, JUMP_BUDGET);
    this.#moved();
  }

  /** @param {number} factor @param {Point} about */
  #zoom(factor, about) {
    this.#camera.zoomTo(this.#camera.zoom * factor, about, this.#land);
    this.#zoomedAt = performance.now();
    this.#moved();
  }

  #moved() {
    if (this.#camera.width) this.#camera.keepInSight(this.#land);
    this.#redraw();
  }

  /** @param {Point} at @param {boolean} first */
  #paint(at, first) {
    const { layout } = this.#land;
    const point = this.#camera.toMap(at);
    const place = layout.placeAt(point);
    if (first && this.#mode.kind === "brush") this.#drawing = { brush: this.#mode, places: [place], points: [] };
    if (!this.#drawing) return;
    const { brush, places, points } = this.#drawing;
    points.push(point);
    if (brush.line) this.#drawing.places = straightened(layout, points);
    else places.push(...layout.line(places[places.length - 1], place));
    this.#redraw();
  }

  /** @param {boolean} keep */
  #lift(keep) {
    const [stroke, { layout, cells }] = [this.#drawing, this.#land];
    this.#drawing = null;
    this.#redraw();
    const labels = stroke?.places.map((place) => layout.label(place)) ?? [];
    const onMap = labels.map((label) => cells.has(label));
    if (!stroke || !keep || !onMap.includes(true)) return;
    this.#strokes.push(stroke);
    this.#handlers.onStroke?.(labels.slice(onMap.indexOf(true), onMap.lastIndexOf(true) + 1));
  }

  #redraw() {
    cancelAnimationFrame(this.#frame);
    if (!this.#closing.signal.aborted) this.#frame = requestAnimationFrame(() => this.#render());
  }

  /** While nothing moves, paint the chunks round the view, one a frame. */
  #prepare() {
    this.#frame = requestAnimationFrame(() => this.#atlas.prepare(this.#camera.view) && this.#prepare());
  }

  #render() {
    if (this.#easing) {
      const { power, about } = this.#easing;
      const now = Math.abs(power) < 0.01 ? power : power * 0.4;
      this.#easing = now === power ? null : { power: power - now, about };
      this.#zoom(Math.exp(now), about);
    }
    cancelAnimationFrame(this.#frame);
    const [ctx, { view, zoom, width }, density] = [this.#ctx, this.#camera, this.#density];
    if (!width) return;
    // Whole pixels, so that chunks are copied without blurring.
    const origin = { x: Math.round(-view.left * zoom * density), y: Math.round(-view.top * zoom * density) };
    const screen = new Sheet(ctx, this.#land, this.#palette, zoom, density, origin);
    if (this.#picture) paintPicture(screen, this.#picture);
    const zooming = this.#budget === PAINT_BUDGET && performance.now() - this.#zoomedAt < ZOOM_SETTLES;
    const sharp = this.#atlas.draw(screen, view, this.#budget, zooming);
    this.#budget = PAINT_BUDGET;
    this.#drawOverlay(screen);
    if (!zooming && zoom >= DETAIL.hexes) this.#backdrop?.want(this.#land.within(grown(view, 1)), screen.scale);
    if (!sharp || zooming || this.#flash || this.#easing) this.#redraw();
    else this.#prepare();
  }

  /** @param {Sheet} screen */
  #drawOverlay(screen) {
    /** @type {(labels: (string | null)[]) => Cell[]} */
    const cellsOf = (labels) => labels.flatMap((label) => this.#land.cells.get(label ?? "") ?? []);
    const mode = this.#mode;
    screen.useMapUnits();
    for (const { id, ring = [] } of this.#lore.rings) drawRing(screen, cellsOf(ring), id === this.#litRing);
    for (const stroke of [...this.#strokes, this.#drawing]) if (stroke) drawStroke(screen, stroke.brush, stroke.places);
    for (const cell of cellsOf([this.#drawing || mode.kind === "point" ? null : this.#hovered])) {
      if (mode.kind === "brush" && !mode.line) drawStroke(screen, mode, [cell]);
      else drawHover(screen, cell);
    }
    for (const cell of cellsOf([this.#selected])) drawSelection(screen, cell);
    drawNoted(screen, cellsOf(this.#noted));
    for (const cell of cellsOf([this.#pointed])) drawPointed(screen, cell);
    if (this.#flash) {
      const age = (performance.now() - this.#flash.since) / FLASH_LASTS;
      if (age < 1) drawFlash(screen, cellsOf(this.#flash.labels), age, prefersStill());
      else this.#flash = null;
    }
    drawRoute(screen, cellsOf(this.#route));
    const stood = standTokens(screen, this.#tokens, this.#planOf);
    this.#lettering.draw(screen, this.#camera.view, this.#lore.regions, stood);
    drawTokens(screen, stood);
  }
}
