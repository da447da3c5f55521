// The remix view: a recipe, and a card for each game that came of one.

import { api } from "./api.js";
import { classOptions, playableOptions } from "./catalogue.js";
import { button, find, make, percent } from "./dom.js";
import { Status } from "./status.js";

export class RemixView {
  #status = new Status("remix-status");
  #host = find("remix-game", HTMLSelectElement);
  #replace = find("remix-replace", HTMLSelectElement);
  #bring = find("remix-bring", HTMLSelectElement);
  #weight = find("remix-weight", HTMLInputElement);
  #seed = 0;
  #catalogue;
  #onPlay;

  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {(game: number, label: string) => void} onPlay
   */
  constructor(catalogue, onPlay) {
    this.#catalogue = catalogue;
    this.#onPlay = onPlay;
    const form = find("remix-form", HTMLFormElement);
    this.#host.append(...playableOptions(catalogue));
    if (this.#host.length < 2) {
      form.hidden = true;
      this.#status.empty(
        "A remix takes two games",
        "Give ludovec analyze a clip of each, and explore the folder that it writes.",
      );
      return;
    }
    this.#host.onchange = () => this.#listClasses();
    this.#weight.oninput = () => this.#showWeight();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#make();
    };
    find("remix-propose", HTMLButtonElement).onclick = () =>
      this.#ask(() => api.propose(Number(this.#host.value), this.#seed++));
    this.#listClasses();
    this.#showWeight();
    this.#status.empty(
      "No remixes yet",
      "Choose a swap or a blend, or ask for suggestions. Each is playtested before you see it.",
    );
  }

  setVisible() {}

  #listClasses() {
    const host = this.#catalogue.games[Number(this.#host.value)];
    const { classes } = this.#catalogue;
    this.#replace.replaceChildren(...classOptions(classes.filter(({ game }) => game === host)));
    this.#bring.replaceChildren(
      new Option("Its nearest likeness", ""),
      ...classOptions(classes.filter(({ game }) => game !== host && game.playable)),
    );
  }

  #showWeight() {
    const weight = this.#weight.valueAsNumber / 100;
    find("remix-share", HTMLElement).textContent =
      weight === 1 ? "Swap whole" : `Blend: ${percent(weight)} newcomer`;
  }

  #make() {
    const weight = this.#weight.valueAsNumber / 100;
    this.#ask(() =>
      api.remix({
        game: Number(this.#host.value),
        replace: this.#replace.value || undefined,
        bring: this.#bring.value || undefined,
        weight: weight === 1 ? undefined : weight,
      }),
    );
  }

  /** @param {() => Promise<import("./api.js").Remix[]>} ask */
  #ask(ask) {
    this.#status.load("Remixing and playtesting…", ask, (remixes) => {
      find("remix-results", HTMLElement).prepend(...remixes.map((remix) => this.#card(remix)));
      if (!remixes.length)
        this.#status.empty(
          "No suggestion passed its playtest",
          "Ask again, or choose a swap yourself.",
        );
    });
  }

  /** @param {import("./api.js").Remix} remix */
  #card({ game, title, screen, changes, faults }) {
    const verdict = faults.length
      ? make("p", { className: "verdict failed" }, `✗ Failed its playtest. ${faults.join(" ")}`)
      : make("p", { className: "verdict" }, "✓ Passed its playtest");
    return make(
      "article",
      { className: "card remix" },
      make("img", { src: screen, alt: "Its opening screen" }),
      make(
        "div",
        {},
        make("h2", {}, title),
        verdict,
        make("ul", {}, ...changes.map((change) => make("li", {}, change))),
        make(
          "div",
          { className: "toolbar" },
          button("Play", () => this.#onPlay(game, `Remix: ${title}`), "primary"),
          make(
            "a",
            { className: "button", href: api.downloadAddress(game), download: "" },
            "Download",
          ),
        ),
      ),
    );
  }
}
