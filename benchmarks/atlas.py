"""Does the atlas place the classes of games that it has never seen by their roles?

The labelled games of roles.py are left out, and a model is trained on the atlas's other games. The
left-out games are then embedded, and each class looks for its nearest in another of them.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

import pandas as pd
from program import ROOT, ludovec
from reference_data import DEVELOPMENT_GAMES, OTHER_GAMES
from roles import learn, outcomes

LEFT_OUT = DEVELOPMENT_GAMES + OTHER_GAMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--atlas", type=Path, default=ROOT / "build" / "bench-data" / "atlas")
    atlas = parser.parse_args().atlas
    if not (atlas / "jobs").exists():
        os.environ["LUDOVEC_PYTHON"] = sys.executable
        ludovec("atlas", "-o", atlas)
    left_out = {game.lower() for game in LEFT_OUT}
    files = sorted(atlas.glob("jobs/*/game.json"))
    training = [file for file in files if file.parent.name.replace("_", "") not in left_out]

    with tempfile.TemporaryDirectory() as scratch:
        model, vectors = Path(scratch, "model.safetensors"), Path(scratch, "z.csv")
        ludovec("train", *training, "-o", model)
        print(f"Trained on {len(training)} games; {len(LEFT_OUT)} left out\n")
        print("| Classes from | Labelled classes | Role accuracy |\n| --- | ---: | ---: |")
        for source in ("ram", "pixels"):
            folder, labels = Path(scratch, source), {}
            folder.mkdir()
            for game in LEFT_OUT:
                labels |= learn(game, source, folder)
            ludovec("embed", model, *sorted(folder.glob("*.json")), "--per-class", "-o", vectors)
            result = outcomes(pd.read_csv(vectors, index_col=["game", "entity"]), pd.Series(labels))
            print(
                f"| {source} | {len(labels)} | {result.groupby('role').right.mean().mean():.2f} |"
            )


if __name__ == "__main__":
    main()
