// Draws a blend on a screen: at its size, setting out from its position at its velocity.

import { sharpContext } from "./dom.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {{cls: import("./catalogue.js").EntityClass, state: State, share: number}} End */

const TRAIL_STEPS = 40;
const BACKDROP = "#0c0e12";
const GUIDE = "#9aa1ae";
const TRAIL = "#56b4e9";

/**
 * The screen that holds both games and all of these states.
 * @param {End[]} ends
 * @param {State[]} states
 */
function screenSize(ends, states) {
  /** @param {"width" | "height"} side @param {number} axis */
  const length = (side, axis) =>
    Math.max(
      ...ends.map((end) => end.cls.game[side]),
      ...states.map((state) => state.position[axis] + state.size[axis]),
    );
  return [Math.max(1, length("width", 0)), Math.max(1, length("height", 1))];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {End[]} ends
 * @param {State} state
 * @param {number} time In steps.
 */
export function drawPreview(canvas, ends, state, time) {
  const screen = screenSize(
    ends,
    ends.map((end) => end.state),
  );
  const context = sharpContext(canvas, Math.max(0.5, screen[0] / screen[1]));
  const zoom = Math.min(canvas.width / screen[0], canvas.height / screen[1]);
  /**
   * What leaves by one edge comes back by the other.
   * @param {State} of
   * @param {number} step
   */
  const boxAt = (of, step) => {
    const [x, y] = screen.map((length, axis) => {
      const free = of.position[axis] + of.velocity[axis] * step;
      return step ? ((free % length) + length) % length : free;
    });
    return /** @type {const} */ ([x * zoom, y * zoom, of.size[0] * zoom, of.size[1] * zoom]);
  };

  context.fillStyle = BACKDROP;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = `${11 * devicePixelRatio}px sans-serif`;
  context.fillStyle = context.strokeStyle = GUIDE;
  context.setLineDash([3, 3]);
  ends.forEach((end, i) => {
    const [x, y, width, height] = boxAt(end.state, 0);
    context.strokeRect(x, y, width, height);
    context.fillText(i ? "to" : "from", x, y - 5);
  });

  context.fillStyle = TRAIL;
  for (let step = 0; step <= TRAIL_STEPS; step++) {
    const [x, y, width, height] = boxAt(state, step);
    context.fillRect(x + width / 2 - 1, y + height / 2 - 1, 2, 2);
  }

  const box = boxAt(state, time % TRAIL_STEPS);
  context.setLineDash([]);
  context.strokeStyle = TRAIL;
  context.strokeRect(box[0] - 4, box[1] - 4, box[2] + 8, box[3] + 8);
  context.fillStyle = ends[ends[0].share >= ends[1].share ? 0 : 1].cls.game.backdrop;
  context.fillRect(box[0] - 3, box[1] - 3, box[2] + 6, box[3] + 6);
  for (const { cls, share } of ends) {
    context.globalAlpha = Math.sqrt(share);
    context.drawImage(cls.sprite, ...box);
  }
  context.globalAlpha = 1;
}
