"""The library's tables to and from pandas. pandas is imported only once a DataFrame is at hand."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import EntityTable, Evaluation, InputError, Inputs, Tracks

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

STATE_COLUMNS = ["size_x", "size_y", "velocity_x", "velocity_y", "position_x", "position_y"]
ENTITY_COLUMNS = ["entity", *STATE_COLUMNS, "game"]
TRACK_COLUMNS = ["frame", "id", "class", "x", "y", "w", "h"]


def is_dataframe(value: object) -> TypeGuard[pd.DataFrame]:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def _read_as_file(table: pd.DataFrame, read: Callable[[Path], T]) -> T:
    """The library's reader knows every spelling of a column, and explains every fault."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        table.to_csv(path, index=any(table.index.names))
        try:
            return read(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), "the DataFrame, as CSV")) from None


def _is_plain(table: pd.DataFrame, labels: list[str], numbers: list[str]) -> bool:
    """Whether these columns can be taken as they are, which is far quicker than reading text."""
    if table.empty or not table.columns.is_unique or not {*labels, *numbers} <= {*table.columns}:
        return False
    if any(table[name].hasnans for name in labels + numbers):
        return False
    return all(table[name].dtype.kind in "iuO" for name in labels) and all(
        table[name].dtype.kind in "iub" and table[name].abs().max() <= np.iinfo(np.int32).max
        for name in numbers
    )


def _numbered(
    table: pd.DataFrame, columns: list[str], labels: list[str]
) -> tuple[NDArray[np.int32], list[list[str]]]:
    """The columns as integers, where those of `labels` index the lists that come with them."""
    rows = np.zeros((len(table), 8), np.int32)
    names = []
    for place, column in enumerate(columns):
        if column in labels:
            rows[:, place], distinct = table[column].factorize()
            names.append([str(label) for label in distinct])
        else:
            rows[:, place] = table[column]
    return rows, names


def entities_from_pandas(table: pd.DataFrame) -> EntityTable:
    labels = ["entity", "game"]
    behaviour = [name for name in _native.behaviour_names() if name in table.columns]
    known = len(table.columns) == len(ENTITY_COLUMNS) + len(behaviour)
    if not known or not _is_plain(table, labels, STATE_COLUMNS):
        return _read_as_file(table, _native.read_entities)
    rows, (entities, games) = _numbered(table, ENTITY_COLUMNS, labels)
    return _native.make_table(
        entities, games, rows, behaviour, table[behaviour].to_numpy(np.float32).ravel()
    )


def entities_from_numpy(rows: NDArray[Any]) -> EntityTable:
    """Rows of the paper's eight fields, with numbers for labels."""
    rows = np.atleast_2d(rows)
    with np.errstate(invalid="ignore"):
        numbered = rows.astype(np.int32) if rows.dtype.kind in "iuf" else None
    if numbered is None or rows.shape[1:] != (8,) or not np.array_equal(numbered, rows):
        raise InputError(
            f"an entity array holds rows of 8 whole numbers, not {rows.dtype} {rows.shape}"
        )
    return _native.numbered_table(numbered)


def tracks_from_pandas(table: pd.DataFrame) -> Tracks:
    columns = [*TRACK_COLUMNS, "hud"] if "hud" in table.columns else TRACK_COLUMNS
    labels = ["id", "class"]
    numbers = [column for column in columns if column not in labels]
    if len(table.columns) != len(columns) or not _is_plain(table, labels, numbers):
        return _read_as_file(table, _native.read_tracks)
    rows, (ids, classes) = _numbered(table, columns, labels)
    return _native.build_tracks(rows, ids, classes)


def inputs_from_pandas(table: pd.DataFrame) -> Inputs:
    return _read_as_file(table, _native.read_inputs)


def entities_to_pandas(table: EntityTable) -> pd.DataFrame:
    import pandas as pd

    result = pd.DataFrame(table.rows, columns=ENTITY_COLUMNS)
    result["entity"] = np.array(table.entities, object)[result["entity"]]
    result["game"] = np.array(table.games, object)[result["game"]]
    names = table.behaviour_names
    return result.join(pd.DataFrame(table.behaviour.reshape(len(table), len(names)), columns=names))


def tracks_to_pandas(tracks: Tracks) -> pd.DataFrame:
    import pandas as pd

    rows, classes = tracks.rows, tracks.classes
    frame, ids, cls = rows[:, :3].T
    result = pd.DataFrame(rows[:, : len(TRACK_COLUMNS)], columns=TRACK_COLUMNS)
    if tracks.id_labels:
        result["id"] = np.array([*tracks.id_labels, None], object)[ids]
    elif (ids < 0).any():
        result["id"] = result["id"].astype("Int32").mask(ids < 0)
    result["class"] = np.array([c.name for c in classes], object)[cls]
    result["hud"] = np.array([c.hud for c in classes], np.int32)[cls]
    if camera := [(point.x, point.y) for point in tracks.camera]:
        result[["camera_x", "camera_y"]] = np.take(camera, frame, axis=0, mode="clip")
    if tracks.cuts:
        result["scene"] = np.searchsorted(tracks.cuts, frame, side="right")
    return result


def evaluation_to_pandas(evaluation: Evaluation) -> pd.DataFrame:
    import pandas as pd

    scores = {m.name: (m.mean.jaccard, m.mean.euclidean, m.mean.exact) for m in evaluation.methods}
    return pd.DataFrame.from_dict(scores, orient="index", columns=["jaccard", "euclidean", "exact"])
