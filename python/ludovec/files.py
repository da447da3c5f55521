"""Loading and saving, the bundled data, and the whole analysis in one call."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import _native
from ._native import EntityMap, EntityTable, Game, Model, Results, Tracks
from .mechanics import AnyPath, track
from .progress import Progress, watching

_BUNDLED = Path(__file__).parent / "share/ludovec"


def demo_clips() -> list[Path]:
    """The bundled Centipede and Space Invaders footage."""
    return sorted((_BUNDLED / "clips").glob("*.mkv"))


def atlas(game: str | None = None) -> Any:
    """The model of every Atari game; or, given a name such as "pong", that learned game."""
    if game is None:
        return _native.load_model(_BUNDLED / "atlas/model.safetensors")
    return _native.load_game(_BUNDLED / f"atlas/{game}.json")


def analyze(*clips: AnyPath, seed: int = 0, progress: Progress = None) -> Results:
    """Takes each clip as one game, and runs every step. `save` writes the results folder."""
    with watching(progress) as watcher:
        return _native.analyze(clips, seed, watcher)


def load(path: AnyPath) -> Any:
    """The Model, Game, EntityTable, Tracks or Results that `path` holds; "atlas" is a Model."""
    file = Path(path)
    if path == "atlas" and not file.exists():
        return atlas()
    if (file / "model.safetensors").exists():
        return _native.load_results(file)
    match file.suffix.lower():
        case ".safetensors":
            return _native.load_model(file)
        case ".json":
            return _native.load_game(file)
        case ".csv" | ".tsv" | ".txt" if _native.is_entity_table(file):
            return _native.read_entities(file)
    return track(file)


def save(value: Model | Game | EntityTable | Tracks | EntityMap | Results, path: AnyPath) -> None:
    """Writes what the matching command would. An earlier file stays whole if this fails."""
    writers: dict[type, Any] = {
        Model: _native.save_model,
        Game: _native.save_game,
        EntityTable: _native.write_entities,
        Tracks: _native.write_tracks,
        EntityMap: _native.write_map,
        Results: _native.save_results,
    }
    if type(value) not in writers:
        raise TypeError(f"cannot save a {type(value).__name__}")
    writers[type(value)](value, path)
