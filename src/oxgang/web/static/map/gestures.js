// Turns pointer and wheel events into what they mean for a map. Points are CSS pixels within the canvas.
/** @import {Point} from "./types.js" */

/**
 * @typedef {object} Intents
 * @property {() => boolean} brushing Whether one pointer paints instead of panning.
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, about: Point, eased: boolean) => void} zoom
 * @property {(at: Point) => void} tap
 * @property {(at: Point) => void} open
 * @property {(at: Point, over: boolean) => void} hover
 * @property {(at: Point, first: boolean) => void} paint
 * @property {(keep: boolean) => void} lift A stroke is finished, or given up.
 */

/** How far a pointer may slip and still be a tap. */
const SLIP = { mouse: 4, touch: 10 };
const WHEEL_LINE = 32;

/** @param {HTMLCanvasElement} canvas @param {Intents} intents @param {AbortSignal} signal */
export function followGestures(canvas, intents, signal) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {"tap" | "pan" | "paint" | null} */
  let doing = null;
  let pinched = 1;
  let cursor = "";

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  /**
   * @template {keyof HTMLElementEventMap} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K]) => void} listener
   */
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal, passive: false });
  /** @param {Point} at */
  const startPan = (at) => {
    if (doing !== "pan") cursor = canvas.style.cursor;
    doing = "pan";
    canvas.style.cursor = "grabbing";
    intents.hover(at, false);
  };

  canvas.style.touchAction = "none";
  on("contextmenu", (event) => event.preventDefault());
  on("pointerdown", (event) => {
    const at = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    if (pointers.size > 1 || event.button !== 0) {
      event.preventDefault();
      if (doing === "paint") intents.lift(false);
      startPan(at);
    } else if (intents.brushing()) {
      doing = "paint";
      intents.paint(at, true);
    } else doing = "tap";
  });
  on("pointermove", (event) => {
    const [at, was] = [pointOf(event), pointers.get(event.pointerId)];
    if (!was) return event.pointerType === "touch" ? undefined : intents.hover(at, true);
    if (doing === "paint") intents.paint(at, false);
    if (doing === "tap") {
      if (Math.hypot(at.x - was.x, at.y - was.y) < SLIP[event.pointerType === "mouse" ? "mouse" : "touch"]) return;
      startPan(at);
    }
    pointers.set(event.pointerId, at);
    if (doing !== "pan") return;
    intents.pan((at.x - was.x) / pointers.size, (at.y - was.y) / pointers.size);
    const other = [...pointers.values()].find((point) => point !== at);
    if (other && pointers.size === 2) {
      const [before, now] = [was, at].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      intents.zoom(now / before, { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 }, false);
    }
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    const [did, finished] = [doing, event.type === "pointerup"];
    doing = null;
    if (did === "pan") canvas.style.cursor = cursor;
    if (did === "paint") intents.lift(finished);
    if (did === "tap" && finished) intents.tap(pointOf(event));
  };
  on("pointerup", release);
  on("pointercancel", release);
  on("pointerleave", (event) => intents.hover(pointOf(event), false));
  on("dblclick", (event) => intents.open(pointOf(event)));
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    // A trackpad's pinch arrives as small steps of the wheel with Ctrl held.
    const power = Math.max(-0.5, Math.min(0.5, -pixels * (event.ctrlKey ? 0.01 : 0.002)));
    intents.zoom(Math.exp(power), pointOf(event), !event.ctrlKey);
  });
  // Safari reports a trackpad's pinch in events of its own.
  for (const type of ["gesturestart", "gesturechange"]) {
    const listener = (/** @type {Event} */ event) => {
      const pinch = /** @type {MouseEvent & {scale: number}} */ (event);
      event.preventDefault();
      if (type === "gesturechange" && !pointers.size) intents.zoom(pinch.scale / pinched, pointOf(pinch), false);
      pinched = pinch.scale;
    };
    canvas.addEventListener(type, listener, { signal });
  }
}
