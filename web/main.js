// Starts the explorer, and shows the view that the address names.

import { BlendView } from "./blend.js";
import { loadCatalogue } from "./catalogue.js";
import { countOf, find } from "./dom.js";
import { MapView } from "./map.js";
import { PlayView } from "./play.js";
import { RemixView } from "./remix.js";
import { Status } from "./status.js";

function setUpTheme() {
  const toggle = find("theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => (document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  const apply = () => {
    document.documentElement.dataset.theme =
      localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    toggle.textContent = other() === "dark" ? "Dark" : "Light";
    toggle.ariaLabel = `Switch to the ${other()} theme`;
  };
  toggle.onclick = () => {
    localStorage.setItem("theme", other());
    apply();
  };
  system.onchange = apply;
  apply();
}

/** @param {import("./catalogue.js").Catalogue} catalogue */
function start(catalogue) {
  const { title, games, classes } = catalogue;
  document.title = `${title} · ludovec`;
  find("folder", HTMLElement).textContent =
    `${title} · ${countOf(games.length, "game")} · ${countOf(classes.length, "class", "classes")}`;

  /** @param {number} game @param {string} [label] */
  const playGame = (game, label) => {
    play.choose(game, label);
    location.hash = "play";
  };
  const play = new PlayView(catalogue);
  const blend = new BlendView(catalogue);
  const remix = new RemixView(catalogue, playGame);
  const map = new MapView(catalogue, {
    play: playGame,
    blendFrom: (pick) => blend.setEnd("a", pick),
    blendTo: (pick) => {
      blend.setEnd("b", pick);
      location.hash = "blend";
    },
  });

  /** @type {Record<string, {setVisible(visible: boolean): void}>} */
  const views = { map, blend, play, remix };
  const route = () => {
    const current = Object.keys(views).find((name) => location.hash === `#${name}`) ?? "map";
    for (const [name, view] of Object.entries(views)) {
      const link = document.querySelector(`nav a[href="#${name}"]`);
      if (link) link.ariaCurrent = name === current ? "page" : null;
      find(name, HTMLElement).hidden = name !== current;
      view.setVisible(name === current);
    }
  };
  addEventListener("hashchange", route);
  route();
}

setUpTheme();
new Status("app-status").load("Opening the results…", loadCatalogue, start);
