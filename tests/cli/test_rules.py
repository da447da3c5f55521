"""`learn`, `rules` and `predict` on the bundled clips."""

import json
import os
import random
import re
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize("game", ["centipede", "space_invaders"])
def test_the_mechanics_match_the_golden_file(ludovec, demo, game):
    # Without the details and the rules' numbers, which any change to the tracker shifts.
    rules = json.loads(ludovec("rules", demo / f"{game}.json", "--json").stdout)
    text = "".join(f"{rule['sentence']}\n" for rule in rules if not rule["detail"])
    if os.environ.get("LUDOVEC_UPDATE_GOLDENS"):
        (GOLDEN / f"{game}.txt").write_text(text)
    assert text == (GOLDEN / f"{game}.txt").read_text(), "if meant, run scripts/update_goldens.sh"


@pytest.fixture
def walker(ludovec, tmp_path):
    """A game and its clip: one thing that walks with the stick."""
    dice = random.Random(0)
    actions = [a for a in dice.choices(["LEFT", "NOOP", "RIGHT"], k=100) for _ in range(4)]
    x, rows = 500, []
    for frame, action in enumerate(actions):
        rows.append(f"{frame},0,walker,{x},5,4,4\n")
        x += {"LEFT": -2, "NOOP": 0, "RIGHT": 2}[action]
    clip, game = tmp_path / "walk.csv", tmp_path / "walk.json"
    clip.write_text("frame,id,class,x,y,w,h\n" + "".join(rows))
    inputs = "".join(f"{frame},0,{action}\n" for frame, action in enumerate(actions))
    (tmp_path / "walk.inputs.csv").write_text("frame,episode,action\n" + inputs)
    ludovec("learn", clip, "-o", game)
    return game, clip


def test_rules_prints_both_notations(ludovec, walker):
    assert "walker moves left by 2 when LEFT is held." in ludovec("rules", walker[0]).stdout
    facts = ludovec("rules", walker[0], "--notation", "facts").stdout
    assert "VelocityXFact: ['walker', v]->VelocityXFact: ['walker', -2]" in facts


def test_predict_scores_beside_constant_velocity(ludovec, walker, tmp_path):
    score = json.loads(ludovec("predict", *walker, "-o", tmp_path / "next.csv", "--json").stdout)
    assert score["exact"] == 1 > score["constant_velocity"]
    assert (tmp_path / "next.csv").read_text().splitlines()[-1].startswith("400,0,walker,")
    assert re.search(r"walker .* 100\.0%", ludovec("predict", *walker).stdout)


def test_rules_only_holds_a_wrong_rule_to_its_word(ludovec, walker):
    game = json.loads(walker[0].read_text())
    game["rules"] = [{"class": "walker", "does": "move_x", "outcomes": [{"velocity": 50}]}]
    walker[0].write_text(json.dumps(game))
    assert json.loads(ludovec("predict", *walker, "--json").stdout)["exact"] > 0.5
    assert json.loads(ludovec("predict", *walker, "--json", "--rules-only").stdout)["exact"] == 0


def test_a_rollout_is_a_video(ludovec, walker, tmp_path):
    ludovec("predict", *walker, "--rollout", 20, "-o", tmp_path / "run.gif")
    assert (tmp_path / "run.gif").read_bytes().startswith(b"GIF")
    assert "-o" in ludovec.refuses("predict", *walker, "--rollout", 20, status=2)


def test_a_mistake_in_an_edited_game_names_the_rule(ludovec, walker):
    game = json.loads(walker[0].read_text())
    game["rules"][1]["class"] = "waker"
    walker[0].write_text(json.dumps(game))
    assert "walk.json: rule 2: " in ludovec.refuses("rules", walker[0])
