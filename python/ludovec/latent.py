"""What can be done in the latent space: comparing, blending, mapping and remixing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from . import _native
from ._native import (
    Blend,
    ClassName,
    Entity,
    EntityMap,
    EntityTable,
    Game,
    GameDistance,
    Model,
    Neighbour,
    Remix,
    Resemblance,
)
from .embedding import Source, as_table, entities
from .mechanics import AnyPath, as_game
from .progress import Progress, watching

AnyEntity: TypeAlias = str | ClassName | Entity


def entity(model: Model, source: AnyEntity | Source, row: int | None = None) -> Entity:
    """A class of the model, named `game:class`; or, with `row`, one row of a source."""
    if isinstance(source, Entity):
        return source
    if isinstance(source, ClassName) or (row is None and isinstance(source, str)):
        return _native.class_entity(model, str(source))
    if row is None:
        raise TypeError("name a class as 'game:class', or give a table and a row")
    return _native.row_entity(model, as_table(source), row)


def similar(
    model: Model,
    query: AnyEntity,
    count: int = 5,
    *,
    among: Source | None = None,
    own_game: bool = False,
) -> list[Neighbour]:
    """The model's nearest classes in other games, or the nearest rows of `among`."""
    found = entity(model, query)
    if among is None:
        return _native.similar_classes(model, found, count, own_game)
    return _native.similar_entities(model, found, as_table(among), count, own_game)


def resemblance(
    model: Model, *sources: Source, count: int = 5, own_game: bool = False
) -> Resemblance:
    """Which of the model's classes and games those of a new clip or game resemble."""
    return _native.resemblance(model, entities(*sources), count, own_game)


def game_distances(model: Model, *sources: Source) -> list[GameDistance]:
    """Each pair of the sources' games, or of the model's own, as point clouds; nearest first."""
    if sources:
        return _native.game_distances(model, entities(*sources))
    return _native.game_distances(model)


def blend(model: Model, a: AnyEntity, b: AnyEntity, steps: int = 1) -> Blend:
    """Entities evenly spaced between two, beside the plain averages; one step is the midpoint."""
    return _native.blend(model, entity(model, a), entity(model, b), steps)


def analogy(model: Model, a: AnyEntity, b: AnyEntity, c: AnyEntity) -> Blend:
    """a - b + c: what is to `c` as `a` is to `b`."""
    return _native.analogy(model, entity(model, a), entity(model, b), entity(model, c))


def vary(
    model: Model, around: AnyEntity, count: int = 8, *, radius: float | None = None, seed: int = 0
) -> EntityTable:
    """Entities decoded from random points within `radius` of one."""
    return _native.vary(model, entity(model, around), count, radius, seed)


def map(
    model: Model, *sources: Source, perplexity: float = 30, seed: int = 0, progress: Progress = None
) -> EntityMap:
    """A t-SNE picture of the sources' rows; `layout.points` has the x and y of each."""
    table = (
        as_table(sources[0], progress)
        if len(sources) == 1
        else entities(*sources, progress=progress)
    )
    with watching(progress) as watcher:
        return _native.map_entities(model, table, perplexity, seed, watcher)


def _remix_parts(
    host: Game | AnyPath, donors: Sequence[Game | AnyPath], model: Model | None, seed: int
) -> tuple[Model, Game, list[Game]]:
    game, others = as_game(host), [as_game(donor) for donor in donors]
    return model or _native.train_for_remix(game, others, seed), game, others


def remix(
    host: Game | AnyPath,
    *donors: Game | AnyPath,
    replace: str = "",
    bring: str = "",
    weight: float | None = None,
    model: Model | None = None,
    seed: int = 0,
) -> Remix:
    """Swaps the host's class `replace` for a donor's class `bring`, or blends the two at `weight`.

    A name left out is the class nearest to the other. Without a model, one is trained on the games.
    """
    return _native.remix(*_remix_parts(host, donors, model, seed), replace, bring, weight, seed)


def propose_remixes(
    host: Game | AnyPath,
    *donors: Game | AnyPath,
    count: int = 3,
    model: Model | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> list[Remix]:
    """Swaps and blends that passed a simulated playtest."""
    with watching(progress) as watcher:
        return _native.propose_remixes(
            *_remix_parts(host, donors, model, seed), count, seed, watcher
        )
