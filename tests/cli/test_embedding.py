"""train, embed, decode and sample, and their files as NumPy and safetensors read them."""

import csv
import json
import re

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

HEADER = ["entity", "size_x", "size_y", "velocity_x", "velocity_y", "position_x", "position_y"]
HEADER += ["game", "behaviour_steered"]
ROWS = [
    [entity, width, 4, i % 3 - 1, fall, 5 * i, 180 - i, game, steered]
    for game in ("007", "Pac, Man")
    for entity, width, fall, steered in (("ship", 8, 0, 1), ("=shot", 1, -6, 0))
    for i in range(30)
]


def write_table(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])
    return path


def read_table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def fields(rows):
    """The eight fields, less the apostrophe that keeps a spreadsheet from running a label."""
    return [[row[name].lstrip("'") for name in HEADER[:8]] for row in rows]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("embedding") / "entities.csv", ROWS)


@pytest.fixture(scope="module")
def model(ludovec, table):
    path = table.with_name("model.safetensors")
    summary = json.loads(ludovec("train", table, "-o", path, "--json").stdout)
    assert (summary["rows"], summary["classes"], summary["games"]) == (120, 4, 2)
    assert summary["kl"] > 0
    assert summary["active_dimensions"] > 0
    return path


@pytest.mark.parametrize("name", ["z.csv", "z.npy"])
def test_rows_come_back_as_given(ludovec, model, table, tmp_path, name):
    assert ludovec("embed", model, table, "-o", tmp_path / name).stderr == ""
    ludovec("decode", model, tmp_path / name, "-o", tmp_path / "back.csv")
    assert fields(read_table(tmp_path / "back.csv")) == fields(read_table(table))


def test_decode_reads_what_numpy_saves(ludovec, model, table, tmp_path):
    ludovec("embed", model, table, "-o", tmp_path / "z.npy")
    vectors = np.load(tmp_path / "z.npy")
    assert (vectors.shape, vectors.dtype) == ((120, 25), np.float32)
    for array, count in ((np.asfortranarray(vectors, np.float64), 120), (vectors[0], 1)):
        np.save(tmp_path / "z.npy", array)
        ludovec("decode", model, tmp_path / "z.npy", "-o", tmp_path / "back.csv")
        assert fields(read_table(tmp_path / "back.csv")) == fields(read_table(table))[:count]


def test_the_manuals_numpy_lines_reproduce_embed(ludovec, root, model, tmp_path, monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", (root / "docs/embedding.md").read_text(), re.S)
    (tmp_path / "model.safetensors").write_bytes(model.read_bytes())
    monkeypatch.chdir(tmp_path)
    manual = {}
    exec(code, manual)
    rows = [*ROWS, ["newcomer", 300, 2, 40, -400, 5000, -7, "new game", 0.5]]
    done = ludovec("embed", model, write_table(tmp_path / "e.csv", rows), "-o", "z.npy")
    assert "new to the model: 'new game:newcomer'" in done.stderr
    expected = [manual["embed"](row[7], row[0], row[1:7], row[8:]) for row in rows]
    np.testing.assert_allclose(np.load("z.npy"), expected, atol=1e-4)


def test_a_model_saved_again_by_safetensors_still_loads(ludovec, model, table, tmp_path):
    with safe_open(model, "numpy") as file:
        metadata = file.metadata()
    assert metadata["format_version"] == "1"
    tensors = load_file(model)
    save_file(tensors, tmp_path / "again.safetensors", metadata)
    ludovec("embed", tmp_path / "again.safetensors", table, "--per-class", "-o", tmp_path / "z.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "z.npy"), tensors["classes.vectors"])


def test_sample_like_one_class(ludovec, model, tmp_path):
    ludovec("sample", model, "-n", 25, "--like", "007:ship", "-o", tmp_path / "new.csv")
    drawn = read_table(tmp_path / "new.csv")
    assert len(drawn) == 25
    assert {(row["game"], row["entity"], row["size_x"]) for row in drawn} == {("007", "ship", "8")}


def test_the_paper_preset_names_the_downscale_that_it_needs(ludovec, table, tmp_path):
    command = ("train", table, "--preset", "paper", "--epochs", 2, "-o", tmp_path / "m.safetensors")
    assert "--downscale 2" in ludovec.refuses(*command)
    assert not list(tmp_path.iterdir())
    ludovec(*command, "--downscale", 2)


def test_a_model_applies_its_own_downscale_once(ludovec, table, tmp_path):
    model, vectors, back = (tmp_path / name for name in ("m.safetensors", "z.npy", "back.csv"))
    ludovec("train", table, "--downscale", 2, "--epochs", 2, "-o", model)
    for option in ((), ("--downscale", 2)):
        ludovec("embed", model, table, *option, "-o", vectors)
        ludovec("decode", model, vectors, "-o", back)
        assert [int(row["position_y"]) for row in read_table(back)] == [r[6] & ~1 for r in ROWS]


def test_bad_models_are_refused_and_leave_no_output(ludovec, model, table, tmp_path):
    cut, other = tmp_path / "cut.safetensors", tmp_path / "other.safetensors"
    cut.write_bytes(model.read_bytes()[:-100])
    save_file({"weight": np.zeros(3, np.float16)}, other)
    for bad, cause in ((cut, "cut off"), (other, "not a ludovec model"), (table, "not a safet")):
        message = ludovec.refuses("embed", bad, table, "-o", tmp_path / "z.csv")
        assert bad.name in message
        assert cause in message
    assert not (tmp_path / "z.csv").exists()
