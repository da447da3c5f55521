// The empty, loading and failed states of a part of the page.

import { button, find, make } from "./dom.js";

export class Status {
  #element;
  #asked = 0;
  #answered = 0;

  /** @param {string} id */
  constructor(id) {
    this.#element = find(id, HTMLElement);
  }

  clear() {
    this.#element.hidden = true;
  }

  /** @param {string} title @param {string} hint */
  empty(title, hint) {
    this.#show("empty", make("strong", {}, title), make("p", {}, hint));
  }

  /** @param {string} title @param {number} [share] */
  loading(title, share) {
    const bar = this.#element.querySelector("progress");
    if (bar && share !== undefined) bar.value = share;
    else if (share !== undefined)
      this.#show("loading", make("p", {}, title), make("progress", { value: share }));
    else this.#show("loading", make("div", { className: "spinner" }), make("p", {}, title));
  }

  /** @param {unknown} error @param {() => void} retry */
  failed(error, retry) {
    const cause = error instanceof Error ? error.message : String(error);
    this.#show(
      "failed",
      make("strong", {}, "That did not work"),
      make("p", {}, cause),
      button("Try again", retry),
    );
  }

  /**
   * Asks, then shows the answer or the failure. An answer that a later one has overtaken is
   * dropped.
   * @template T
   * @param {string | null} title What to say meanwhile, if anything.
   * @param {() => Promise<T>} ask
   * @param {(answer: T) => void} show
   */
  async load(title, ask, show) {
    const request = ++this.#asked;
    if (title) this.loading(title);
    try {
      const answer = await ask();
      if (request < this.#answered) return;
      this.#answered = request;
      if (request === this.#asked) this.clear();
      show(answer);
    } catch (error) {
      if (request === this.#asked) this.failed(error, () => this.load(title, ask, show));
    }
  }

  /** @param {string} state @param {...Node} content */
  #show(state, ...content) {
    this.#element.dataset.state = state;
    this.#element.replaceChildren(...content);
    this.#element.hidden = false;
  }
}
