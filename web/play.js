// The play view. The server steps and renders the game; this sends it the buttons and keeps time.

import { api } from "./api.js";
import { loadImage, playableOptions } from "./catalogue.js";
import { find, sharpContext } from "./dom.js";
import { PlayKeys } from "./play_keys.js";
import { PlayRules } from "./play_rules.js";
import { Status } from "./status.js";

/** @typedef {{frame: import("./api.js").Frame, picture: HTMLImageElement}} Scene */

/** @param {import("./api.js").Frame} frame @returns {Promise<Scene>} */
const sceneOf = async (frame) => ({ frame, picture: await loadImage(frame.screen) });

export class PlayView {
  #status = new Status("play-status");
  #games = find("play-game", HTMLSelectElement);
  #toggle = find("play-toggle", HTMLButtonElement);
  #screen = find("play-screen", HTMLCanvasElement);
  #keys = new PlayKeys(this.#screen, () => this.#run(true));
  #rules = new PlayRules(() => this.#draw());
  #seed = 0;
  #running = false;
  #stepping = false;
  /** @type {Scene | undefined} */
  #scene;

  /** @param {import("./catalogue.js").Catalogue} catalogue */
  constructor(catalogue) {
    this.#games.append(...playableOptions(catalogue));
    this.#games.onchange = () => this.#start(false);
    this.#toggle.onclick = this.#screen.onclick = () => this.#run(!this.#running);
    find("play-restart", HTMLButtonElement).onclick = () => this.#start(true);
    this.#screen.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.repeat) return;
      if (["KeyP", "Enter"].includes(event.code)) this.#run(!this.#running);
      if (event.code === "KeyR") this.#start(true);
    });
    document.addEventListener("visibilitychange", () => this.#run(false));
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(this.#screen);
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (!visible) this.#run(false);
    else if (!this.#games.length) {
      this.#status.empty(
        "Nothing to play",
        "This folder has no game file. Make one with ludovec learn.",
      );
    } else if (!this.#scene) this.#start(true);
  }

  /**
   * Makes this the game that the view opens with.
   * @param {number} game
   * @param {string} [label]
   */
  choose(game, label) {
    const value = String(game);
    if (![...this.#games.options].some((option) => option.value === value))
      this.#games.add(new Option(label, value));
    this.#games.value = value;
    this.#scene = undefined;
  }

  /** @param {boolean} focus */
  #start(focus) {
    const id = Number(this.#games.value);
    this.#scene = undefined;
    this.#run(false);
    const ask = () => Promise.all([api.game(id), api.start(id, this.#seed++).then(sceneOf)]);
    this.#status.load("Starting the game…", ask, ([game, scene]) => {
      find("play-download", HTMLAnchorElement).href = api.downloadAddress(id);
      this.#screen.style.setProperty(
        "--aspect",
        String(scene.picture.width / scene.picture.height),
      );
      this.#keys.bind(game.controls);
      this.#rules.show(game);
      this.#show(scene);
      if (focus) this.#screen.focus();
    });
  }

  /** @param {boolean} running */
  #run(running) {
    this.#running = running && this.#scene !== undefined;
    this.#toggle.textContent = this.#running
      ? "Pause"
      : this.#scene?.frame.step
        ? "Resume"
        : "Start";
    if (this.#running) this.#screen.focus();
    if (this.#running && !this.#stepping) this.#keepStepping();
    this.#draw();
  }

  async #keepStepping() {
    this.#stepping = true;
    try {
      for (let due = performance.now(); this.#running && this.#scene; ) {
        const before = this.#scene;
        const after = await sceneOf(await api.step(before.frame.session, this.#keys.take()));
        if (this.#scene === before) this.#show(after);
        // A late step does not make the next ones hurry.
        due = Math.max(
          due + 1000 / Number(find("play-speed", HTMLSelectElement).value),
          performance.now(),
        );
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      }
    } catch (error) {
      this.#run(false);
      this.#status.failed(error, () => this.#start(true));
    }
    this.#stepping = false;
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.#scene = scene;
    this.#draw();
    this.#rules.light(scene.frame);
    find("play-step", HTMLElement).textContent = `Step ${scene.frame.step}`;
  }

  #draw() {
    if (!this.#scene) return;
    const { frame, picture } = this.#scene;
    const context = sharpContext(this.#screen, picture.width / picture.height);
    const { width, height } = this.#screen;
    context.drawImage(picture, 0, 0, width, height);

    const marked = frame.fired
      .filter(({ rule }) => rule === this.#rules.pointedAt)
      .map(({ entity }) => entity);
    context.strokeStyle = "#fff";
    context.lineWidth = 2 * devicePixelRatio;
    for (const { box } of frame.entities.filter(({ id }) => marked.includes(id))) {
      const [x, y, w, h] = box.map((value) => (value * width) / picture.width);
      context.strokeRect(x - 3, y - 3, w + 6, h + 6);
    }
    if (!this.#running)
      drawBanner(context, frame.step ? "Paused: press P" : "Press a key below, or click");
  }
}

/** @param {CanvasRenderingContext2D} context @param {string} text */
function drawBanner(context, text) {
  const { width, height } = context.canvas;
  const band = 36 * devicePixelRatio;
  context.fillStyle = "#000c";
  context.fillRect(0, height - band, width, band);
  context.fillStyle = "#fff";
  context.font = `600 ${14 * devicePixelRatio}px ${getComputedStyle(context.canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, width / 2, height - band / 2);
}
