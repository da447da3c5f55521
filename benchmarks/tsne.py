"""Times `ludovec map` beside scikit-learn's t-SNE and openTSNE, each at its defaults.

The points are the latent vectors of distinct entities drawn from a model of the bundled clips.
ludovec is timed as a whole process, which also reads and embeds them; the peers as one call.
Each library reports a KL divergence of its own, so all maps are scored again here in one way.
"""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np
import openTSNE
import sklearn.manifold
import sklearn.neighbors
from program import CLIPS, ludovec
from scipy.spatial.distance import cdist

CORES = len(os.sched_getaffinity(0))
PEERS = {
    "scikit-learn": lambda x: sklearn.manifold.TSNE(n_jobs=CORES, random_state=0).fit_transform(x),
    "openTSNE": lambda x: np.asarray(openTSNE.TSNE(n_jobs=CORES, random_state=0).fit(x)),
}
ROWS_FOR_NORMALISER = 10_000


def make_entities(folder: Path, count: int) -> tuple[Path, Path]:
    """A model, and a table of `count` distinct entities."""
    model, table = folder / "model.safetensors", folder / "entities.csv"
    ludovec("train", *CLIPS, "-o", model)
    ludovec("sample", model, "-n", 8 * count, "-o", folder / "samples.csv")
    ludovec("entities", folder / "samples.csv", "-o", table)
    lines = table.read_text().splitlines(keepends=True)[: count + 1]
    if len(lines) <= count:
        raise SystemExit(f"the model gave only {len(lines) - 1} distinct entities")
    table.write_text("".join(lines))
    return model, table


def exact_affinities(vectors: np.ndarray):
    """P at perplexity 30, over each point's true 90 nearest."""
    search = sklearn.neighbors.NearestNeighbors(n_neighbors=90, algorithm="brute").fit(vectors)
    distances, neighbours = search.kneighbors()
    index = openTSNE.nearest_neighbors.PrecomputedNeighbors(neighbours, distances.astype(float))
    return openTSNE.affinity.PerplexityBasedNN(knn_index=index, n_jobs=CORES).P.tocoo()


def divergence(affinities, places: np.ndarray) -> float:
    """KL(P || Q). The sum of all q is exact up to 10,000 points, and from that many rows beyond."""
    count = len(places)
    rows = np.random.default_rng(0).permutation(count)[:ROWS_FOR_NORMALISER]
    chunks = np.array_split(rows, 100)
    q_sum = sum((1 / (1 + cdist(places[c], places, "sqeuclidean"))).sum() - len(c) for c in chunks)
    p = affinities.data
    squared = ((places[affinities.row] - places[affinities.col]) ** 2).sum(axis=1)
    return float(
        p @ np.log(np.maximum(p, 1e-30) * (1 + squared)) + np.log(q_sum * count / len(rows))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=10_000)
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=list(PEERS))
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model, table = make_entities(folder, arguments.points)
        ludovec("embed", model, table, "-o", folder / "z.npy")
        vectors = np.load(folder / "z.npy")
        start = time.perf_counter()
        ludovec("map", model, table, "-o", folder / "map.csv")
        seconds = {"ludovec": time.perf_counter() - start}
        maps = {
            "ludovec": np.loadtxt(folder / "map.csv", delimiter=",", skiprows=1, usecols=(2, 3))
        }
    for name in arguments.peers:
        start = time.perf_counter()
        maps[name] = PEERS[name](vectors)
        seconds[name] = time.perf_counter() - start

    affinities = exact_affinities(vectors)
    print(f"{len(vectors):,} points, {CORES} cores\n")
    print("| | Seconds | Times ours | KL divergence |\n| --- | ---: | ---: | ---: |")
    for name, places in maps.items():
        ratio, kl = seconds[name] / seconds["ludovec"], divergence(affinities, places)
        print(f"| {name} | {seconds[name]:.1f} | {ratio:.1f} | {kl:.3f} |")


if __name__ == "__main__":
    main()
