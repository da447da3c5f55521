// The blend view: two entities, a slider, and the latent blend beside the plain average.

import { api } from "./api.js";
import { drawPreview } from "./blend_preview.js";
import { classOptions } from "./catalogue.js";
import { find, make, oncePerFrame, percent } from "./dom.js";
import { Status } from "./status.js";
import { behaviourBars, portrait, stateRows } from "./widgets.js";

/** @typedef {import("./api.js").Pick} Pick */

const STEPS_PER_SECOND = 20;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class BlendView {
  #status = new Status("blend-status");
  #slider = find("blend-weight", HTMLInputElement);
  #visible = false;
  #classes;
  /** @type {{a: Pick, b: Pick}} */
  #ends = { a: { cls: 0 }, b: { cls: 0 } };
  /**
   * @type {{blend: import("./api.js").Blend, ends: import("./blend_preview.js").End[]} | undefined}
   */
  #shown;
  #update = oncePerFrame(() => this.#ask());
  #animate = oncePerFrame(() => this.#draw());

  /** @param {import("./catalogue.js").Catalogue} catalogue */
  constructor({ classes }) {
    this.#classes = classes;
    for (const end of /** @type {const} */ (["a", "b"])) {
      const select = find(`blend-${end}`, HTMLSelectElement);
      select.append(...classOptions(classes));
      select.onchange = () => this.setEnd(end, { cls: Number(select.value) });
    }
    this.#slider.oninput = this.#update;
    // It opens on two things that move, from different games if it can.
    const [first, ...others] = [...classes].sort((a, b) => Number(b.moves) - Number(a.moves));
    const second = others.find((cls) => cls.game !== first.game) ?? others[0] ?? first;
    this.setEnd("a", { cls: first.index });
    this.setEnd("b", { cls: second.index });
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.#update();
  }

  /** @param {"a" | "b"} end @param {Pick} pick */
  setEnd(end, pick) {
    this.#ends[end] = pick;
    find(`blend-${end}`, HTMLSelectElement).value = String(pick.cls);
    find(`blend-${end}-game`, HTMLElement).textContent = this.#classes[pick.cls].game.name;
    find(`blend-${end}-sprite`, HTMLElement).replaceChildren(
      portrait(this.#classes[pick.cls], "sprite large"),
    );
    this.#update();
  }

  #ask() {
    if (!this.#visible) return;
    const { a, b } = this.#ends;
    const weight = this.#slider.valueAsNumber / 100;
    this.#status.load(
      this.#shown ? null : "Blending…",
      () => api.blend(a, b, weight),
      (blend) => {
        const ends = [
          { cls: this.#classes[a.cls], state: blend.a, share: 1 - weight },
          { cls: this.#classes[b.cls], state: blend.b, share: weight },
        ];
        const headings = ["", "From", "Latent", "Plain", "To"].map((text) =>
          make("th", { scope: "col" }, text),
        );
        find("blend-share", HTMLElement).textContent = ends
          .map(({ cls, share }) => `${percent(share)} ${cls.name}`)
          .join(" + ");
        find("blend-fields", HTMLElement).replaceChildren(
          make("tr", {}, ...headings),
          ...stateRows([blend.a, blend.latent, blend.plain, blend.b]),
        );
        find("blend-behaviour", HTMLElement).replaceChildren(
          ...behaviourBars("Behaviour of the latent blend", blend.behaviour),
        );
        find("blend-result", HTMLElement).hidden = false;
        this.#shown = { blend, ends };
        this.#animate();
      },
    );
  }

  #draw() {
    if (!this.#visible || !this.#shown) return;
    const time = stillness.matches ? 0 : (performance.now() / 1000) * STEPS_PER_SECOND;
    for (const kind of /** @type {const} */ (["latent", "plain"])) {
      drawPreview(
        find(`blend-${kind}`, HTMLCanvasElement),
        this.#shown.ends,
        this.#shown.blend[kind],
        time,
      );
    }
    if (!stillness.matches) this.#animate();
  }
}
