// The map under the pointer and the keys: pan, zoom, hover and pick.

import { find, oncePerFrame } from "./dom.js";
import { MapPainter } from "./map_painter.js";

const ZOOM_STEP = 1.5;
const ZOOM_PER_WHEEL_PIXEL = 1.002;
const PIXELS_PER_WHEEL_LINE = 30;
const [LEAST_SCALE, MOST_SCALE] = [100, 500000];
const PAN_STEP = 60;
const CLICK_SLACK = 4;
const FIT_MARGIN = 48;
const LEAST_FIT_EXTENT = 0.15;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class MapCanvas {
  #canvas = find("map-canvas", HTMLCanvasElement);
  #tip = find("map-tip", HTMLElement);
  #camera = { x: 0.5, y: 0.5, scale: LEAST_SCALE };
  /** Until the user moves the map, it keeps fitting the window. */
  #fitted = true;
  #classes;
  #points;
  #painter;
  #onPick;
  /** @type {boolean[]} */
  #shown = [];
  /** @type {number | undefined} */
  #selected;
  #redraw = oncePerFrame(() => this.#painter.draw(this.#camera, this.#selected));

  /**
   * @param {import("./catalogue.js").EntityClass[]} classes
   * @param {import("./map_painter.js").Points} points
   * @param {(point: number) => void} onPick
   */
  constructor(classes, points, onPick) {
    this.#classes = classes;
    this.#points = points;
    this.#onPick = onPick;
    this.#painter = new MapPainter(this.#canvas, classes, points);
    this.#listenToPointer();
    this.#listenToKeys();
    new ResizeObserver(() => (this.#fitted ? this.#fit() : this.#redraw())).observe(this.#canvas);
  }

  /** @param {import("./map_painter.js").Styling} styling */
  style(styling) {
    const changed = styling.shown.some((shown, i) => shown !== this.#shown[i]);
    this.#shown = styling.shown;
    this.#painter.style(styling);
    if (changed) this.#fit();
    this.#redraw();
  }

  /**
   * Marks a point, and brings it into sight.
   * @param {number | undefined} point
   */
  select(point) {
    this.#selected = point;
    if (point !== undefined) {
      const dx = (this.#points.x[point] - this.#camera.x) * this.#camera.scale;
      const dy = (this.#points.y[point] - this.#camera.y) * this.#camera.scale;
      const { clientWidth, clientHeight } = this.#canvas;
      if (2 * Math.abs(dx) > clientWidth || 2 * Math.abs(dy) > clientHeight) this.#pan(dx, dy);
    }
    this.#redraw();
  }

  #fit() {
    const { x, y, cls } = this.#points;
    let [left, top, right, bottom] = [1, 1, 0, 0];
    for (let i = 0; i < x.length; i++) {
      if (!this.#shown[cls[i]]) continue;
      left = Math.min(left, x[i]);
      right = Math.max(right, x[i]);
      top = Math.min(top, y[i]);
      bottom = Math.max(bottom, y[i]);
    }
    if (left > right) [left, top, right, bottom] = [0, 0, 1, 1];
    const scale = Math.min(
      (this.#canvas.clientWidth - 2 * FIT_MARGIN) / Math.max(right - left, LEAST_FIT_EXTENT),
      (this.#canvas.clientHeight - 2 * FIT_MARGIN) / Math.max(bottom - top, LEAST_FIT_EXTENT),
    );
    this.#camera = {
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      scale: Math.max(scale, LEAST_SCALE),
    };
    this.#fitted = true;
    this.#redraw();
  }

  /** @param {number} dx @param {number} dy */
  #pan(dx, dy) {
    const camera = this.#camera;
    camera.x = clamp(camera.x + dx / camera.scale, 0, 1);
    camera.y = clamp(camera.y + dy / camera.scale, 0, 1);
    this.#fitted = false;
    this.#tip.hidden = true;
    this.#redraw();
  }

  /**
   * Keeps still the place at (dx, dy) from the centre.
   * @param {number} factor
   */
  #zoom(factor, dx = 0, dy = 0) {
    const before = this.#camera.scale;
    this.#camera.scale = clamp(before * factor, LEAST_SCALE, MOST_SCALE);
    const growth = this.#camera.scale / before - 1;
    this.#pan(dx * growth, dy * growth);
  }

  /** @param {MouseEvent} event @returns {[number, number]} */
  #fromCentre(event) {
    return [
      event.offsetX - this.#canvas.clientWidth / 2,
      event.offsetY - this.#canvas.clientHeight / 2,
    ];
  }

  /** @param {number} dx @param {number} dy @param {number} [reach] */
  #pick(dx, dy, reach) {
    const point = this.#painter.pointAt(this.#camera, dx, dy, reach);
    if (point !== undefined) this.#onPick(point);
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const point = this.#painter.pointAt(this.#camera, ...this.#fromCentre(event));
    this.#canvas.classList.toggle("pointing", point !== undefined);
    this.#tip.hidden = point === undefined;
    if (point === undefined) return;
    const { name, game } = this.#classes[this.#points.cls[point]];
    this.#tip.textContent = `${name} · ${game.name}`;
    Object.assign(this.#tip.style, { left: `${event.offsetX}px`, top: `${event.offsetY}px` });
  }

  #listenToPointer() {
    const canvas = this.#canvas;
    let last = { x: 0, y: 0 };
    let travelled = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
      travelled = 0;
    };
    canvas.onpointermove = (event) => {
      if (!event.isPrimary) return;
      if (!canvas.hasPointerCapture(event.pointerId)) return this.#hover(event);
      travelled += Math.hypot(last.x - event.x, last.y - event.y);
      this.#pan(last.x - event.x, last.y - event.y);
      last = event;
    };
    canvas.onclick = (event) => {
      if (travelled <= CLICK_SLACK) this.#pick(...this.#fromCentre(event));
    };
    canvas.onpointerleave = () => (this.#tip.hidden = true);
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels =
          event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
        this.#zoom(ZOOM_PER_WHEEL_PIXEL ** -pixels, ...this.#fromCentre(event));
      },
      { passive: false },
    );
  }

  #listenToKeys() {
    /** @type {Record<string, (() => void)>} */
    const keys = {
      ArrowLeft: () => this.#pan(-PAN_STEP, 0),
      ArrowRight: () => this.#pan(PAN_STEP, 0),
      ArrowUp: () => this.#pan(0, -PAN_STEP),
      ArrowDown: () => this.#pan(0, PAN_STEP),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.#fit(),
      Enter: () => this.#pick(0, 0, Infinity),
    };
    this.#canvas.onkeydown = (event) => {
      if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    find("map-in", HTMLButtonElement).onclick = keys["+"];
    find("map-out", HTMLButtonElement).onclick = keys["-"];
    find("map-fit", HTMLButtonElement).onclick = keys[0];
  }
}
