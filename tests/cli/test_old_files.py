"""Files of format version 1 keep their meaning, and a newer version is refused by name."""

import json

import pandas as pd
import pytest


@pytest.fixture(scope="module")
def old(root):
    return root / "tests/fixtures/format-1"


def assert_same_table(made, stored):
    """Later releases may add columns. Floats differ a little between instruction sets."""
    expected = pd.read_csv(stored)
    actual = pd.read_csv(made)[expected.columns]
    pd.testing.assert_frame_equal(actual, expected, check_dtype=False, atol=2e-3)


def test_a_game_keeps_its_rules_states_and_predictions(ludovec, old, tmp_path):
    game = old / "game.json"
    rules = json.loads(ludovec("rules", game, "--json").stdout)
    assert len(rules) == len(json.loads(game.read_text())["rules"])
    ludovec("entities", game, "-o", tmp_path / "entities.csv")
    assert_same_table(tmp_path / "entities.csv", old / "entities.csv")
    ludovec("predict", game, old.parent / "toy.csv", "-o", tmp_path / "predicted.csv")
    assert_same_table(tmp_path / "predicted.csv", old / "predicted.csv")


@pytest.mark.parametrize("name", ["own-facts.json", "world-facts.json"])
def test_every_fact_of_version_1_is_still_known(ludovec, root, name):
    game = root / "tests/fuzz/seeds/game" / name
    rules = json.loads(ludovec("rules", game, "--json").stdout)
    assert len(rules) == len(json.loads(game.read_text())["rules"])


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_model_keeps_its_vectors(ludovec, old, tmp_path, preset):
    model, vectors = old / f"{preset}.safetensors", old / f"{preset}.z.csv"
    ludovec("embed", model, old / "entities.csv", "--per-class", "-o", tmp_path / "z.csv")
    assert_same_table(tmp_path / "z.csv", vectors)
    ludovec("decode", model, vectors, "-o", tmp_path / "decoded.csv")
    assert_same_table(tmp_path / "decoded.csv", old / f"{preset}.decoded.csv")


@pytest.mark.parametrize(
    ("name", "mark"),
    [("game.json", b'"format_version": '), ("paper.safetensors", b'"format_version":"')],
)
def test_a_newer_version_is_refused_by_name(ludovec, old, tmp_path, name, mark):
    newer = tmp_path / name
    newer.write_bytes((old / name).read_bytes().replace(mark + b"1", mark + b"9"))
    command = ["rules"] if name == "game.json" else ["sample", "-o", tmp_path / "out.csv"]
    assert "version 9" in ludovec.refuses(*command, newer)
