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

from pathlib import Path

import numpy as np
import pandas as pd

SCENERY_FRAMES = 100
HUD_MARGIN = 2
LONGEST_LINK = 8
FEWEST_BOXES = 50
BOX = ["x", "y", "w", "h"]


def read_tracks(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, keep_default_na=False)
    return table.assign(
        hud=table.get("hud", 0), cx=table.x + table.w / 2, cy=table.y + table.h / 2
    ).rename(columns={"class": "kind"})


def same_frame(truth: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """Every pair of rows in one frame. Columns of `found` end in _found."""
    left, right = (table.reset_index(names="row") for table in (truth, found))
    return left.merge(right, on="frame", suffixes=("", "_found"))


def matches(truth: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    pairs = same_frame(truth, found)
    distance = np.hypot(pairs.cx - pairs.cx_found, pairs.cy - pairs.cy_found)
    pairs["gap"] = distance / np.hypot(pairs.w, pairs.h)
    pairs = pairs[pairs.gap < 0.5].sort_values("gap", kind="stable")
    chosen, true_rows, found_rows = [], set(), set()
    for pair, true_row, found_row in zip(pairs.index, pairs.row, pairs.row_found, strict=True):
        if true_row not in true_rows and found_row not in found_rows:
            chosen.append(pair)
            true_rows.add(true_row)
            found_rows.add(found_row)
    return pairs.loc[chosen]


def count_false(found: pd.DataFrame, pairs: pd.DataFrame, hud: pd.DataFrame) -> int:
    near = same_frame(hud, found)
    on_hud = ((near.cx - near.cx_found).abs() <= near.w / 2 + HUD_MARGIN) & (
        (near.cy - near.cy_found).abs() <= near.h / 2 + HUD_MARGIN
    )
    standing = found.groupby(BOX).frame.transform("size") >= SCENERY_FRAMES
    excused = found.index.isin(pairs.row_found) | found.index.isin(near.row_found[on_hud])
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
