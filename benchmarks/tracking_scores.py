"""How well a tracks table agrees with the boxes that OCAtari reads from RAM.

HUD rows are left out on both sides. A found box matches a true one if their centres are nearer
than half the true box's diagonal; the nearest pairs are made first, and no box is in two.

- f1: over all boxes. The reference omits scenery, so an unmatched box is no fault if it stands
  for 100 frames or lies on the reference's HUD.
- recall: the share of a class's boxes that are matched, averaged over the classes.
- links: of matched entities that move by up to 8 pixels, the share that keep their id.
- purity: the share of a class's matches whose found class is mostly that class, averaged.

The averages leave out classes of under 50 boxes.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

SCENERY_FRAMES = 100
HUD_MARGIN = 2
LONGEST_LINK = 8
FEWEST_BOXES = 50
BOX = ["x", "y", "w", "h"]

Near = Callable[[pd.DataFrame], pd.Series]


def read_tracks(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, keep_default_na=False)
    return table.assign(
        hud=table.get("hud", 0), cx=table.x + table.w / 2, cy=table.y + table.h / 2
    ).rename(columns={"class": "kind"})


def pairs_where(truth: pd.DataFrame, found: pd.DataFrame, near: Near) -> pd.DataFrame:
    """The pairs of rows in one frame that are `near`. Columns of `found` end in _found."""
    left, right = (table.reset_index(names="row") for table in (truth, found))
    # Crowded clips have millions of pairs, so these are sifted on a few columns.
    places = left[["frame", "row", "cx", "cy", "w", "h"]].merge(
        right[["frame", "row", "cx", "cy"]], on="frame", suffixes=("", "_found")
    )
    kept = places.loc[near(places), ["row", "row_found"]]
    return kept.merge(left, on="row").merge(right.add_suffix("_found"), on="row_found")


def gap(pairs: pd.DataFrame) -> pd.Series:
    """Between centres, in diagonals of the true box."""
    distance = np.hypot(pairs.cx - pairs.cx_found, pairs.cy - pairs.cy_found)
    return distance / np.hypot(pairs.w, pairs.h)


def on_box(pairs: pd.DataFrame) -> pd.Series:
    across = (pairs.cx - pairs.cx_found).abs() <= pairs.w / 2 + HUD_MARGIN
    return across & ((pairs.cy - pairs.cy_found).abs() <= pairs.h / 2 + HUD_MARGIN)


def matches(truth: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    pairs = pairs_where(truth, found, lambda places: gap(places) < 0.5)
    pairs = pairs.assign(gap=gap).sort_values("gap", kind="stable")
    chosen, true_rows, found_rows = [], set(), set()
    for pair, true_row, found_row in zip(pairs.index, pairs.row, pairs.row_found, strict=True):
        if true_row not in true_rows and found_row not in found_rows:
            chosen.append(pair)
            true_rows.add(true_row)
            found_rows.add(found_row)
    return pairs.loc[chosen]


def count_false(found: pd.DataFrame, pairs: pd.DataFrame, hud: pd.DataFrame) -> int:
    on_hud = pairs_where(hud, found, on_box)
    standing = found.groupby(BOX).frame.transform("size") >= SCENERY_FRAMES
    excused = found.index.isin(pairs.row_found) | found.index.isin(on_hud.row_found)
    return int((~excused & ~standing).sum())


def links_kept(pairs: pd.DataFrame) -> float:
    steps = pairs.merge(pairs.assign(frame=pairs.frame - 1), on=["frame", "id"], suffixes=("", "2"))
    moved = ((steps.x - steps.x2).abs() + (steps.y - steps.y2).abs()).between(1, LONGEST_LINK)
    return float((steps.id_found == steps.id_found2)[moved].mean()) if moved.any() else 0.0


def score(found_path: Path, reference_path: Path) -> dict[str, float]:
    found, reference = read_tracks(found_path).query("hud == 0"), read_tracks(reference_path)
    truth = reference.query("hud == 0")
    pairs = matches(truth, found)
    false = count_false(found, pairs, reference.query("hud == 1"))

    boxes = truth.kind.value_counts().loc[lambda count: count >= FEWEST_BOXES]
    matched = pairs.kind.value_counts().reindex(boxes.index, fill_value=0)
    mostly = pairs.groupby("kind_found").kind.transform(lambda kinds: kinds.mode().iloc[0])
    pure = pairs.kind[pairs.kind == mostly].value_counts().reindex(boxes.index, fill_value=0)
    return {
        "f1": 2 * len(pairs) / (len(pairs) + false + len(truth)),
        "recall": float((matched / boxes).mean()),
        "links": links_kept(pairs),
        "purity": float((pure / matched.clip(lower=1)).mean()),
    }
