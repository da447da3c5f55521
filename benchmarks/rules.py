"""The rule learner beside a random forest and constant velocity, on OCAtari's tracks.

./run bench rules [--games Pong Boxing] [--parts games forest scaling]
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
import pandas as pd
from reference_data import DEVELOPMENT_GAMES, OTHER_GAMES, Clip, reference_clip
from sklearn.ensemble import RandomForestClassifier

DRIVER = Path(__file__).resolve().parent.parent / "build/release/bench_rules"
BUTTONS = ("UP", "DOWN", "LEFT", "RIGHT", "FIRE")
LAGS = 4
# The classes that count are those that `ludovec predict` counts in its overall score.
SCORED_STEPS, SCORED_MOVING = 50, 0.02
FAR = 999


def drive(*arguments: object) -> dict[str, Any]:
    done = subprocess.run([DRIVER, *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


def transitions(clip: Clip, classes: list[str]) -> pd.DataFrame:
    """Each step that an entity lives through: its box, past moves, buttons and neighbours."""
    rows = pd.read_csv(clip.tracks).query("hud == 0").reset_index(drop=True)
    actions = pd.read_csv(clip.inputs).action
    lives = rows.groupby("id")
    table = rows[["class", "x", "y", "w", "h"]].assign(age=lives.cumcount())
    for axis in "xy":
        moves = lives[axis].diff().groupby(rows.id)
        table[f"next_{axis}"] = moves.shift(-1)
        for lag in range(LAGS):
            table[f"v{axis}{lag}"] = moves.shift(lag).fillna(0)
    for button in BUTTONS:
        for lag in range(2):
            held = actions.str.contains(button).shift(lag, fill_value=False)
            table[f"{button}{lag}"] = held.to_numpy()[rows.frame]
    offsets = np.full((len(rows), len(classes), 2), FAR)
    places, names = rows[["x", "y"]].to_numpy(), rows["class"].to_numpy()
    for members in rows.groupby("frame").indices.values():
        for index, name in enumerate(classes):
            if len(others := members[names[members] == name]):
                apart = places[others] - places[members, None]
                nearest = np.abs(apart).sum(axis=2).argmin(axis=1)
                offsets[members, index] = apart[np.arange(len(members)), nearest]
    neighbours = pd.DataFrame(offsets.reshape(len(rows), -1)).add_prefix("offset")
    return table.join(neighbours).dropna()


def forest(train: Clip, test: Clip) -> tuple[float, float]:
    """Seconds to fit scikit-learn's default forest to each class, on all cores, and its score."""
    classes = sorted(set(pd.read_csv(train.tracks).query("hud == 0")["class"]))
    known, unseen = transitions(train, classes), transitions(test, classes)
    targets = ["next_x", "next_y"]
    features = known.columns.drop(["class", *targets])
    models, start = {}, time.perf_counter()
    for name, rows in known.groupby("class"):
        model = RandomForestClassifier(n_jobs=-1, random_state=0)
        models[name] = model.fit(rows[features], rows[targets])
    seconds, scores = time.perf_counter() - start, []
    for name, rows in unseen.groupby("class"):
        truth = rows[targets].to_numpy()
        if len(rows) >= SCORED_STEPS and truth.any(axis=1).mean() >= SCORED_MOVING:
            guess = models[name].predict(rows[features]) if name in models else rows[["vx0", "vy0"]]
            scores.append((np.asarray(guess) == truth).all(axis=1).mean())
    return seconds, mean(scores)


def measure(game: str, with_forest: bool) -> dict[str, Any]:
    train, test = reference_clip(game, "train"), reference_clip(game, "test")
    result = drive("score", train.tracks, test.tracks)
    score = result["score"]
    row = {
        "exact": score["exact"],
        "exact, rules only": result["rules_only"],
        "exact cv": score["constant_velocity"],
        "vanish F1": score["vanish"]["f1"] if score["vanish"]["actual"] >= 5 else None,
        "frames": score["whole_frames"],
        "frames cv": score["whole_frames_constant_velocity"],
        "mechanics": result["rules"] - result["details"],
        "details": result["details"],
        "conditions": result["conditions"] / result["rules"],
        "learn s": result["seconds"],
        "steps/s": round(result["engine"]),
    }
    for steps, errors in result["open_loop"].items():
        row[f"error {steps}"], row[f"error {steps} cv"] = errors or (None, None)
    if with_forest:
        row["forest s"], row["forest exact"] = forest(train, test)
        row["speed-up"] = row["forest s"] / row["learn s"]
    return row


def repeated(clip: Clip, steps: int, folder: Path) -> Path:
    """The clip over and over, as further episodes, up to `steps` frames."""
    rows, inputs = pd.read_csv(clip.tracks), pd.read_csv(clip.inputs)
    path = folder / f"{steps}.csv"
    for table, counter, target in (
        (rows, "id", path),
        (inputs, "episode", path.with_suffix(".inputs.csv")),
    ):
        shift = pd.Series(0, table.columns.intersection(["frame", counter]))
        shift["frame"], shift[counter] = len(inputs), table[counter].max() + 1
        copies = (
            table.assign(**{name: table[name] + turn * by for name, by in shift.items()})
            for turn in range(-(-steps // len(inputs)))
        )
        pd.concat(copies).query(f"frame < {steps}").to_csv(target, index=False)
    return path


def scaling() -> None:
    clip = reference_clip("SpaceInvaders", "train")
    with tempfile.TemporaryDirectory() as folder:
        for steps in (3_000, 30_000, 100_000):
            path = repeated(clip, steps, Path(folder))
            runs = [drive("learn", path) for _ in range(3)]
            seconds = median(run["seconds"] for run in runs)
            print(f"Space Invaders, {steps} steps: {seconds:.2f} s, {runs[0]['megabytes']} MB")


def main() -> None:
    parts = ("games", "forest", "scaling")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=DEVELOPMENT_GAMES + OTHER_GAMES)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    if "games" in arguments.parts:
        rows = {game: measure(game, "forest" in arguments.parts) for game in arguments.games}
        table = pd.DataFrame.from_dict(rows, orient="index").astype(float)
        summary = {
            "mean, development": table.loc[table.index.isin(DEVELOPMENT_GAMES)].mean(),
            "mean, others": table.loc[table.index.isin(OTHER_GAMES)].mean(),
            "median": table.median(),
        }
        print(pd.concat([table, pd.DataFrame(summary).T]).round(3).to_string())
    if "scaling" in arguments.parts:
        scaling()


if __name__ == "__main__":
    main()
