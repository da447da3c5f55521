// The folder's games and classes, with their sprites decoded.

import { api } from "./api.js";
import { make } from "./dom.js";

/** @typedef {import("./api.js").GameInfo & {index: number}} Game */
/**
 * @typedef {{index: number, name: string, game: Game, moves: boolean, sprite: HTMLImageElement}}
 *   EntityClass
 */
/** @typedef {{title: string, games: Game[], classes: EntityClass[]}} Catalogue */

/** @param {string} url */
export function loadImage(url) {
  const image = new Image();
  /** @type {Promise<HTMLImageElement>} */
  const loaded = new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("A picture from the server could not be read."));
  });
  image.src = url;
  return loaded;
}

/** @returns {Promise<Catalogue>} */
export async function loadCatalogue() {
  const overview = await api.overview();
  const games = overview.games.map((game, index) => ({ ...game, index }));
  const classes = overview.classes.map(async ({ name, game, moves, sprite }, index) => ({
    index,
    name,
    game: games[game],
    moves,
    sprite: await loadImage(sprite),
  }));
  return { title: overview.title, games, classes: await Promise.all(classes) };
}

/**
 * One group of options for each game; an option's value is the class's index.
 * @param {EntityClass[]} classes
 */
export function classOptions(classes) {
  /** @type {Map<Game, HTMLOptGroupElement>} */
  const groups = new Map();
  for (const { index, name, game } of classes) {
    if (!groups.has(game)) groups.set(game, make("optgroup", { label: game.name }));
    groups.get(game)?.append(new Option(name, String(index)));
  }
  return [...groups.values()];
}

/** @param {Catalogue} catalogue */
export const playableOptions = (catalogue) =>
  catalogue.games
    .filter((game) => game.playable)
    .map((game) => new Option(game.name, String(game.index)));
