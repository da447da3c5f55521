// The panel beside the map: one entity, its nearest neighbours in other games, and its rules.

import { api } from "./api.js";
import { button, countOf, find, make, percent } from "./dom.js";
import { Status } from "./status.js";
import { behaviourBars, classButton, portrait, ruleRow, stateRows } from "./widgets.js";

/** @typedef {import("./api.js").Pick} Pick */
/**
 * @typedef {{play(game: number): void, blendFrom(pick: Pick): void, blendTo(pick: Pick): void}}
 *   Actions
 */

/** @param {import("./api.js").Rule[]} rules */
function ruleList(rules) {
  const rows = rules.map((rule) => {
    if (rule.support === 0) return ruleRow(rule, make("small", {}, "not seen"));
    const exact = `exactly right in ${percent(rule.confidence)} of its steps`;
    const title =
      rule.borne_out === undefined
        ? `It was ${exact}`
        : `How often it was borne out, give or take a few steps and pixels. It was ${exact}`;
    return ruleRow(rule, make("small", { title }, percent(rule.borne_out ?? rule.confidence)));
  });
  return make("ul", {}, ...rows);
}

/** @param {import("./api.js").Rule[] | null} rules */
function ruleSection(rules) {
  if (!rules?.length) {
    const cause = rules ? "None: it stays as it is." : "The folder has no game file for it.";
    return [make("p", { className: "muted" }, cause)];
  }
  const mechanics = ruleList(rules.filter((rule) => !rule.detail));
  const details = rules.filter((rule) => rule.detail);
  if (!details.length) return [mechanics];
  const summary = make("summary", {}, `${countOf(details.length, "detail")}, for prediction only`);
  return [mechanics, make("details", {}, summary, ruleList(details))];
}

export class EntityPanel {
  #element = find("entity", HTMLElement);
  #status = new Status("entity-status");
  #catalogue;
  #actions;
  #onPick;

  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {Actions} actions
   * @param {(cls: number) => void} onPick
   */
  constructor(catalogue, actions, onPick) {
    this.#catalogue = catalogue;
    this.#actions = actions;
    this.#onPick = onPick;
    this.#status.empty(
      "Pick an entity",
      "Click one on the map, or search for it, to see its rules and what resembles it in other games.",
    );
  }

  /** @param {Pick} pick */
  show(pick) {
    this.#status.load(
      null,
      () => api.entity(pick),
      (entity) => {
        const { classes } = this.#catalogue;
        const cls = classes[pick.cls];
        const hadFocus = this.#element.contains(document.activeElement);
        const heading = make("h2", { tabIndex: -1 }, cls.name);
        const kind = pick.point === undefined ? "a typical state" : "one state";
        const abroad = entity.neighbours.every(
          (neighbour) => classes[neighbour.cls].game !== cls.game,
        );
        this.#element.replaceChildren(
          make(
            "div",
            { className: "named" },
            portrait(cls, "sprite large"),
            make(
              "div",
              {},
              heading,
              make("p", { className: "muted" }, `${cls.game.name} · ${kind}`),
            ),
          ),
          this.#toolbar(pick),
          make("table", {}, ...stateRows([entity.state])),
          make("h3", {}, abroad ? "Nearest in other games" : "Nearest in this game"),
          this.#neighbourList(entity.neighbours),
          make("h3", {}, "Rules"),
          ...ruleSection(entity.rules),
          ...behaviourBars("Behaviour", entity.behaviour),
        );
        if (hadFocus) heading.focus();
      },
    );
  }

  /** @param {Pick} pick */
  #toolbar(pick) {
    const { game } = this.#catalogue.classes[pick.cls];
    const from = button("Blend from", () => {
      this.#actions.blendFrom(pick);
      from.textContent = "Pick another";
    });
    const play = button("Play", () => this.#actions.play(game.index));
    play.disabled = !game.playable;
    return make(
      "div",
      { className: "toolbar" },
      from,
      button("Blend to", () => this.#actions.blendTo(pick)),
      play,
    );
  }

  /** @param {import("./api.js").EntityDetails["neighbours"]} neighbours */
  #neighbourList(neighbours) {
    if (!neighbours.length) return make("p", { className: "muted" }, "There is no other class.");
    return make(
      "ul",
      { className: "picks" },
      ...neighbours.map(({ cls, distance }) => {
        const figure = make(
          "small",
          { title: "Distance in the latent space" },
          distance.toFixed(2),
        );
        return make(
          "li",
          {},
          classButton(this.#catalogue.classes[cls], figure, () => this.#onPick(cls)),
        );
      }),
    );
  }
}
