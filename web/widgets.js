// Small pieces that several views show: sprites, rows to pick from, states and behaviour.

import { make } from "./dom.js";

/** @typedef {import("./catalogue.js").EntityClass} EntityClass */
/** @typedef {import("./api.js").State} State */

/** @param {string} src @param {string} backdrop */
export function spriteTile(src, backdrop, className = "sprite") {
  const tile = make("img", { src, className, alt: "" });
  tile.style.background = backdrop;
  return tile;
}

/** @param {EntityClass} cls */
export const portrait = (cls, className = "sprite") =>
  spriteTile(cls.sprite.src, cls.game.backdrop, className);

/**
 * A button for a list of class `picks`.
 * @param {EntityClass} cls
 * @param {Node} extra
 * @param {() => void} onclick
 */
export function classButton(cls, extra, onclick) {
  const label = make(
    "span",
    { className: "label" },
    make("span", {}, cls.name),
    make("small", {}, cls.game.name),
  );
  return make("button", { type: "button", onclick }, portrait(cls), label, extra);
}

/**
 * Table rows of size, velocity and position, with a column for each state.
 * @param {State[]} states
 */
export function stateRows(states) {
  /** @param {string} label @param {keyof State} field @param {string} between */
  const row = (label, field, between) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      ...states.map((state) => make("td", {}, state[field].join(between))),
    );
  return [
    row("Size", "size", " × "),
    row("Velocity", "velocity", ", "),
    row("Position", "position", ", "),
  ];
}

/**
 * A heading and a bar for each measure; nothing if there are none.
 * @param {string} heading
 * @param {import("./api.js").Behaviour} behaviour
 */
export function behaviourBars(heading, behaviour) {
  const bars = Object.entries(behaviour).flatMap(([name, value]) => {
    const label = name.replaceAll("_", " ");
    return [
      make("span", {}, label),
      make("progress", { value, title: `${label}: ${value.toFixed(2)}` }),
    ];
  });
  return bars.length ? [make("h3", {}, heading), make("div", { className: "bars" }, ...bars)] : [];
}

/** @param {import("./api.js").Rule} rule @param {HTMLElement} figure */
export function ruleRow(rule, figure) {
  const title = `Rule ${rule.number}, seen ${rule.support} times in the footage`;
  return make("li", { className: "rule", title }, make("span", {}, rule.sentence), figure);
}
