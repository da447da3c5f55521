"""Plays a Gymnasium environment, and writes lossless footage and its inputs.

`ludovec record` runs this file as a script, so it imports nothing else of the package.
"""

from __future__ import annotations

import csv
import itertools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from gymnasium import Env
    from numpy.typing import NDArray

Policy = Callable[[Any], Any]

# An odd skip shows sprites that the console draws on alternate frames.
ATARI_FRAMESKIP = 3
LONGEST_HOLD = 8
CONSOLE_FRAME_RATE = 60
# DOSBox's capture codec: lossless, and on pixel art smaller and quicker to decode than H.264.
ENCODER = ["-c:v", "zmbv", "-pix_fmt", "bgr0", "-me_range", "1", "-compression_level", "4"]


class RecordError(RuntimeError):
    """The environment cannot be recorded, or the clip cannot be written."""


class Step(NamedTuple):
    frame: NDArray[np.uint8]
    episode: int
    action: str


def record(
    env: str | Env[Any, Any],
    path: str | os.PathLike[str],
    *,
    steps: int = 3000,
    frameskip: int | None = None,
    seed: int = 0,
    policy: Policy | None = None,
) -> Path:
    """Plays `env`, writes footage to `path` (`.mkv`) and its inputs beside it, and returns `path`.

    `env` is an id such as "ALE/Pong-v5", or an environment made with `render_mode="rgb_array"`.
    `policy` maps an observation to an action; by default, random actions are each held a few steps.
    `frameskip` is the environment's frames for each stored one: 3 for an Atari id, otherwise 1.
    """
    clip = Path(path)
    if clip.suffix.lower() != ".mkv":
        raise RecordError(f"{clip}: footage is lossless Matroska; name it .mkv")
    if steps < 1 or (frameskip is not None and frameskip < 1):
        raise RecordError("steps and frameskip must be at least 1")
    with ExitStack() as stack:
        made_with: dict[str, Any] = {}
        if isinstance(env, str):
            env, made_with = _make(env, frameskip)
            stack.callback(env.close)
        repeats = 1 if made_with else frameskip or 1
        settings: dict[str, Any] = {
            "environment": env.spec.id if env.spec else type(env.unwrapped).__name__,
            "versions": _versions(),
            "seed": seed,
            "policy": "custom" if policy else "random",
            "frameskip": repeats,
        } | made_with
        # ALE's render_fps is that of its default frameskip, whatever the real one is.
        own_rate = None if made_with else env.metadata.get("render_fps")
        rate = (own_rate or CONSOLE_FRAME_RATE) / settings["frameskip"]
        played = _play(env, policy or _random_policy(env, seed), repeats, seed)
        _write_clip(clip, itertools.islice(played, steps), rate, settings)
    return clip


def _make(env_id: str, frameskip: int | None) -> tuple[Env[Any, Any], dict[str, Any]]:
    """The environment, and the settings that differ from its registered ones."""
    try:
        import gymnasium

        with suppress(ImportError):
            import ale_py

            ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    except ImportError as error:
        raise RecordError(
            "recording needs Gymnasium; in a virtual environment: pip install gymnasium ale-py"
        ) from error
    spec = gymnasium.registry.get(env_id)
    settings: dict[str, Any] = {}
    if env_id.startswith("ALE/") or (spec and "ale_py" in str(spec.entry_point)):
        # Sticky actions would make the stored inputs false.
        settings = {"frameskip": frameskip or ATARI_FRAMESKIP, "repeat_action_probability": 0.0}
    try:
        return gymnasium.make(env_id, render_mode="rgb_array", **settings), settings
    except (gymnasium.error.Error, ImportError, TypeError) as error:
        hint = " Atari games need: pip install ale-py" if "ale_py" not in sys.modules else ""
        raise RecordError(f"{env_id}: {' '.join(str(error).split())}{hint}") from error


def _versions() -> dict[str, str]:
    versions = {}
    for package in ("gymnasium", "ale-py"):
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions


def _random_policy(env: Env[Any, Any], seed: int) -> Policy:
    env.action_space.seed(seed)
    lengths = random.Random(seed)

    def held_actions() -> Iterator[Any]:
        while True:
            yield from itertools.repeat(env.action_space.sample(), lengths.randint(1, LONGEST_HOLD))

    actions = held_actions()
    return lambda _observation: next(actions)


