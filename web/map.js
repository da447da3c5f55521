// The map view: waits for the layout, and ties the legend, the canvas and the entity panel
// together.

import { api } from "./api.js";
import { countOf, find } from "./dom.js";
import { EntityPanel } from "./entity.js";
import { MapCanvas } from "./map_canvas.js";
import { MapLegend } from "./map_legend.js";
import { Status } from "./status.js";

const POLL_MILLISECONDS = 200;

export class MapView {
  #status = new Status("map-status");
  #started = false;
  #catalogue;
  #legend;
  #panel;
  /** @type {MapCanvas | undefined} */
  #canvas;
  #classOfPoint = new Int32Array();

  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {import("./entity.js").Actions} actions
   */
  constructor(catalogue, actions) {
    /** @param {number} cls */
    const pickClass = (cls) => this.#select({ cls });
    this.#catalogue = catalogue;
    this.#panel = new EntityPanel(catalogue, actions, pickClass);
    this.#legend = new MapLegend(catalogue, (styling) => this.#canvas?.style(styling), pickClass);
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (!visible || this.#started) return;
    this.#started = true;
    this.#status.load(
      "Laying out the map…",
      () => this.#awaitLayout(),
      (map) => this.#show(map),
    );
  }

  async #awaitLayout() {
    for (;;) {
      const map = await api.map();
      if (map.ready) return map;
      this.#status.loading("Laying out the map…", map.done);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  /** @param {import("./api.js").MapPoints} map */
  #show(map) {
    const points = {
      x: Float32Array.from(map.x),
      y: Float32Array.from(map.y),
      cls: Int32Array.from(map.cls),
    };
    const count = points.x.length;
    const sample = count < map.states ? `${count.toLocaleString("en")} of ` : "";
    const what = map.states
      ? sample + countOf(map.states, "entity state")
      : countOf(count, "class", "classes");
    find("map-caption", HTMLElement).textContent = `${what}, laid out by t-SNE`;
    this.#classOfPoint = points.cls;
    this.#canvas = new MapCanvas(this.#catalogue.classes, points, (point) =>
      this.#select({ cls: points.cls[point], point: map.states ? point : undefined }),
    );
    this.#legend.update();
  }

  /** @param {import("./api.js").Pick} pick */
  #select(pick) {
    const point = pick.point ?? this.#classOfPoint.indexOf(pick.cls);
    this.#canvas?.select(point < 0 ? undefined : point);
    this.#panel.show(pick);
  }
}
