"""Gameplay footage to entities, rules and embeddings.

game = ludovec.learn("my_clip.mp4")
ludovec.resemblance(ludovec.atlas(), game)
"""

from _ludovec_launcher import use_packaged_ffmpeg as _use_packaged_ffmpeg

from ._native import VERSION as __version__
from ._native import (
    Blend,
    ClassName,
    Engine,
    Entity,
    EntityClass,
    EntityMap,
    EntityTable,
    Error,
    Evaluation,
    Game,
    InputError,
    Inputs,
    MachineError,
    Model,
    NamedVectors,
    Neighbour,
    PredictionScore,
    Remix,
    Resemblance,
    Results,
    Tracks,
)
from .embedding import (
    Note,
    decode,
    embed,
    embed_classes,
    embedding_notes,
    entities,
    evaluate,
    sample,
    train,
)
from .files import analyze, atlas, demo_clips, load, save
from .latent import (
    analogy,
    blend,
    entity,
    game_distances,
    map,
    propose_remixes,
    remix,
    resemblance,
    similar,
    vary,
)
from .mechanics import Prediction, detections, learn, predict, rollout, track
from .recording import RecordError, record

__all__ = [
    "Blend",
    "ClassName",
    "Engine",
    "Entity",
    "EntityClass",
    "EntityMap",
    "EntityTable",
    "Error",
    "Evaluation",
    "Game",
    "InputError",
    "Inputs",
    "MachineError",
    "Model",
    "NamedVectors",
    "Neighbour",
    "Note",
    "Prediction",
    "PredictionScore",
    "RecordError",
    "Remix",
    "Resemblance",
    "Results",
    "Tracks",
    "__version__",
    "analogy",
    "analyze",
    "atlas",
    "blend",
    "decode",
    "demo_clips",
    "detections",
    "embed",
    "embed_classes",
    "embedding_notes",
    "entities",
    "entity",
    "evaluate",
    "game_distances",
    "learn",
    "load",
    "map",
    "predict",
    "propose_remixes",
    "record",
    "remix",
    "resemblance",
    "rollout",
    "sample",
    "save",
    "similar",
    "track",
    "train",
    "vary",
]

_use_packaged_ffmpeg()
