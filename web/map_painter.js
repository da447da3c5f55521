// Draws the map. Every point is a dot, written straight into a buffer of pixels; as many as have
// room also get their sprite. So a frame costs one pass over the points and a few hundred images.

import { contextOf, make } from "./dom.js";

/** @typedef {{x: Float32Array, y: Float32Array, cls: Int32Array}} Points */
/** @typedef {{x: number, y: number, scale: number}} Camera The centre, and CSS pixels to a unit. */
/** @typedef {{colours: string[], shown: boolean[]}} Styling For each class. */

const TILE = 28; // CSS pixels
const TILE_SPACING = 36;
const DOT_REACH = 12;
const FADED = 0x30909090; // ABGR
const MANY_POINTS = 20000;

/** @param {string} colour "#rrggbb" */
function pixelOf(colour) {
  const rgb = parseInt(colour.slice(1), 16);
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/**
 * A class's sprite on its game's backdrop, framed in the colour of its group.
 * @param {import("./catalogue.js").EntityClass} cls
 * @param {string} colour
 * @param {number} ratio
 */
function drawTile({ sprite, game }, colour, ratio) {
  const side = Math.round(TILE * ratio);
  const tile = make("canvas", { width: side, height: side });
  const context = contextOf(tile);
  const frame = Math.round(2 * ratio);
  context.fillStyle = colour;
  context.fillRect(0, 0, side, side);
  context.fillStyle = game.backdrop;
  context.fillRect(frame, frame, side - 2 * frame, side - 2 * frame);
  const fit = (side - 4 * frame) / Math.max(sprite.width, sprite.height);
  const zoom = fit >= 1 ? Math.min(Math.floor(fit), 3 * ratio) : fit;
  const [width, height] = [sprite.width, sprite.height].map((length) => Math.max(1, length * zoom));
  context.imageSmoothingEnabled = zoom < 1;
  context.drawImage(
    sprite,
    Math.round((side - width) / 2),
    Math.round((side - height) / 2),
    width,
    height,
  );
  return tile;
}

export class MapPainter {
  #canvas;
  #classes;
  #points;
  #image = new ImageData(1, 1);
  /** @type {Styling} */
  #styling = { colours: [], shown: [] };
  #pixelOfClass = new Int32Array();
  /** @type {Map<number, HTMLCanvasElement>} */
  #tiles = new Map();
  /** @type {number[]} The points that had a sprite in the last frame. */
  #tiled = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./catalogue.js").EntityClass[]} classes
   * @param {Points} points
   */
  constructor(canvas, classes, points) {
    this.#canvas = canvas;
    this.#classes = classes;
    this.#points = points;
  }

  /** @param {Styling} styling */
  style(styling) {
    this.#styling = styling;
    this.#pixelOfClass = Int32Array.from(styling.colours, (colour, i) =>
      styling.shown[i] ? pixelOf(colour) : FADED,
    );
    this.#tiles.clear();
  }

  /** @param {Camera} camera @param {number | undefined} selected */
  draw(camera, selected) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!width || !height) return;
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#tiles.clear();
    }
    const context = contextOf(canvas);
    this.#drawDots(camera);
    context.putImageData(this.#image, 0, 0);
    this.#tiled = this.#chooseTiled(camera);
    for (const point of this.#tiled) this.#drawPoint(context, camera, point, false);
    if (selected !== undefined) this.#drawPoint(context, camera, selected, true);
  }

  /**
   * The point whose sprite or dot is at an offset from the canvas's centre.
   * @param {Camera} camera
   * @param {number} dx
   * @param {number} dy
   */
  pointAt(camera, dx, dy, reach = DOT_REACH) {
    const { x, y, cls } = this.#points;
    const atX = camera.x + dx / camera.scale;
    const atY = camera.y + dy / camera.scale;
    /** @param {number} i */
    const distance = (i) => Math.max(Math.abs(x[i] - atX), Math.abs(y[i] - atY)) * camera.scale;
    let nearest = this.#tiled.find((i) => distance(i) <= TILE / 2);
    if (nearest !== undefined) return nearest;
    for (let i = 0; i < x.length; i++) {
      if (distance(i) >= reach || !this.#styling.shown[cls[i]]) continue;
      nearest = i;
      reach = distance(i);
    }
    return nearest;
  }

  /** @param {Camera} camera */
  #drawDots(camera) {
    const { x, y, cls } = this.#points;
    const { width, height, data } = this.#image;
    const pixels = new Int32Array(data.buffer).fill(0);
    const colours = this.#pixelOfClass;
    const side = Math.round((x.length > MANY_POINTS ? 2 : 3) * devicePixelRatio);
    const scale = camera.scale * devicePixelRatio;
    const left = (width - side) / 2 - camera.x * scale;
    const top = (height - side) / 2 - camera.y * scale;
    for (let i = 0; i < x.length; i++) {
      const column = left + x[i] * scale;
      const row = top + y[i] * scale;
      if (column < 0 || row < 0 || column > width - side || row > height - side) continue;
      const colour = colours[cls[i]];
      const corner = (row | 0) * width + (column | 0);
      for (let start = corner; start < corner + side * width; start += width) {
        for (let at = start; at < start + side; at++) {
          if (colour !== FADED || pixels[at] === 0) pixels[at] = colour;
        }
      }
    }
  }

  /**
   * The first point in each cell of a grid, unless an earlier one next door is in its way. The
   * grid is fixed to the map and changes size in steps, so that sprites keep still under a pan.
   * @param {Camera} camera
   */
  #chooseTiled(camera) {
    const { x, y, cls } = this.#points;
    const { shown } = this.#styling;
    const cellsPerUnit = 2 ** (Math.floor(2 * Math.log2(camera.scale / TILE_SPACING)) / 2);
    const margin = 2;
    const [columns, rows] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map(
      (length) => Math.ceil((length / camera.scale) * cellsPerUnit) + 2 * margin + 1,
    );
    const left = Math.floor(camera.x * cellsPerUnit) - (columns >> 1);
    const top = Math.floor(camera.y * cellsPerUnit) - (rows >> 1);
    const room = (TILE + 2) / camera.scale;
    const first = new Int32Array(columns * rows).fill(-1);
    const around = [-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1];
    const chosen = [];
    for (let i = 0; i < x.length; i++) {
      const column = x[i] * cellsPerUnit - left;
      const row = y[i] * cellsPerUnit - top;
      if (column < 1 || row < 1 || column >= columns - 1 || row >= rows - 1) continue;
      const cell = (row | 0) * columns + (column | 0);
      if (first[cell] !== -1 || !shown[cls[i]]) continue;
      const crowded = around.some((offset) => {
        const other = first[cell + offset];
        return other >= 0 && Math.abs(x[other] - x[i]) < room && Math.abs(y[other] - y[i]) < room;
      });
      first[cell] = crowded ? -2 : i;
      if (!crowded) chosen.push(i);
    }
    return chosen;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {number} point
   * @param {boolean} ringed
   */
  #drawPoint(context, camera, point, ringed) {
    const { x, y, cls } = this.#points;
    const ratio = devicePixelRatio;
    const index = cls[point];
    const tile =
      this.#tiles.get(index) ?? drawTile(this.#classes[index], this.#styling.colours[index], ratio);
    this.#tiles.set(index, tile);
    const left = Math.round(
      (this.#canvas.width - tile.width) / 2 + (x[point] - camera.x) * camera.scale * ratio,
    );
    const top = Math.round(
      (this.#canvas.height - tile.height) / 2 + (y[point] - camera.y) * camera.scale * ratio,
    );
    // Black and white together show on either theme.
    for (const [colour, gap] of ringed
      ? /** @type {const} */ ([
          ["#fff", 7],
          ["#000", 5],
          ["#fff", 2],
        ])
      : []) {
      context.fillStyle = colour;
      context.fillRect(
        left - gap * ratio,
        top - gap * ratio,
        tile.width + 2 * gap * ratio,
        tile.height + 2 * gap * ratio,
      );
    }
    context.drawImage(tile, left, top);
  }
}
