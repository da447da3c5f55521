// The calls to the server, and the shape of each answer. src/explore/api.cpp is the other side.

/**
 * @typedef {{name: string, backdrop: string, width: number, height: number, playable: boolean}}
 *   GameInfo
 * @typedef {{name: string, game: number, sprite: string, moves: boolean}} ClassInfo
 * @typedef {{title: string, games: GameInfo[], classes: ClassInfo[]}} Overview
 * @typedef {{ready: false, done: number}} MapProgress
 * @typedef {{ready: true, states: number, x: number[], y: number[], cls: number[]}} MapPoints
 *   Coordinates lie in 0..1. `states` is 0 where the points are whole classes.
 * @typedef {{size: number[], velocity: number[], position: number[]}} State
 * @typedef {{number: number, cls: number, sentence: string, detail: boolean, support: number,
 *   confidence: number, borne_out?: number}} Rule A detail only sharpens predictions, and never
 *   fires in play.
 * @typedef {Record<string, number>} Behaviour
 * @typedef {{cls: number, point?: number}} Pick A class, or one of its points on the map.
 * @typedef {{state: State, behaviour: Behaviour, rules: Rule[] | null,
 *   neighbours: {cls: number, distance: number}[]}} EntityDetails
 * @typedef {{a: State, b: State, latent: State, plain: State, behaviour: Behaviour}} Blend
 * @typedef {{name: string, player: boolean, sprite: string}} GameClass
 * @typedef {{backdrop: string, controls: Record<string, string>, classes: GameClass[], rules:
 *   Rule[]}} GameDetails
 *   `controls` gives each button the way that it moves the player, or "".
 * @typedef {{id: number, cls: number, box: number[]}} Sighting
 * @typedef {{session: number, step: number, screen: string, entities: Sighting[],
 *   fired: {rule: number, entity: number}[]}} Frame
 * @typedef {{game: number, title: string, screen: string, changes: string[], faults: string[]}}
 *   Remix
 * @typedef {Record<string, string | number | undefined>} Query
 */

/** @param {string} name @param {Query} query */
function address(name, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `api/${name}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {"GET" | "POST"} method @param {string} name @param {Query} query */
async function call(method, name, query = {}) {
  const response = await fetch(address(name, query), { method }).catch(() => {
    throw new Error("The server does not answer. Is ludovec explore still running?");
  });
  const answer = await response.json().catch(() => {
    throw new Error(`The server's answer (${response.status}) could not be read.`);
  });
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export const api = {
  /** @returns {Promise<Overview>} */
  overview: () => call("GET", "overview"),
  /** @returns {Promise<MapProgress | MapPoints>} */
  map: () => call("GET", "map"),
  /** @param {Pick} pick @returns {Promise<EntityDetails>} */
  entity: (pick) => call("GET", "entity", { class: pick.cls, point: pick.point }),
  /** @param {Pick} a @param {Pick} b @param {number} weight @returns {Promise<Blend>} */
  blend: (a, b, weight) =>
    call("GET", "blend", {
      a_class: a.cls,
      a_point: a.point,
      b_class: b.cls,
      b_point: b.point,
      weight,
    }),
  /** @param {number} game @returns {Promise<GameDetails>} */
  game: (game) => call("GET", "game", { game }),
  /** @param {number} game */
  downloadAddress: (game) => address("download", { game }),
  /** @param {number} game @param {number} seed @returns {Promise<Frame>} */
  start: (game, seed) => call("POST", "start", { game, seed }),
  /** @param {number} session @param {string[]} buttons @returns {Promise<Frame>} */
  step: (session, buttons) => call("POST", "step", { session, buttons: buttons.join(",") }),
  /**
   * @param {{game: number, replace?: string, bring?: string, weight?: number}} recipe
   * @returns {Promise<Remix[]>}
   */
  remix: (recipe) => call("POST", "remix", recipe),
  /** @param {number} game @param {number} seed @returns {Promise<Remix[]>} */
  propose: (game, seed) => call("POST", "propose", { game, seed }),
};
