"""Tracking beside OCAtari's hand-written detectors: ./run bench tracking [PART...] [--games ...]

accuracy  scores on lossless and on lossy footage (tracking_scores.py defines them)
speed     frames a second, on frames in memory
memory    peak memory and time of `ludovec track` on an hour of footage
"""

from __future__ import annotations

import argparse
import contextlib
import os
import subprocess
import tempfile
import time
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import reference_data as data
from tracking_scores import score

RELEASE = Path(__file__).resolve().parent.parent / "build" / "release"
HOUR = 216_000  # Frames, at 60 a second.
CROWDED_GAME = "SpaceInvaders"  # Memory grows with the entities.


def run_ocatari_vision(clip: data.Clip, table: Path) -> float | None:
    """Writes its tracks and returns its frames a second, or None where its detector fails."""
    from ocatari.ram.extract_ram_info import init_objects
    from ocatari.vision.extract_vision_info import detect_objects_vision

    episodes = pd.read_csv(clip.inputs).episode
    pixels = bytearray(data.ffmpeg("-i", clip.footage, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"))
    screens = np.frombuffer(pixels, np.uint8).reshape(len(episodes), -1, 160, 3)
    rows, lives, seconds = [], data.Lives(), 0.0
    try:
        for frame, (screen, episode) in enumerate(zip(screens, episodes, strict=True)):
            if frame == 0 or episode != episodes[frame - 1]:
                objects = init_objects(clip.game, hud=False, vision=True)
            start = time.perf_counter()
            with contextlib.suppress(ValueError):  # More entities in this frame than it has slots.
                detect_objects_vision(objects, screen, clip.game, hud=False)
            seconds += time.perf_counter() - start
            rows += lives.rows(frame, data.Step(screen, objects, episode, ""))
    except Exception as error:
        print(f"OCAtari's vision mode fails on {clip.game}: {error!r}")
        return None
    data.write_table(table, data.TRACK_COLUMNS, rows)
    return len(screens) / seconds


def track_command(footage: Path, table: Path) -> list[str | Path]:
    return [RELEASE / "ludovec", "track", footage, "-o", table]


def accuracy(games: Sequence[str], scratch: Path) -> None:
    table = scratch / "found.csv"
    scores: dict[str, dict[str, dict[str, float]]] = {"lossless": {}, "lossy": {}, "ocatari": {}}
    for game in games:
        clip = data.reference_clip(game)
        for method, footage in (("lossless", clip.footage), ("lossy", data.lossy_footage(clip))):
            subprocess.run(track_command(footage, table), check=True, stdout=subprocess.DEVNULL)
            scores[method][game] = score(table, clip.tracks)
        if run_ocatari_vision(clip, table):
            scores["ocatari"][game] = score(table, clip.tracks)
    results = pd.concat({method: pd.DataFrame(found).T for method, found in scores.items()}, axis=1)
    developed = results.index.isin(data.DEVELOPMENT_GAMES)
    means = {
        "mean, development games": results[developed].mean(),
        "mean, other games": results[~developed].mean(),
        "mean, where OCAtari runs": results.dropna().mean(),
    }
    print(pd.concat([results, pd.DataFrame(means).T]).to_string(float_format="%.3f", na_rep="-"))


def speed(games: Sequence[str], scratch: Path) -> None:
    rates = {}
    for game in games:
        clip = data.reference_clip(game)
        command = [RELEASE / "bench_tracking", clip.footage, data.lossy_footage(clip)]
        lossless, lossy = map(float, subprocess.check_output(command).split())
        theirs = run_ocatari_vision(clip, scratch / "found.csv")
        rates[game] = {"lossless": lossless, "lossy": lossy, "ocatari": theirs}
    results = pd.DataFrame(rates, dtype=float).T
    results["ratio"] = results.lossless / results.ocatari
    results.loc["median"] = results.median()
    print(f"Frames a second; ludovec on {len(os.sched_getaffinity(0))} cores, OCAtari on one")
    print(results.to_string(float_format="%.1f", na_rep="-"))


def memory(_games: Sequence[str], scratch: Path) -> None:
    hour = scratch / "hour.mkv"
    repeats = HOUR // data.SPLITS["test"][0] - 1
    footage = data.reference_clip(CROWDED_GAME).footage
    data.ffmpeg("-stream_loop", repeats, "-i", footage, "-c", "copy", hour)
    start = time.perf_counter()
    child = subprocess.Popen(track_command(hour, scratch / "hour.csv"), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit("ludovec track failed")
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    print(f"{HOUR} frames of {CROWDED_GAME}, from a file: {seconds:.1f} s, {megabytes:.0f} MB")


def main() -> None:
    # Memory comes first: a child's peak is never reported as less than its parent's.
    parts = {part.__name__: part for part in (memory, speed, accuracy)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    parser.add_argument("--games", nargs="+", default=data.DEVELOPMENT_GAMES + data.OTHER_GAMES)
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error(f"a PART is one of {', '.join(parts)}")
    warnings.filterwarnings("ignore", module="ocatari")
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts:
            parts[part](arguments.games, Path(scratch))


if __name__ == "__main__":
    main()
