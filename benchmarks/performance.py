"""Times every feature through the command line, C++ and Python, at usual and ten times usual size.

The command line goes from file to file, in a process of its own. C++ and Python work on values in
memory, but for `track`, which reads the footage. The games are ones that nothing was tuned on.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from program import ROOT, ludovec

import ludovec as lv

GAME, DONOR = "WizardOfWor", "Zaxxon"
USUAL_STEPS, USUAL_ROWS = 3000, 5000
SECONDS_TO_SPEND, FEWEST_RUNS, MOST_RUNS = 0.5, 2, 2000

COMMANDS = {
    "track": "track clip.mkv -o out.csv",
    "learn": "learn clip.csv -o out.json",
    "predict": "predict clip.json clip.csv",
    "entities": "entities clip.json -o out.csv",
    "train": "train entities.csv -o out.safetensors",
    "eval": "eval entities.csv",
    "embed": "embed model.safetensors entities.csv -o out.npy",
    "embed one row": "embed model.safetensors row.csv -o out.npy",
    "decode": "decode model.safetensors z.npy -o out.csv",
    "sample": "sample model.safetensors -n {rows} -o out.csv",
    "similar": "similar model.safetensors entities.csv:1 --among entities.csv",
    "blend": "blend model.safetensors entities.csv:1 entities.csv:2",
    "vary": "vary model.safetensors entities.csv:1",
    "map": "map model.safetensors entities.csv -o out.csv",
    "remix": "remix clip.json --with donor.json --model model.safetensors -n 3 -o out.json",
}


def prepare(scale: int) -> Path:
    """The footage is recorded once; all else is made afresh by the program that is being timed."""
    folder = ROOT / "build" / "bench-data" / f"performance-{scale}"
    folder.mkdir(parents=True, exist_ok=True)
    games = []
    for name, game in (("clip", GAME), ("donor", DONOR)):
        footage = folder / f"{name}.mkv"
        if not footage.exists():
            lv.record(f"ALE/{game}-v5", footage, steps=scale * USUAL_STEPS)
        tracks = lv.track(footage)
        games.append(lv.learn(tracks))
        lv.save(tracks, folder / f"{name}.csv")
        lv.save(games[-1], folder / f"{name}.json")
    table = lv.entities(*games)
    rows = min(scale * USUAL_ROWS, len(table))
    table = table.select([i * len(table) // rows for i in range(rows)])
    lv.save(table, folder / "entities.csv")
    lv.save(table.select([0]), folder / "row.csv")
    lv.save(lv.train(table), folder / "model.safetensors")
    ludovec("embed", folder / "model.safetensors", folder / "entities.csv", "-o", folder / "z.npy")
    return folder


def python_calls(folder: Path) -> dict[str, Callable[[], object]]:
    names = ("clip.csv", "clip.json", "donor.json", "entities.csv", "row.csv", "model.safetensors")
    tracks, game, donor, table, row, model = (lv.load(folder / name) for name in names)
    vectors = lv.embed(model, table)
    return {
        "track": lambda: lv.track(folder / "clip.mkv"),
        "learn": lambda: lv.learn(tracks),
        "predict": lambda: lv.predict(game, tracks),
        "entities": lambda: lv.entities(game),
        "train": lambda: lv.train(table),
        "eval": lambda: lv.evaluate(table),
        "embed": lambda: lv.embed(model, table),
        "embed one row": lambda: lv.embed(model, row),
        "decode": lambda: lv.decode(model, vectors),
        "sample": lambda: lv.sample(model, len(table)),
        "similar": lambda: lv.similar(model, lv.entity(model, table, 0), among=table),
        "blend": lambda: lv.blend(model, lv.entity(model, table, 0), lv.entity(model, table, 1)),
        "vary": lambda: lv.vary(model, lv.entity(model, table, 0)),
        "map": lambda: lv.map(model, table),
        "remix": lambda: lv.propose_remixes(game, donor, model=model),
    }


def quickest(work: Callable[[], object]) -> float:
    times: list[float] = []
    spent = 0.0
    while len(times) < FEWEST_RUNS or (spent < SECONDS_TO_SPEND and len(times) < MOST_RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        spent += times[-1]
    return min(times)


def time_command(words: list[str], folder: Path) -> tuple[float, int]:
    """Seconds, and peak memory in MB. GNU time forks it, so our own memory is not counted."""
    command = ["time", "-f", "%M", "-o", "peak", ROOT / "build/release/ludovec", *words]
    seconds = quickest(lambda: subprocess.run(command, cwd=folder, capture_output=True, check=True))
    return seconds, int((folder / "peak").read_text()) // 1024


def shown(seconds: float) -> str:
    unit, factor = (
        ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    )
    return f"{seconds * factor:.3g} {unit}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", default=list(COMMANDS), help="only these")
    features = parser.parse_args().features
    os.environ["LUDOVEC_FFMPEG"] = "ffmpeg"  # The same decoder for all three.
    for scale in (1, 10):
        folder = prepare(scale)
        calls, rows = python_calls(folder), len(lv.load(folder / "entities.csv"))
        print(f"\n{scale * USUAL_STEPS:,} steps of {GAME}; a table of {rows:,} rows\n")
        print("| Feature | Command | Its memory | C++ | Python | Python / C++ |")
        print("| --- | ---: | ---: | ---: | ---: | ---: |")
        for feature in features:
            command, peak = time_command(COMMANDS[feature].format(rows=rows).split(), folder)
            driver = [ROOT / "build/release/bench_performance", folder, feature]
            native, python = float(subprocess.check_output(driver)), quickest(calls[feature])
            cells = (feature, shown(command), f"{peak} MB", shown(native), shown(python))
            print("|", " | ".join(cells), f"| {python / native:.2f} |", flush=True)


if __name__ == "__main__":
    main()
