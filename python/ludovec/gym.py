"""A learned game as a Gymnasium environment. Needs the extra `ludovec[record]`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._native import Engine, Game, InputError
from .mechanics import AnyPath, as_game

Entities: TypeAlias = NDArray[np.int32]
"""One row for each entity: its id, its index in `Game.classes`, then x, y, w and h."""

ROWS_FOR_AN_UNBOUNDED_CLASS = 64


class GameEnv(gymnasium.Env[NDArray[Any], np.int64]):
    """Runs a learned or remixed game. Footage shows no goal, so the user supplies one.

    `reward(before, after)` and `terminated(after)` are given the entities around each step. An
    observation is the screen, or rows of (class, x, y, w, h) padded with -1 to `max_entities`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012

    def __init__(
        self,
        game: Game | AnyPath,
        reward: Callable[[Entities, Entities], float] | None = None,
        terminated: Callable[[Entities], bool] | None = None,
        *,
        observation: Literal["entities", "pixels"] = "entities",
        max_entities: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if observation not in ("entities", "pixels") or render_mode not in (None, "rgb_array"):
            raise InputError(
                "observation is 'entities' or 'pixels', and render_mode 'rgb_array' or None"
            )
        self.game = as_game(game)
        self.render_mode = render_mode
        self._reward = reward
        self._terminated = terminated
        self._pixels = observation == "pixels"
        self._engine = Engine(self.game)
        self._actions = self.game.actions or ["NOOP"]
        self._rows = max_entities or sum(
            most or ROWS_FOR_AN_UNBOUNDED_CLASS for most in self.game.most_at_once
        )
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        if self._pixels:
            self.observation_space = gymnasium.spaces.Box(0, 255, self._screen().shape, np.uint8)
        else:
            limits = np.iinfo(np.int16)
            self.observation_space = gymnasium.spaces.Box(
                limits.min, limits.max, (self._rows, 5), np.int32
            )

    def get_action_meanings(self) -> list[str]:
        return list(self._actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        super().reset(seed=seed)
        self._engine.reset(int(self.np_random.integers(2**63)))
        return self._observe(self._entities()), {}

    def step(
        self, action: int | np.int64
    ) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self._actions):
            raise InputError(f"action {action} is not one of the game's {len(self._actions)}")
        before = self._entities()
        self._engine.step(self._actions[action])
        after = self._entities()
        reward = float(self._reward(before, after)) if self._reward else 0.0
        over = bool(self._terminated and self._terminated(after))
        return self._observe(after), reward, over, False, {"fired": self._engine.fired()}

    def render(self) -> Any:
        return self._screen() if self.render_mode else None

    def _screen(self) -> NDArray[np.uint8]:
        return np.ascontiguousarray(self._engine.render()[..., :3])

    def _entities(self) -> Entities:
        return self._engine.entities()[:, 1:7]

    def _observe(self, entities: Entities) -> NDArray[Any]:
        if self._pixels:
            return self._screen()
        if len(entities) > self._rows:
            raise InputError(f"{len(entities)} entities do not fit max_entities={self._rows}")
        rows = np.full((self._rows, 5), -1, np.int32)
        rows[: len(entities)] = entities[:, 1:]
        return rows


gymnasium.register("ludovec/Game-v0", entry_point=f"{__name__}:GameEnv")
