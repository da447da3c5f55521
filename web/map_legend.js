// The search box and the legend beside the map. Together they say which classes show, in which
// colour.

import { find, make } from "./dom.js";
import { classButton } from "./widgets.js";

/** @typedef {import("./catalogue.js").EntityClass} EntityClass */

// Okabe and Ito's colours for colour-blind readers, with grey for their black. Past eight groups
// they repeat, and the sprites tell the groups apart.
const PALETTE = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#f0e442",
  "#999999",
];
const MOST_CLASSES_LISTED = 200;

/** @param {number} group */
const colourOf = (group) => PALETTE[group % PALETTE.length];

/** @param {string} colour */
function swatch(colour) {
  const element = make("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

/** @param {string} text */
const searchable = (text) => text.toLowerCase().replaceAll(/[_:]/g, " ");

export class MapLegend {
  #search = find("map-search", HTMLInputElement);
  #list = find("map-legend", HTMLElement);
  #byClass = false;
  /**
   * @type {import("./catalogue.js").Game | undefined} The one game that shows, if one was chosen.
   */
  #only;
  #catalogue;
  #onStyle;
  #onPick;

  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {(styling: import("./map_painter.js").Styling) => void} onStyle
   * @param {(cls: number) => void} onPick
   */
  constructor(catalogue, onStyle, onPick) {
    this.#catalogue = catalogue;
    this.#onStyle = onStyle;
    this.#onPick = onPick;
    this.#search.oninput = () => {
      this.#only = undefined;
      this.update();
    };
    this.#search.onkeydown = (event) => {
      if (event.key === "Enter" && this.#search.value) this.#list.querySelector("button")?.click();
    };
    find("map-colour", HTMLElement).onchange = ({ target }) => {
      this.#byClass = target instanceof HTMLInputElement && target.value === "class";
      this.update();
    };
    this.update();
  }

  update() {
    const { classes, games } = this.#catalogue;
    const words = searchable(this.#search.value).split(" ").filter(Boolean);
    const colours = classes.map((cls) => colourOf(this.#byClass ? cls.index : cls.game.index));
    const shown = classes.map(
      ({ name, game }) =>
        (this.#only ?? game) === game &&
        words.every((word) => searchable(`${game.name} ${name}`).includes(word)),
    );
    const rows = () =>
      this.#classRows(
        classes.filter((cls) => shown[cls.index]),
        colours,
      );
    if (words.length || (this.#byClass && !this.#only)) this.#list.replaceChildren(...rows());
    else
      this.#list.replaceChildren(
        ...games.flatMap((game) => [this.#gameRow(game), ...(game === this.#only ? rows() : [])]),
      );
    this.#onStyle({ colours, shown });
  }

  /** @param {import("./catalogue.js").Game} game */
  #gameRow(game) {
    const onclick = () => {
      this.#only = this.#only === game ? undefined : game;
      this.update();
      document.getElementById(`legend-${game.index}`)?.focus();
    };
    const count = this.#catalogue.classes.filter((cls) => cls.game === game).length;
    return make(
      "li",
      {},
      make(
        "button",
        {
          type: "button",
          id: `legend-${game.index}`,
          ariaPressed: String(game === this.#only),
          onclick,
        },
        this.#byClass ? "" : swatch(colourOf(game.index)),
        make("span", { className: "label" }, make("span", {}, game.name)),
        make("small", { title: "Classes" }, String(count)),
      ),
    );
  }

  /** @param {EntityClass[]} classes @param {string[]} colours */
  #classRows(classes, colours) {
    const rows = classes.slice(0, MOST_CLASSES_LISTED).map((cls) =>
      make(
        "li",
        {},
        classButton(cls, swatch(colours[cls.index]), () => this.#onPick(cls.index)),
      ),
    );
    const rest = classes.length - rows.length;
    if (rest > 0)
      rows.push(make("li", { className: "muted" }, `${rest} more; search to find them.`));
    return rows.length
      ? rows
      : [make("li", { className: "muted" }, "No class or game has that name.")];
  }
}
