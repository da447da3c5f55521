// The list of a game's rules, which light up as they fire.

import { find, make } from "./dom.js";
import { ruleRow, spriteTile } from "./widgets.js";

// A vanishing takes one step, which is too short to see.
const GLOW_STEPS = 6;

export class PlayRules {
  #list = find("play-rules", HTMLElement);
  /** @type {{row: HTMLElement, counter: HTMLElement, count: number, lastStep: number}[]} */
  #rules = [];
  /** @type {number | undefined} The index of the rule under the pointer. */
  pointedAt;
  #onPoint;

  /** @param {() => void} onPoint */
  constructor(onPoint) {
    this.#onPoint = onPoint;
    const firedOnly = find("play-fired-only", HTMLInputElement);
    firedOnly.onchange = () => this.#list.classList.toggle("fired-only", firedOnly.checked);
  }

  /** @param {import("./api.js").GameDetails} game */
  show(game) {
    this.pointedAt = undefined;
    this.#rules = game.rules.map((rule, index) => {
      const counter = make("small", { title: "Steps in which it fired" });
      const row = ruleRow(rule, counter);
      row.onpointerenter = () => this.#point(index);
      row.onpointerleave = () => this.#point(undefined);
      return { row, counter, count: 0, lastStep: -Infinity };
    });
    const groups = game.classes
      .map((cls, index) => ({ cls, rows: this.#rules.filter((_, i) => game.rules[i].cls === index) }))
      .filter(({ rows }) => rows.length)
      .sort((a, b) => Number(b.cls.player) - Number(a.cls.player))
      .map(({ cls, rows }) => make("div", {},
        make("div", { className: "named" }, spriteTile(cls.sprite, game.backdrop), make("strong", {}, cls.name),
          make("small", {}, cls.player ? "you" : "")),
        make("ul", {}, ...rows.map(({ row }) => row))));
    this.#list.replaceChildren(...(groups.length ? groups : ["This game has no rules, so nothing in it moves."]));
  }

  /** @param {import("./api.js").Frame} frame */
  light({ step, fired }) {
    for (const index of new Set(fired.map((firing) => firing.rule))) {
      const rule = this.#rules[index];
      rule.lastStep = step;
      rule.counter.textContent = `${++rule.count}×`;
      rule.row.classList.toggle("fired", true);
    }
    for (const { row, lastStep } of this.#rules) row.classList.toggle("firing", step - lastStep < GLOW_STEPS);
  }

  /** @param {number | undefined} rule */
  #point(rule) {
    this.pointedAt = rule;
    this.#onPoint();
  }
}
