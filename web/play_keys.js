// The game's buttons, held by key or by pointer.

import { find, make } from "./dom.js";

/** @type {Record<string, {code: string, cap: string} | undefined>} */
const USUAL_KEYS = {
  LEFT: { code: "ArrowLeft", cap: "←" },
  RIGHT: { code: "ArrowRight", cap: "→" },
  UP: { code: "ArrowUp", cap: "↑" },
  DOWN: { code: "ArrowDown", cap: "↓" },
  FIRE: { code: "Space", cap: "Space" },
};
const SPARE_KEYS = "ZXCVBNMASDFGHJKL";

export class PlayKeys {
  /** @type {Map<string, string>} From a key's code to a button. */
  #buttonOfKey = new Map();
  /** @type {Map<string, HTMLElement>} */
  #caps = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} Pressed since the last step, so that a quick tap is not lost. */
  #tapped = new Set();
  #onPress;

  /** @param {HTMLElement} screen @param {() => void} onPress */
  constructor(screen, onPress) {
    this.#onPress = onPress;
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const button = this.#buttonOfKey.get(event.code);
      const down = event.type === "keydown";
      if (!button || (down && (event.ctrlKey || event.metaKey || event.altKey))) return;
      event.preventDefault();
      if (!event.repeat) this.#hold(button, down);
    };
    screen.addEventListener("keydown", onKey);
    screen.addEventListener("keyup", onKey);
    screen.addEventListener("blur", () =>
      this.#held.forEach((button) => this.#hold(button, false)),
    );
  }

  /** @param {import("./api.js").GameDetails["controls"]} controls */
  bind(controls) {
    const buttons = Object.keys(controls);
    for (const collection of [this.#buttonOfKey, this.#caps, this.#held, this.#tapped])
      collection.clear();
    const spare = [...SPARE_KEYS].map((cap) => ({ code: `Key${cap}`, cap }));
    // The usual buttons come first, to be sure of their own keys.
    for (const button of new Set([
      ...Object.keys(USUAL_KEYS).filter((name) => name in controls),
      ...buttons,
    ])) {
      const direction = controls[button];
      const arrow = direction in controls ? undefined : USUAL_KEYS[direction];
      const keys = [USUAL_KEYS[button] ?? spare.shift(), arrow].flatMap((key) =>
        key && !this.#buttonOfKey.has(key.code) ? [key] : [],
      );
      for (const { code } of keys) this.#buttonOfKey.set(code, button);
      const release = () => this.#hold(button, false);
      this.#caps.set(
        button,
        make(
          "button",
          {
            type: "button",
            tabIndex: -1,
            onmousedown: (event) => event.preventDefault(), // The screen keeps the focus.
            onpointerdown: () => this.#hold(button, true),
            onpointerup: release,
            onpointerleave: release,
          },
          ...keys.map(({ cap }) => make("kbd", {}, cap)),
          button.toLowerCase(),
        ),
      );
    }
    const none = make("small", {}, "This game was learned without inputs, so it plays itself.");
    find("play-keys", HTMLElement).replaceChildren(
      ...(buttons.length ? this.#caps.values() : [none]),
    );
  }

  /** The buttons for one step. */
  take() {
    const buttons = [...new Set([...this.#held, ...this.#tapped])];
    this.#tapped.clear();
    return buttons;
  }

  /** @param {string} button @param {boolean} down */
  #hold(button, down) {
    this.#caps.get(button)?.classList.toggle("held", down);
    if (!down) return void this.#held.delete(button);
    this.#held.add(button);
    this.#tapped.add(button);
    this.#onPress();
  }
}
