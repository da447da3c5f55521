"""Does a class's nearest class in any other game play the same role?

One model is trained on all games of reference_data.py. The figure is the mean, over five roles, of
the share of classes for which that holds. With `--source pixels`, classes come from ludovec's own
tracker, and each takes the role of the RAM boxes that most of its boxes lie on.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from program import ludovec
from reference_data import DEVELOPMENT_GAMES, OTHER_GAMES, reference_clip
from tracking_scores import matches, read_tracks

# Model-labelled, by OCAtari's class names. Classes whose role is unclear, such as balls and things
# to collect that move, are left out. ludovec never reads a role from a name.
CLASSES_BY_ROLE = {
    "player": "Player",
    "player's shot": "PlayerMissile Player_Projectile Player_Shot Projectile Shot",
    "enemy's shot": "Bomb EnemyMissile Enemy_Projectile Enemy_Shot ThrownCoconut",
    "character": """Alien Asteroid BanditBomber Bird Car CentipedeSegment Child Coily Diver Enemy
        EnemyHelicopter EnemyPlane Fish Ghost Gopher GorgonShip Helicopter Hornet Monkey Phoenix
        Police Satellite Shark Skull Spider Truck Warrior""",
    "fixture": """AcropolisCommandPost AquaPlane Bank Barrier Bell Block BridgedBazaar Carrot Cube
        DomedPalace Egg Floor Generator House Ladder Mushroom Pill Platform PowerPill Rope Shield
        Wall""",
}
ROLES = {name: role for role, names in CLASSES_BY_ROLE.items() for name in names.split()}
FEWEST_BOXES = 30


def learn(game: str, source: str, folder: Path) -> dict[tuple[str, str], str]:
    """Writes the game's file, and returns the role of each class that has one."""
    clip = reference_clip(game)
    truth = read_tracks(clip.tracks).query("hud == 0")
    if source == "ram":
        ludovec("learn", clip.tracks, "--game", game, "-o", folder / f"{game}.json")
        counts = truth.kind.value_counts()
        return {(game, k): ROLES[k] for k in counts.index[counts >= FEWEST_BOXES] if k in ROLES}
    tracks = folder / "found.csv"
    ludovec("track", clip.footage, "-o", tracks)
    ludovec("learn", tracks, "--inputs", clip.inputs, "--game", game, "-o", folder / f"{game}.json")
    found = read_tracks(tracks)
    pairs = matches(truth, found)
    votes = pairs.groupby(["kind_found", pairs.kind.map(ROLES)]).size()
    boxes = found.kind.value_counts()
    return {
        (game, kind): role
        for (kind, role), count in votes.items()
        if count >= FEWEST_BOXES and count > boxes[kind] / 2
    }


def class_vectors(table: Path, *flags: object) -> pd.DataFrame:
    model, vectors = table.with_name("model.safetensors"), table.with_name("z.csv")
    ludovec("train", table, "-o", model, *flags)
    ludovec("embed", model, table, "--per-class", "-o", vectors)
    return pd.read_csv(vectors, index_col=["game", "entity"])


def paper_vectors(table: Path) -> pd.DataFrame:
    """The paper gives each class of each game an id of its own, and has room for 200."""
    rows = pd.read_csv(table)
    labels = rows.game + "/" + rows.entity
    rows.assign(entity=labels).to_csv(table.with_name("own-ids.csv"), index=False)
    downscale = rows.filter(regex="_[xy]$").abs().max().max() // 99 + 1
    small = table.with_name("small.csv")
    ludovec("entities", table.with_name("own-ids.csv"), "--downscale", downscale, "-o", small)
    return class_vectors(small, "--preset", "paper").rename(lambda s: s.split("/")[-1], level=1)


def outcomes(vectors: pd.DataFrame, roles: pd.Series) -> pd.DataFrame:
    """For each labelled class, whether its nearest has its role. One with no vector is a miss."""
    points = vectors.reindex(roles.index).to_numpy()
    distances = np.nan_to_num(np.linalg.norm(points[:, None] - points, axis=2), nan=np.inf)
    games = np.array(roles.index.get_level_values(0))
    distances[games[:, None] == games] = np.inf
    right = roles.to_numpy()[distances.argmin(axis=1)] == roles.to_numpy()
    return pd.DataFrame({"game": games, "role": roles, "right": right & ~np.isnan(points[:, 0])})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", choices=["ram", "pixels"], default="ram")
    parser.add_argument("--misses", action="store_true", help="list the default model's misses")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder, labels = Path(scratch), {}
        for game in DEVELOPMENT_GAMES + OTHER_GAMES:
            labels |= learn(game, arguments.source, folder)
        roles, table = pd.Series(labels), folder / "entities.csv"
        ludovec("entities", *sorted(folder.glob("*.json")), "-o", table)
        rows = pd.read_csv(table, index_col=["game", "entity"])
        labelled = folder / "labelled.csv"
        rows[rows.index.isin(roles.index)].to_csv(labelled)
        means = rows.groupby(level=[0, 1]).mean()
        fields, behaviour = means.iloc[:, :6], means.iloc[:, 6:]
        methods = {
            "Default embedding": class_vectors(table),
            "Behaviour columns alone": behaviour,
            "The paper's embedding": paper_vectors(labelled),
            "The six fields, standardised": (fields - fields.mean()) / fields.std(),
        }

    counts = ", ".join(f"{count} {role}" for role, count in roles.value_counts().items())
    print(f"{len(roles)} classes: {counts}\n")
    print("| | All games | Development games | Other games |\n| --- | ---: | ---: | ---: |")
    for name, vectors in methods.items():
        result = outcomes(vectors, roles)
        parts = (result, *(result[result.game.isin(g)] for g in (DEVELOPMENT_GAMES, OTHER_GAMES)))
        figures = (f"{part.groupby('role').right.mean().mean():.2f}" for part in parts)
        print(f"| {name} | {' | '.join(figures)} |")
    if arguments.misses:
        result = outcomes(methods["Default embedding"], roles)
        print(
            behaviour.reindex(roles.index).iloc[:, :6].assign(role=roles)[~result.right].to_string()
        )


if __name__ == "__main__":
    main()
