/** @import {Box, Point} from "./types.js" */
/** @import {Land} from "./land.js" */
import { grown } from "./land.js";

const USUAL_ZOOM = 48;
const CLOSEST = 200;
const CLOSEST_FIT = 72;
/** The least zoom, as a share of that which shows the whole map. */
const FARTHEST = 0.7;
/** Some hex always stays this many pixels inside the window. */
const KEEP = 70;

/** Which part of the map is in view. `zoom` is CSS pixels a map unit; `x` and `y` are the middle of the view. */
export class Camera {
  x = 0;
  y = 0;
  zoom = USUAL_ZOOM;
  width = 0;
  height = 0;

  /** @returns {Box} */
  get view() {
    const [wide, high] = [this.width / 2 / this.zoom, this.height / 2 / this.zoom];
    return { left: this.x - wide, top: this.y - high, right: this.x + wide, bottom: this.y + high };
  }

  /** @param {Point} point @returns {Point} */
  toScreen({ x, y }) {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  /** @param {Point} point @returns {Point} */
  toMap({ x, y }) {
    return { x: (x - this.width / 2) / this.zoom + this.x, y: (y - this.height / 2) / this.zoom + this.y };
  }

  /** @param {Box} box */
  #zoomToFit(box) {
    return 0.95 * Math.min(this.width / (box.right - box.left), this.height / (box.bottom - box.top));
  }

  /** @param {Box} box */
  fit(box) {
    this.zoom = Math.min(CLOSEST_FIT, this.#zoomToFit(box));
    this.x = (box.left + box.right) / 2;
    this.y = (box.top + box.bottom) / 2;
  }

  /**
   * After `fit`, keep the box out of a margin of so many pixels at each side, unless that would make it too small.
   * @param {Box} box @param {number} left @param {number} right
   */
  clear(box, left, right) {
    const zoom = Math.min(this.zoom, (this.width - left - right) / (box.right - box.left));
    if (zoom < this.zoom * FARTHEST) return;
    const spare = (this.width - zoom * (box.right - box.left)) / 2;
    this.zoom = zoom;
    this.x += (Math.max(0, right - spare) - Math.max(0, left - spare)) / zoom;
  }

  /** @param {number} zoom @param {Point} about The screen point that stays put. @param {Land} land */
  zoomTo(zoom, about, land) {
    const before = this.toMap(about);
    const farthest = Math.min(12, land.cells.size ? this.#zoomToFit(land.bounds) * FARTHEST : 12) || 1;
    this.zoom = Math.max(farthest, Math.min(CLOSEST, zoom));
    const after = this.toMap(about);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
  }

  /** The view without a margin of so many pixels. @param {number} margin */
  inner(margin) {
    return grown(this.view, -Math.min(margin, this.width / 4, this.height / 4) / this.zoom);
  }

  /** Pan as little as brings a point into a box. @param {Point} point @param {Box} box */
  include({ x, y }, box) {
    this.x += Math.min(0, x - box.left) + Math.max(0, x - box.right);
    this.y += Math.min(0, y - box.top) + Math.max(0, y - box.bottom);
  }

  /** @param {Land} land */
  keepInSight(land) {
    const inner = this.inner(KEEP);
    if (land.within(inner, 1).length) return;
    const nearest = land.nearest(this);
    if (nearest) this.include(nearest, inner);
  }
}
