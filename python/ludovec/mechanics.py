"""From footage to tracks, and from tracks to rules."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Game, InputError, Inputs, PredictionScore, Tracks
from .frames import inputs_from_pandas, is_dataframe, tracks_from_pandas
from .progress import Progress, watching

if TYPE_CHECKING:
    import pandas as pd

AnyPath: TypeAlias = str | os.PathLike[str]
Clip: TypeAlias = Union[AnyPath, Tracks, NDArray[np.uint8], "pd.DataFrame"]
AnyInputs: TypeAlias = Union[AnyPath, Inputs, Sequence[str], "pd.DataFrame"]


class Prediction(NamedTuple):
    """The predicted rows of every frame, and how right they were."""

    tracks: Tracks
    score: PredictionScore


def as_game(game: Game | AnyPath) -> Game:
    return game if isinstance(game, Game) else _native.load_game(game)


def _as_inputs(inputs: AnyInputs | None, clip: Clip) -> Inputs:
    if inputs is None:
        return (
            _native.inputs_beside(clip) if isinstance(clip, str | os.PathLike) else Inputs([], [])
        )
    if isinstance(inputs, Inputs):
        return inputs
    if isinstance(inputs, str | os.PathLike):
        return _native.read_inputs(inputs)
    if is_dataframe(inputs):
        return inputs_from_pandas(inputs)
    actions: list[Any] = list(inputs)
    if not all(isinstance(action, str) for action in actions):
        raise InputError(
            "inputs: name each action, as in 'NOOP' or 'UPFIRE'; an index is not enough"
        )
    return Inputs(actions, [0] * len(actions))


def _as_frames(clip: Any) -> NDArray[np.uint8]:
    frames = np.ascontiguousarray(clip)
    if frames.ndim != 4 or frames.shape[3] != 3 or frames.dtype != np.uint8:
        raise InputError(
            f"frames are uint8 (count, height, width, 3), not {frames.dtype} {frames.shape}"
        )
    return frames


def track(
    clip: Clip,
    inputs: AnyInputs | None = None,
    *,
    like: Game | AnyPath | None = None,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    frames: tuple[int, int | None] = (0, None),
    progress: Progress = None,
) -> Tracks:
    """Finds and links the entities of a clip.

    `clip` is a file, an array of RGB frames (read in place if it is contiguous), or a table of
    tracks or detections. `inputs` names the action held at each frame; for a file, the default is
    the inputs file beside it. `like` keeps a learned game's class names. `crop` is (x, y, w, h),
    `size` is the game's own (w, h), and `frames` is (first, end).
    """
    options = _native.TrackOptions(crop, size, *frames, as_game(like).classes if like else [])
    return _load(clip, inputs, options, progress)


def _load(
    clip: Clip, inputs: AnyInputs | None, options: _native.TrackOptions, progress: Progress
) -> Tracks:
    if isinstance(clip, Tracks) and inputs is None and options.leaves_as_is(clip):
        return clip
    held = _as_inputs(inputs, clip)
    with watching(progress) as watcher:
        if isinstance(clip, str | os.PathLike):
            return _native.load_clip(Path(clip), held, options, watcher)
        if is_dataframe(clip):
            clip = tracks_from_pandas(clip)
        if isinstance(clip, Tracks):
            return _native.complete_table(clip, held, options, watcher)
        return _native.track(_as_frames(clip), held, options, watcher)


def detections(frames: Iterable[Iterable[Any]]) -> Tracks:
    """Unlinked tracks from each frame's objects, such as OCAtari's `env.objects`.

    An object has `category`, `xywh` and maybe `hud`; a false one is absent. OCAtari changes its
    objects in place, so pass a generator that yields them after each step, not a stored list.
    """
    classes: dict[str, int] = {}
    rows = [
        (frame, -1, classes.setdefault(it.category, len(classes)), *it.xywh, getattr(it, "hud", 0))
        for frame, objects in enumerate(frames)
        for it in objects
        if it
    ]
    return _native.build_tracks(
        np.array(rows).round().astype(np.int32).reshape(-1, 8), [], list(classes)
    )


def learn(
    *clips: Clip,
    inputs: AnyInputs | None = None,
    name: str = "",
    hud: bool = False,
    progress: Progress = None,
) -> Game:
    """Learns one game's rules from one or more clips of it. `hud` also learns scores and lives."""
    if inputs is not None and len(clips) > 1:
        raise InputError("one set of inputs cannot serve several clips; give each to track()")
    tracked: list[Tracks] = []
    for clip in clips:
        # Later footage takes the class names of the earlier.
        known = {cls.name: cls for earlier in reversed(tracked) for cls in earlier.classes}
        options = _native.TrackOptions(None, None, 0, None, list(known.values()))
        tracked.append(_load(clip, inputs, options, progress))
    with watching(progress) as watcher:
        return _native.learn(tracked, name, hud, watcher)


def predict(
    game: Game | AnyPath,
    clip: Clip,
    inputs: AnyInputs | None = None,
    *,
    rules_only: bool = False,
    progress: Progress = None,
) -> Prediction:
    """Predicts each frame of a clip from the frames before it.

    What the clip has shown so far may outvote a rule, unless `rules_only` is set.
    """
    game = as_game(game)
    truth = track(clip, inputs, like=game, progress=progress)
    with watching(progress) as watcher:
        predicted = _native.predict(game, truth, rules_only, watcher)
    return Prediction(predicted, _native.score_prediction(truth, predicted))


def rollout(
    game: Game | AnyPath, clip: Clip, steps: int = 200, *, first_frame: int = 0, seed: int = 0
) -> Tracks:
    """Runs the game on its own from one frame of a clip, under the clip's buttons."""
    game = as_game(game)
    return _native.rollout(game, track(clip, like=game), steps, first_frame, seed)
