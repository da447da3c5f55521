"""The embedding beside Keras, PyTorch, JAX and ONNX Runtime, on the bundled clips' entities.

./run bench embedding [PART...]     parts: paper, default, race, million (all, if none is named)
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from embedding_peers import DEFAULT, FIELDS, LEARNED, TARGET, default_data, read_tables
from program import CLIPS, ROOT, ludovec
from safetensors import safe_open

HERE = Path(__file__).parent
BUILD = ROOT / "build" / "release"
ROWS, MILLION = 11_000, 1_000_000

# Settings that would hold the peers' matrix library to an older processor.
PEER_ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}


def numbers(*command):
    done = subprocess.run(
        list(map(str, command)), env=PEER_ENVIRONMENT, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise SystemExit(done.stderr.strip())
    return [float(word) for word in done.stdout.split()]


def native(*arguments):
    return numbers(BUILD / "bench_embedding", *arguments)[0]


def peer(*arguments):
    return numbers(sys.executable, HERE / "embedding_peers.py", *arguments)[0]


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def read_rows(path):
    with open(path, newline="") as file:
        header, *rows = csv.reader(file)
    return header, rows


def write_rows(path, header, rows):
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)
    return path


def make_table(folder):
    """ROWS distinct states of the bundled games, scaled down to the paper's one-hot range."""
    states = {}
    for factor in (2, 3):  # The second only tops the table up.
        ludovec("entities", *CLIPS, "--downscale", factor, "-o", folder / "all.csv")
        header, rows = read_rows(folder / "all.csv")
        fitting = (row for row in rows if all(-100 <= int(cell) < 100 for cell in row[1:7]))
        states |= dict.fromkeys(map(tuple, fitting))
    rows = random.Random(0).sample(list(states)[:ROWS], ROWS)
    print(f"{len(rows):,} rows, {len({(row[0], row[7]) for row in rows})} classes")
    return write_rows(folder / "table.csv", header, rows)


def print_rates(ours, peers, preset, table):
    print(f"  {'ludovec':24} {ours:12,.0f} rows/s")
    for name in peers:
        theirs = peer("rate", name, preset, table)
        print(f"  {name:24} {theirs:12,.0f} rows/s   ludovec is {ours / theirs:.1f}x")


def paper(table):
    print("Training the paper's network, batch 32")
    print_rates(native("train", table, "paper", 30), ("Keras", "PyTorch", "JAX"), "paper", table)
    # ludovec computes the outputs that are never on only once. This table leaves it no such saving.
    draw = random.Random(0).randrange
    rows = [[draw(-100, 100) for _ in range(FIELDS)] for _ in range(ROWS)]
    for row in rows:
        row[1:3] = (size % 100 for size in row[1:3])  # Sizes are not negative.
    full = write_rows(table.with_name("full.csv"), read_rows(table)[0][:FIELDS], rows)
    print(f"  {'ludovec, all values used':24} {native('train', full, 'paper', 8):12,.0f} rows/s")


def default(table):
    print(f"Training the default network, batch {DEFAULT['batch']}")
    ours = native("train", table, "default", 150)
    print_rates(ours, ("PyTorch", "JAX"), "default", table)
    # Three products a layer; the first layer's inputs need no gradient. Padding is not counted.
    shapes = default_data(*read_tables(table)[0])[1]
    weights = {name: rows * columns for name, (rows, columns) in shapes.items()}
    products = 2 * weights["in"] + 3 * (weights["mid"] + weights["up"] + weights["out"])
    operations = 2 * (products + shapes["in"][0] * LEARNED) * ours
    (peak,) = numbers(BUILD / "bench_fma_peak")
    print(f"  {operations / 1e9:.0f} GFLOP/s: {operations / peak:.0%} of {peak / 1e9:.0f} at peak")


def round_trip(train, test, preset):
    model, vectors, back = (train.with_name(n) for n in ("m.safetensors", "z.npy", "back.csv"))
    ludovec("train", train, "--preset", preset, "-o", model)
    ludovec("embed", model, test, "-o", vectors)
    ludovec("decode", model, vectors, "-o", back)
    wanted, decoded = (fields for fields, _ in read_tables(test, back))
    return (wanted != decoded).mean()


