"""Do mechanics carry over between games? Two studies on the games of reference_data.py.

Transfer: each class is predicted, on a clip that nothing was learned from, with the motion and
vanishing rules of its nearest class in another game. Proposals: the share of the remixes that
`ludovec remix` thinks of which pass their playtest, counted before any is filtered out.

    ./run bench transfer [--source pixels|ram] [--games Pong Boxing ...]
"""

from __future__ import annotations

import argparse
import collections
import csv
import io
import math
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from reference_data import DEVELOPMENT_GAMES, OTHER_GAMES, reference_clip

BUILD = Path(__file__).resolve().parent.parent / "build" / "release"
PAPER_DOWNSCALE = 4  # Brings every position within the paper's -100..99.
PROPOSALS_PER_GAME = 10
RESAMPLES = 2000

METHODS = {
    "embedding": "Nearest in the default embedding",
    "behaviour": "Nearest by behaviour columns",
    "paper": "Nearest in the paper's embedding",
    "fields": "Nearest by raw fields",
    "random": "A random class",
    "none": "No rules",
    "own_mechanics": "Its own mechanics",
    "own": "Its own rules, details included",
}

Row = dict[str, str]
Scores = dict[tuple[str, str], float]  # By game and class.


def moves(row: Row) -> bool:
    return int(row["steps"]) >= 50 and float(row["moving"]) >= 0.02


def steered(row: Row) -> bool:
    return moves(row) and row["player"] == "1"


def vanishes(row: Row) -> bool:
    return int(row["vanishings"]) >= 5


# A heading, the driver's column, and the classes for which it means something.
MEASURES: tuple[tuple[str, str, Callable[[Row], bool]], ...] = (
    ("Exact position", "exact", moves),
    ("Direction", "direction", moves),
    ("Direction, players", "direction", steered),
    ("Vanish F1", "vanish_f1", vanishes),
)


def run(program: str, *arguments: object) -> str:
    command = [str(BUILD / program), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def learn(game: str, source: str, folder: Path) -> tuple[Path, Path]:
    """The game file, and the tracks of another clip under its class names."""
    train, test = reference_clip(game, "train"), reference_clip(game, "test")
    learned = folder / f"{game}.json"
    clip = train.tracks if source == "ram" else train.footage
    run("ludovec", "learn", clip, "--game", game, "-o", learned)
    if source == "ram":
        return learned, test.tracks
    tracks = folder / f"{game}.csv"
    run("ludovec", "track", test.footage, "--like", learned, "-o", tracks)
    tracks.with_suffix(".inputs.csv").write_bytes(test.inputs.read_bytes())
    return learned, tracks


def class_scores(rows: Iterable[Row], method: str, column: str) -> Scores:
    """Random choices are drawn several times; a class gets their mean."""
    draws = collections.defaultdict(list)
    for row in rows:
        if row["method"] == method:
            draws[row["game"], row["class"]].append(float(row[column]))
    return {name: statistics.fmean(values) for name, values in draws.items()}


def lead(ours: Scores, theirs: Scores) -> str:
    """The mean difference, with a 95% interval from resampling whole games."""
    by_game = collections.defaultdict(list)
    for name, score in ours.items():
        by_game[name[0]].append(score - theirs[name])
    games, dice = list(by_game.values()), random.Random(0)

    def mean(sample: list[list[float]]) -> float:
        return statistics.fmean(value for game in sample for value in game)

    means = [mean(dice.choices(games, k=len(games))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(means, n=40)
    return f"{mean(games):+.2f} ({low:+.2f} to {high:+.2f})"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(cells) + " |")
    print()


def print_transfer(rows: list[Row]) -> None:
    columns = {}
    for heading, column, counts in MEASURES:
        if chosen := list(filter(counts, rows)):
            scores = {method: class_scores(chosen, method, column) for method in METHODS}
            columns[f"{heading} ({len(scores['own'])} classes)"] = scores
    means = [
        [
            label,
            *(f"{statistics.fmean(scores[method].values()):.2f}" for scores in columns.values()),
        ]
        for method, label in METHODS.items()
    ]
    print_table(["Rules taken from", *columns], means)
    leads = [
        [label, *(lead(scores["embedding"], scores[method]) for scores in columns.values())]
        for method, label in METHODS.items()
        if method not in ("embedding", "own_mechanics", "own")
    ]
    print_table(["The default embedding's lead over", *columns], leads)


def print_proposals(rows: list[Row]) -> None:
    def share(chosen: list[Row], column: str = "passed") -> str:
        count = sum(row[column] == "1" for row in chosen)
        return f"{count} of {len(chosen)} ({count / len(chosen) if chosen else math.nan:.0%})"

    sound = [row for row in rows if row["host_passed"] == "1"]
    groups = {
        "All": rows,
        "Swaps": [row for row in rows if row["blend"] == "0"],
        "Blends": [row for row in rows if row["blend"] == "1"],
        f"In the {len({row['game'] for row in sound})} games that pass unchanged": sound,
    }
    table = [[name, share(chosen), share(chosen, "meets")] for name, chosen in groups.items()]
    print_table(["Proposals", "Pass", "The new class meets another"], table)
    failures = collections.Counter((row["game"], row["fault"]) for row in rows if row["fault"])
    for (game, fault), count in failures.items():
        print(f"{game}: {fault} ({count})")


def read_rows(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--source", choices=("pixels", "ram"), default="pixels")
    parser.add_argument("--games", nargs="+", default=DEVELOPMENT_GAMES + OTHER_GAMES)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pairs = [learn(game, options.source, folder) for game in options.games]
        games = [game for game, _ in pairs]
        model, paper = folder / "default.safetensors", folder / "paper.safetensors"
        run("ludovec", "train", *games, "-o", model)
        as_in_paper = ("--preset", "paper", "--downscale", PAPER_DOWNSCALE)
        run("ludovec", "train", *games, *as_in_paper, "-o", paper)
        files = (path for pair in pairs for path in pair)
        print_transfer(read_rows(run("bench_transfer", model, paper, *files)))
        print_proposals(read_rows(run("bench_proposals", model, PROPOSALS_PER_GAME, *games)))


if __name__ == "__main__":
    main()