def _action_name(env: Env[Any, Any], action: Any) -> str:
    """The environment's own name for an action, or else one made from the controls that it uses."""
    from gymnasium import spaces

    space = env.action_space
    if isinstance(space, spaces.Discrete):
        meanings = getattr(env.unwrapped, "get_action_meanings", None)
        return str(meanings()[int(action - space.start)]) if meanings else f"ACTION{int(action)}"
    values: Any = spaces.flatten(space, action)
    if isinstance(space, spaces.Box):
        sides = values > (space.low.clip(-1e9) + space.high.clip(max=1e9)).ravel() / 2
        return "+".join(f"AXIS{i}_{'HIGH' if high else 'LOW'}" for i, high in enumerate(sides))
    names = getattr(env.unwrapped, "buttons", None) or [None] * len(values)
    held = [name or f"BUTTON{i}" for i, name in enumerate(names) if values[i]]
    return "+".join(held) or "NOOP"


def _play(env: Env[Any, Any], policy: Policy, repeats: int, seed: int) -> Iterator[Step]:
    import numpy as np

    if env.render_mode != "rgb_array":
        raise RecordError('make the environment with render_mode="rgb_array"')
    for episode in itertools.count():
        observation, _ = env.reset(seed=None if episode else seed)
        over = False
        while not over:
            frame = np.asarray(env.render())
            if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8:
                raise RecordError(f"the environment renders {frame.dtype} {frame.shape}, not RGB")
            action = policy(observation)
            yield Step(frame, episode, _action_name(env, action))
            for _repeat in range(repeats):
                observation, _, terminated, truncated, _ = env.step(action)
                if over := terminated or truncated:
                    break


def _write_clip(clip: Path, steps: Iterator[Step], rate: float, settings: dict[str, Any]) -> None:
    """Both files are made aside, and take their places only once both are whole."""
    inputs = clip.with_suffix(".inputs.csv")
    try:
        with tempfile.TemporaryDirectory(prefix=".ludovec-", dir=clip.parent) as folder:
            aside = Path(folder).absolute()
            rows = _encode(aside / "clip", steps, rate, settings)
            with (aside / "inputs").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerows(rows)
            (aside / "inputs").replace(inputs)
            (aside / "clip").replace(clip)
    except OSError as error:
        raise RecordError(f"{clip}: cannot write it: {error.strerror or error}") from error


def _encode(
    path: Path, steps: Iterator[Step], rate: float, settings: dict[str, Any]
) -> list[tuple[object, ...]]:
    """Sends the frames to ffmpeg, and returns the rows of the inputs file."""
    first = next(steps)
    height, width, _ = first.frame.shape
    program = os.environ.get("LUDOVEC_FFMPEG", "ffmpeg")
    command = [
        *(program, "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"),
        *("-s", f"{width}x{height}", "-framerate", str(rate), "-i", "pipe:0", *ENCODER),
        *("-metadata", f"ludovec={json.dumps(settings)}"),
        *("-fflags", "+bitexact", "-f", "matroska", f"file:{path}"),
    ]
    try:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    except FileNotFoundError as error:
        raise RecordError(f"cannot run {program}; install it with: apt install ffmpeg") from error
    rows: list[tuple[object, ...]] = [("frame", "episode", "action")]
    assert ffmpeg.stdin is not None
    try:
        with suppress(BrokenPipeError):  # ffmpeg says why, below.
            for number, step in enumerate(itertools.chain([first], steps)):
                if step.frame.shape != first.frame.shape:
                    raise RecordError(f"the picture changes size at step {number}")
                ffmpeg.stdin.write(step.frame.tobytes())
                rows.append((number, step.episode, step.action))
    finally:
        _, complaint = ffmpeg.communicate()
    if ffmpeg.returncode or complaint:
        cause = " ".join(complaint.decode(errors="replace").split())
        raise OSError(f"ffmpeg failed: {cause or f'status {ffmpeg.returncode}'}")
    return rows


def _main(env_id: str, path: str, steps: str, frameskip: str, seed: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        record(env_id, path, steps=int(steps), frameskip=int(frameskip) or None, seed=int(seed))
    except RecordError as error:
        sys.exit(f"ludovec: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    print(f"Recorded {steps} steps of {env_id} in {path}")


if __name__ == "__main__":
    _main(*sys.argv[1:])