def race(table):
    print(f"Whole processes, from a table to a Jaccard distance of {TARGET} on a held-out tenth")
    header, rows = read_rows(table)
    cut = len(rows) // 10
    train = write_rows(table.with_name("train.csv"), header, rows[cut:])
    test = write_rows(table.with_name("test.csv"), header, rows[:cut])
    results = {f"ludovec, {p}": timed(round_trip, train, test, p) for p in ("default", "paper")}
    results |= {f"{p}, paper": timed(peer, "race", p, train, test) for p in ("JAX", "Keras")}
    ours = results["ludovec, default"][0]
    for name, (seconds, jaccard) in results.items():
        missed = "" if jaccard <= TARGET else " (not reached)"
        print(f"  {name:24} {seconds:8.2f} s  {seconds / ours:6.1f}x   {jaccard:.4f}{missed}")


def train_measured(table, model):
    """Wall time, and the peak of resident memory in bytes."""
    # A child's peak starts from its parent's, so the parent is a small one.
    script = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=2);"
    script += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"
    command = (sys.executable, "-c", script, BUILD / "ludovec", "train", table, "-o", model)
    seconds, (memory,) = timed(numbers, *command)
    return seconds, memory


def save_encoder_inputs(model, table, path):
    """What the peers start from, and the vectors that they must arrive at."""
    ludovec("embed", model, table, "-o", path.with_suffix(".npy"))
    with safe_open(model, "numpy") as file:
        names = json.loads(file.metadata()["vocabulary"])
        centre, unit = (file.get_tensor(f"numbers.{name}") for name in ("centre", "unit"))
    index = {
        (names["entities"][e], names["games"][g]): i for i, (g, e) in enumerate(names["classes"])
    }
    cells = {"fname": table, "delimiter": ",", "skiprows": 1}
    labels = [
        index[tuple(pair)] for pair in np.loadtxt(**cells, usecols=(0, 7), dtype=str).tolist()
    ]
    values = np.loadtxt(**cells, usecols=[c for c in range(centre.size + 2) if c not in (0, 7)])
    values[:, :4] = np.sign(values[:, :4]) * np.log1p(np.abs(values[:, :4]))
    scaled = np.float32((values - centre) / unit)
    np.savez(path, np.int32(labels), scaled, np.load(path.with_suffix(".npy")))


def million(table):
    header, rows = read_rows(table)
    copies = (divmod(i, len(rows)) for i in range(MILLION))
    many = ([*rows[i][:7], f"{rows[i][7]}{copy}", *rows[i][8:]] for copy, i in copies)
    big = write_rows(table.with_name("million.csv"), header, many)
    model, inputs = table.with_name("million.safetensors"), table.with_name("inputs.npz")
    seconds, memory = train_measured(big, model)
    print("A million rows: the table over and over, each copy as other games")
    print(f"  train: {seconds:.1f} s, {memory / 1e6:.0f} MB")
    size, loading = model.stat().st_size, native("load", model)
    print(f"  model: {size / 1e6:.1f} MB, {loading * 1e3:.1f} ms to load")

    save_encoder_inputs(model, big, inputs)
    one, every = native("embed", model, big, 1), native("embed", model, big, MILLION)
    print(f"  {'embed':24} {'one row':>20} {'all rows':>20}")
    print(f"  {'ludovec':24} {one * 1e6:10.2f} us {'':6} {every * 1e3:10.0f} ms")
    for name in ("ONNX Runtime", "JAX", "PyTorch"):
        a, b = numbers(sys.executable, HERE / "embedding_runtimes.py", name, model, inputs)
        print(
            f"  {name:24} {a * 1e6:10.2f} us {a / one:5.1f}x {b * 1e3:10.0f} ms {b / every:5.1f}x"
        )


PARTS = {"paper": paper, "default": default, "race": race, "million": million}


def main(names):
    if unknown := set(names) - set(PARTS):
        raise SystemExit(f"no part named {unknown.pop()}; there are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        table = make_table(Path(folder))
        for name in names or PARTS:
            PARTS[name](table)


if __name__ == "__main__":
    main(sys.argv[1:])
