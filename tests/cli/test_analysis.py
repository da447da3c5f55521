"""entities, eval, similar, blend, vary and map, as a user runs them."""

import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest

HEADER = "entity,size_x,size_y,velocity_x,velocity_y,position_x,position_y,game"
DUMP = """RULE X:
VelocityXFact: [A, 0]->VelocityXFact: [A, 5]
VelocityYFact: [A, 0]
AnimationFact: [A, (8, 4, 3)]
PositionXFact: [A, 79]
PositionYFact: [A, 17]
VelocityXFact: [B, 0]
"""


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Two games, each with a ship and a shot. Positions reach past the paper's range."""
    lines = [f"{HEADER},projectile"]
    for i in range(20):
        lines += [
            f"ship,8,8,{i % 3 - 1},0,{6 * i},180,east,0",
            f"shot,1,4,0,-6,30,{8 * i},east,1",
            f"<hero>,7,9,{i % 3 - 1},0,{6 * i + 1},176,west,0",
            f"dart,1,3,0,-5,34,{8 * i + 2},west,1",
        ]
    path = tmp_path_factory.mktemp("analysis") / "entities.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(scope="module")
def model(ludovec, table):
    path = table.with_name("model.safetensors")
    ludovec("train", table, "-o", path)
    return path


def test_entities_joins_sources_and_says_what_it_left_out(ludovec, table, tmp_path):
    (tmp_path / "dump.txt").write_text(DUMP)
    (tmp_path / "none.json").write_text("[]")
    sources = (table, table, tmp_path / "dump.txt", tmp_path / "none.json")
    done = ludovec("entities", *sources, "-o", tmp_path / "out.csv", "--json")
    assert json.loads(done.stdout) == {"rows": 81, "classes": 5, "games": 3}
    assert "1 of the 2 entities" in done.stderr
    assert "holds no rules" in done.stderr
    assert "no behaviour columns" in done.stderr
    assert (tmp_path / "out.csv").read_text().endswith("A,4,8,0,0,79,17,dump\n")


def test_a_game_file_and_its_clip_give_the_same_rows(ludovec, tmp_path):
    boxes = [f"{frame},0,ball,{3 * frame},9,2,2" for frame in range(30)]
    clip = tmp_path / "toy.csv"
    clip.write_text("\n".join(["frame,id,class,x,y,w,h", *boxes]))
    ludovec("learn", clip, "-o", tmp_path / "toy.json")
    ludovec("entities", clip, "-o", tmp_path / "a.csv")
    ludovec("entities", tmp_path / "toy.json", "-o", tmp_path / "b.csv")
    assert rows_of(tmp_path / "a.csv") == rows_of(tmp_path / "b.csv")
    assert rows_of(tmp_path / "a.csv")[-1]["moves"] == "1"


def test_rules_in_the_papers_notation_read_back(ludovec, demo, tmp_path):
    game, dump = demo / "centipede.json", tmp_path / "centipede.txt"
    dump.write_text(ludovec("rules", game, "--notation", "facts").stdout)
    states = []
    for source in (dump, game):
        ludovec("entities", source, "-o", tmp_path / "out.csv")
        states.append({tuple(row.values())[:8] for row in rows_of(tmp_path / "out.csv")})
    assert states[0] <= states[1]
    assert {state[0] for state in states[0]} == {state[0] for state in states[1]}


def test_files_of_one_name_stay_two_games(ludovec, tmp_path):
    paths = [tmp_path / folder / "rules.txt" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(DUMP)
    assert "'rules-2'" in ludovec("entities", *paths, "-o", tmp_path / "out.csv").stderr
    assert [row["game"] for row in rows_of(tmp_path / "out.csv")] == ["rules", "rules-2"]


@pytest.mark.parametrize("content", ["", "[]", "[1]", "{}", "hello\n", f"{HEADER}\n", DUMP[:45]])
def test_a_source_without_entities_is_refused(ludovec, tmp_path, content):
    (tmp_path / "source.txt").write_text(content)
    message = ludovec.refuses("entities", tmp_path / "source.txt", "-o", tmp_path / "out.csv")
    assert "source.txt" in message
    assert not (tmp_path / "out.csv").exists()


def test_eval_scores_every_method_on_the_same_rows(ludovec, table, tmp_path):
    done = ludovec("eval", table, "--json", "--distances", tmp_path / "each.csv")
    result, each = json.loads(done.stdout), rows_of(tmp_path / "each.csv")
    assert "divided by 2" in done.stderr
    assert (result["rows"], result["test_rows"], len(each)) == (80, 8, 8)
    assert len(result["methods"]) == 6
    for name, scores in result["methods"].items():
        mean = sum(float(row[f"{name}_euclidean"]) for row in each) / len(each)
        assert scores["euclidean"] == pytest.approx(mean, abs=1e-4)
    assert result["methods"]["vae"]["jaccard"] < result["methods"]["nearest_jaccard"]["jaccard"]
    assert result["methods"]["vae"]["alike_nearer"] > 0.9


def test_similar_takes_a_class_a_row_or_a_source(ludovec, model, table, tmp_path):
    def similar(*arguments):
        return json.loads(ludovec("similar", model, *arguments, "--json").stdout)

    assert similar("east:shot")[0]["resembles"] == "west:dart"
    assert similar(f"{table}:1")[0]["resembles"] == "west:<hero>"
    ludovec("embed", model, table, "-o", tmp_path / "z.npy")
    vectors = np.load(tmp_path / "z.npy")
    distances = np.linalg.norm(vectors - vectors[5], axis=1)
    distances[[row["game"] == "east" for row in rows_of(table)]] = np.inf
    assert similar(f"{table}:6", "--among", table, "-n", 1)[0]["row"] == distances.argmin() + 1
    assert len(similar(table, "-n", 1)["classes"]) == 4
    assert [pair["resembles"] for pair in similar(table, "--games")] == ["west"]


def test_a_wrong_name_is_explained(ludovec, model, table):
    assert "east:shot" in ludovec.refuses("similar", model, "east:shoot")
    assert "1 to 80" in ludovec.refuses("vary", model, f"{table}:81")
    assert "missing.mkv" in ludovec.refuses("similar", model, "missing.mkv")
    assert "input" in ludovec.refuses("vary", model, f"{table}:1", "-o", table, status=2)


def test_blend_and_vary_write_entity_tables(ludovec, model, table, tmp_path):
    out = tmp_path / "out.csv"
    done = ludovec("blend", model, f"{table}:2", f"{table}:78", "--steps", 3, "-o", out, "--json")
    plain = [row["position_y"] for row in json.loads(done.stdout) if row["kind"] == "plain"]
    assert plain == [38, 76, 114]
    assert [int(row["position_y"]) for row in rows_of(out)] == pytest.approx(plain, abs=3)
    ludovec("vary", model, "east:ship", "-n", 5, "-o", out)
    assert [row["entity"] for row in rows_of(out)] == ["ship"] * 5


def test_map_is_the_same_picture_for_the_same_seed(ludovec, model, table, tmp_path):
    for name in ("a.svg", "b.svg", "c.csv"):
        ludovec("map", model, table, "--colour", "class", "-o", tmp_path / name)
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert "west:<hero>" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert [r["entity"] for r in rows_of(tmp_path / "c.csv")] == [
        r["entity"] for r in rows_of(table)
    ]
    ludovec.refuses("map", model, table, "-o", tmp_path / "map.png", status=2)
