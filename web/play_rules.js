// A game's rules as they fire. Each class has a lamp for each rule and a line for the one most
// worth reading, and folds open on all of them.

import { find, make } from "./dom.js";
import { ruleRow, spriteTile } from "./widgets.js";

// A vanishing takes one step, which is too short to see and far too short to read.
const GLOW_STEPS = 4;
const READING_STEPS = 30;

/** @typedef {{element: HTMLElement, rule?: LiveRule, since: number}} Headline */
/**
 * @typedef {{sentence: string, row: HTMLElement, lamp: HTMLElement, counter: HTMLElement,
 *   headline: Headline, cls: number, count: number, lastStep: number}} LiveRule
 */

export class PlayRules {
  #list = find("play-rules", HTMLElement);
  /** @type {LiveRule[]} */
  #rules = [];
  /** @type {number | undefined} The index of the rule under the pointer. */
  pointedAt;
  #onPoint;

  /** @param {() => void} onPoint */
  constructor(onPoint) {
    this.#onPoint = onPoint;
  }

  /** @param {import("./api.js").GameDetails} game */
  show(game) {
    const headlines = game.classes.map(() => ({
      element: make("p", { className: "headline" }, "None has fired yet."),
      since: 0,
    }));
    this.pointedAt = undefined;
    this.#rules = game.rules.map((rule, index) => {
      const { sentence, cls } = rule;
      const counter = make("small", { title: "Steps in which it fired" });
      const row = ruleRow(rule, counter);
      const lamp = make("i", { title: sentence });
      row.onpointerenter = lamp.onpointerenter = () => this.#point(index);
      row.onpointerleave = lamp.onpointerleave = () => this.#point(undefined);
      return {
        sentence,
        row,
        lamp,
        counter,
        headline: headlines[cls],
        cls,
        count: 0,
        lastStep: -Infinity,
      };
    });
    const groups = game.classes
      .map((cls, index) => ({
        cls,
        rules: this.#rules.filter((rule, i) => rule.cls === index && !game.rules[i].detail),
      }))
      .filter(({ rules }) => rules.length)
      .sort((a, b) => Number(b.cls.player) - Number(a.cls.player))
      .map(({ cls, rules }) =>
        make(
          "details",
          {},
          make(
            "summary",
            {},
            spriteTile(cls.sprite, game.backdrop),
            make("strong", {}, cls.name, make("small", {}, cls.player ? " you" : "")),
            make("span", { className: "lamps" }, ...rules.map(({ lamp }) => lamp)),
            rules[0].headline.element,
          ),
          make("ul", {}, ...rules.map(({ row }) => row)),
        ),
      );
    this.#list.replaceChildren(
      ...(groups.length ? groups : ["This game has no rules, so nothing in it moves."]),
    );
  }

  /** @param {import("./api.js").Frame} frame */
  light({ step, fired }) {
    for (const index of new Set(fired.map((firing) => firing.rule))) {
      const rule = this.#rules[index];
      rule.lastStep = step;
      rule.counter.textContent = `${++rule.count}×`;
      offerHeadline(rule, step);
    }
    for (const { row, lamp, count, lastStep } of this.#rules) {
      for (const { classList } of [row, lamp]) {
        classList.toggle("fired", count > 0);
        classList.toggle("firing", step - lastStep < GLOW_STEPS);
      }
    }
  }

  /** @param {number | undefined} rule */
  #point(rule) {
    this.pointedAt = rule;
    this.#onPoint();
  }
}

/**
 * A rule takes its class's line if the one there has been read, or fires far more often.
 * @param {LiveRule} rule
 * @param {number} step
 */
function offerHeadline(rule, step) {
  const { headline } = rule;
  if (
    headline.rule &&
    step - headline.since < READING_STEPS &&
    2 * rule.count >= headline.rule.count
  )
    return;
  headline.rule = rule;
  headline.since = step;
  headline.element.textContent = rule.sentence;
}
