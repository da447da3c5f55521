"""Gameplay with known entities, for the benchmarks.

ALE plays each game at random, and OCAtari (Delfosse et al., MIT licence) reads the entities' boxes
from the console's RAM. Those boxes are noisy: some are a frame early, hidden or a pixel off.
Clips are made on first use and kept in build/bench-data. Needs ale-py, ocatari and ffmpeg.
"""

from __future__ import annotations

import csv
import itertools
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CACHE = Path(__file__).resolve().parent.parent / "build" / "bench-data"

# The games that the methods were developed on, and those kept apart to see how they carry over.
DEVELOPMENT_GAMES = (
    "Asteroids", "Berzerk", "Boxing", "Breakout", "Centipede", "ChopperCommand", "DemonAttack",
    "Freeway", "Jamesbond", "Kangaroo", "MontezumaRevenge", "MsPacman", "Pong", "Seaquest",
    "SpaceInvaders",
)  # fmt: skip
OTHER_GAMES = (
    "Alien", "Amidar", "Asterix", "Atlantis", "BankHeist", "Bowling", "FishingDerby",
    "Frostbite", "Gopher", "Phoenix", "Qbert", "Tennis",
)  # fmt: skip

SPLITS = {"train": (3000, 1), "test": (1000, 2)}  # Steps and seed.
FRAMESKIP = 3  # Odd, so that sprites drawn on alternate frames are seen.
LONGEST_HOLD = 8  # Steps for which the random player keeps one action.
LONGEST_STEP = 32  # Pixels. A slot whose box jumps further has been given to another entity.
TRACK_COLUMNS = ("frame", "id", "class", "x", "y", "w", "h", "hud")


@dataclass(frozen=True)
class Clip:
    """The files of one clip. ludovec finds the inputs beside the footage and the tracks."""

    game: str
    footage: Path  # Lossless.
    inputs: Path
    tracks: Path  # The boxes from RAM, as a tracks table.


@dataclass(frozen=True)
class Step:
    """One frame of play, and the action held from it to the next."""

    screen: Any
    objects: list[Any]
    episode: int
    action: str


def play(game: str, split: str) -> Iterator[Step]:
    from ocatari.core import OCAtari  # Slow to import, and not needed once clips are cached.

    steps, seed = SPLITS[split]
    env = OCAtari(
        f"ALE/{game}-v5",
        mode="ram",
        hud=True,
        obs_mode="ori",
        create_buffer_stacks=[],
        frameskip=FRAMESKIP,
        repeat_action_probability=0.0,
    )
    names = env.get_action_meanings()
    dice = random.Random(seed)
    actions = itertools.chain.from_iterable(
        [dice.randrange(len(names))] * dice.randint(1, LONGEST_HOLD) for _ in itertools.count()
    )
    screen, _ = env.reset(seed=seed)
    episode = 0
    for action in itertools.islice(actions, steps):
        yield Step(screen, env.objects, episode, names[action])
        screen, _, *ended, _ = env.step(action)
        if any(ended):
            screen, _ = env.reset()
            episode += 1
    env.close()


class Lives:
    """Numbers entities: OCAtari keeps each in a slot, and reuses the slots."""

    def __init__(self) -> None:
        self.ids = itertools.count()
        self.previous: dict[tuple[int, int, str], tuple[int, int, int]] = {}

    def rows(self, frame: int, step: Step) -> list[tuple[object, ...]]:
        """The rows of one frame of a tracks table."""
        rows: list[tuple[object, ...]] = []
        current = {}
        for slot, entity in enumerate(step.objects):
            if not entity or entity.w <= 0 or entity.h <= 0:
                continue
            x, y, w, h = map(int, entity.xywh)
            key = (step.episode, slot, entity.category)
            life, last_x, last_y = self.previous.get(key, (-1, x, y))
            if life < 0 or max(abs(x - last_x), abs(y - last_y)) > LONGEST_STEP:
                life = next(self.ids)
            current[key] = (life, x, y)
            rows.append((frame, life, entity.category, x, y, w, h, int(entity.hud)))
        self.previous = current
        return rows


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(itertools.chain([header], rows))


def ffmpeg(*arguments: object, feed: bytes = b"") -> bytes:
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def clip_in(folder: Path, game: str, split: str) -> Clip:
    return Clip(game, *(folder / f"{split}.{ending}" for ending in ("mkv", "inputs.csv", "csv")))


def record(clip: Clip, split: str) -> None:
    screens, inputs, rows, lives = [], [], [], Lives()
    for frame, step in enumerate(play(clip.game, split)):
        screens.append(step.screen)
        inputs.append((frame, step.episode, step.action))
        rows += lives.rows(frame, step)
    height, width, _ = screens[0].shape
    raw = f"-f rawvideo -pix_fmt rgb24 -video_size {width}x{height} -framerate {60 // FRAMESKIP}"
    lossless = "-c:v libx264rgb -qp 0 -preset veryfast"
    ffmpeg(*raw.split(), "-i", "-", *lossless.split(), clip.footage, feed=b"".join(screens))
    write_table(clip.inputs, ("frame", "episode", "action"), inputs)
    write_table(clip.tracks, TRACK_COLUMNS, rows)


def reference_clip(game: str, split: str = "test") -> Clip:
    """`game` is ALE's name for it, such as "SpaceInvaders"; `split` is "train" or "test"."""
    folder = CACHE / game
    clip = clip_in(folder, game, split)
    if not clip.tracks.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = clip_in(Path(scratch), game, split)
            record(draft, split)
            for path in (draft.footage, draft.inputs, draft.tracks):
                path.replace(folder / path.name)
    return clip


def lossy_footage(clip: Clip) -> Path:
    """The footage as Gymnasium's RecordVideo would store it: H.264 4:2:0, without inputs."""
    path = clip.footage.with_name(f"{clip.footage.stem}-lossy.mp4")
    if not path.exists():
        draft = path.with_suffix(".part")
        encoding = "-c:v libx264 -pix_fmt yuv420p -crf 23 -f mp4"
        ffmpeg("-i", clip.footage, *encoding.split(), draft)
        draft.replace(path)
    return path


if __name__ == "__main__":
    for name in sys.argv[1:] or DEVELOPMENT_GAMES + OTHER_GAMES:
        print(reference_clip(name).footage)
