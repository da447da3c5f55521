"""The entity table, and the way to and from the latent space."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import EntityTable, Evaluation, Game, Model, NamedVectors, Tracks
from .frames import entities_from_numpy, entities_from_pandas, is_dataframe
from .mechanics import AnyPath, learn
from .progress import Progress, watching

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = Union[AnyPath, EntityTable, Game, Tracks, NDArray[Any], "pd.DataFrame"]
Preset: TypeAlias = Literal["default", "paper", "paper-numeric"]


class Note(UserWarning):
    """Something to know about a result, such as classes that are new to the model."""


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)


def _read(paths: Sequence[AnyPath], progress: Progress) -> EntityTable:
    with watching(progress) as watcher:
        table, notes = _native.load_sources(paths, True, watcher)
    warn(notes)
    return table


def as_table(source: Source, progress: Progress = None) -> EntityTable:
    """A source's rows; those of a table stay as they are given."""
    if isinstance(source, EntityTable):
        return source
    if isinstance(source, str | os.PathLike):
        return _read([source], progress)
    if isinstance(source, Tracks):
        source = learn(source, progress=progress)
    if isinstance(source, Game):
        return _native.entities_of(source)
    if is_dataframe(source):
        return entities_from_pandas(source)
    return entities_from_numpy(np.asarray(source))


def entities(*sources: Source, downscale: int = 1, progress: Progress = None) -> EntityTable:
    """The distinct entity states of games, clips, rule dumps and tables.

    An array holds rows of the paper's eight fields. `downscale` divides all pixel values.
    """
    paths = [source for source in sources if isinstance(source, str | os.PathLike)]
    if len(paths) == len(sources):
        table = _read(paths, progress)
    else:
        tables = [as_table(source, progress) for source in sources]
        table = tables[0] if len(tables) == 1 else _native.concatenate(tables)
    return _native.distinct_rows(table if downscale == 1 else _native.downscaled(table, downscale))


def _training_rows(sources: Sequence[Source], progress: Progress) -> EntityTable:
    if len(sources) == 1 and isinstance(sources[0], EntityTable):
        return sources[0]
    return entities(*sources, progress=progress)


def train(
    *sources: Source,
    preset: Preset = "default",
    seed: int = 0,
    epochs: int = 0,
    downscale: int = 1,
    progress: Progress = None,
) -> Model:
    """Trains an embedding. With `epochs` at 0, training stops by itself.

    The model divides pixel values by `downscale` on their way in, and multiplies them back.
    """
    table = _training_rows(sources, progress)
    with watching(progress) as watcher:
        return _native.train(table, preset, seed, epochs, downscale, watcher)


def evaluate(
    *sources: Source,
    seed: int = 0,
    runs: int = 1,
    methods: Sequence[str] = (),
    progress: Progress = None,
) -> Evaluation:
    """The paper's Table 1 on a held-out tenth, over `runs` seeds; all methods by default."""
    table = _training_rows(sources, progress)
    with watching(progress) as watcher:
        return _native.evaluate(table, seed, runs, methods, watcher)


def embed(model: Model, source: Source) -> NDArray[np.float32]:
    """25 numbers for each row. A class that the model has not seen is placed by its mechanics."""
    return _native.embed(model, as_table(source))


def embed_classes(model: Model, *sources: Source) -> NamedVectors:
    """The mean vector of each class."""
    return _native.embed_classes(model, entities(*sources))


def embedding_notes(model: Model, source: Source) -> list[str]:
    """What a source holds that is new to the model, and what `embed` does about it."""
    return _native.embedding_notes(model, as_table(source))


def decode(model: Model, vectors: ArrayLike) -> EntityTable:
    """One entity for each vector of 25 numbers."""
    return _native.decode(model, np.atleast_2d(np.ascontiguousarray(vectors, np.float32)))


def sample(
    model: Model, count: int = 10, *, game: str = "", like: str = "", seed: int = 0
) -> EntityTable:
    """New entities from the model's prior: of any game, of one `game`, or `like` a `game:class`."""
    return _native.sample(model, count, seed, game, like)
