"""`ludovec remix` on the games learned from the bundled clips."""

import json
import re
import shutil

import pytest


@pytest.fixture(scope="module")
def games(demo):
    return demo / "space_invaders.json", "--with", demo / "centipede.json"


@pytest.fixture(scope="module")
def remix(ludovec, demo, games):
    def run(*args):
        done = ludovec("remix", *games, "--model", demo / "model.safetensors", "--json", *args)
        return json.loads(done.stdout)

    return run


def class_names(path):
    return [cls["name"] for cls in json.loads(path.read_text())["classes"]]


def test_most_proposals_pass_and_each_is_a_game(ludovec, remix, tmp_path):
    result = remix("-n", 8, "-o", tmp_path / "new.json")
    assert len(result["rejected"]) <= 2
    assert [made["file"] for made in result["remixes"]] == [
        str(tmp_path / f"new-{number}.json") for number in range(1, 9)
    ]
    assert len({made["title"] for made in result["remixes"]}) == 8
    for made in result["remixes"]:
        assert made["playtest"]["passed"]
        assert all(sentence.endswith(".") for sentence in made["changes"])
        assert ludovec("rules", made["file"]).stdout.startswith(made["name"])


def test_a_proposal_can_be_asked_for_by_name(remix, tmp_path):
    [made] = remix("-o", tmp_path / "proposed.json")["remixes"]
    bring = "{game}:{entity}".format(**made["brought"])
    remix("--replace", made["replaced"], "--bring", bring, "-o", tmp_path / "named.json")
    assert (tmp_path / "named.json").read_bytes() == (tmp_path / "proposed.json").read_bytes()


def test_the_spider_hunts_the_cannon_and_can_be_shot(ludovec, remix, tmp_path):
    output = tmp_path / "spider.json"
    [made] = remix("--replace", "pink_figure", "--bring", "purple_figure", "-o", output)["remixes"]
    assert made["playtest"]["newcomer_meetings"] >= 10
    rules = ludovec("rules", output).stdout
    assert "purple_figure vanishes when it is about to hit grey_shot_up." in rules
    assert re.search(r"player vanishes when it is about to .* purple_figure\.", rules)


def test_a_blend_without_a_model_trains_one(ludovec, games, tmp_path):
    output = tmp_path / "new.json"
    done = ludovec("remix", *games, "--replace", "player", "--weight", 0.5, "-o", output)
    assert "50% of the way to player of centipede" in done.stdout
    assert "Playtest passed" in done.stdout
    assert "player+player" in class_names(output)


def test_a_failed_remix_is_written_only_on_request(ludovec, demo, games, remix, tmp_path):
    donor = json.loads(games[2].read_text())
    crowd = [entity["class"] for entity in donor["start"]["entities"]]
    output = tmp_path / "new.json"
    no_player = ("--replace", "player", "--bring", max(crowd, key=crowd.count), "-o", output)
    model = ("--model", demo / "model.safetensors")
    assert "There is no player" in ludovec.refuses("remix", *games, *model, *no_player)
    assert not output.exists()
    assert not remix(*no_player, "--keep-failed")["remixes"][0]["playtest"]["passed"]
    assert output.exists()


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (("--replace", "playr"), 1, "'playr'"),
        (("--replace", "player", "--weight", 2), 1, "between 0 and 1"),
        (("--weight", 0.5), 2, "--replace"),
        (("--replace", "player", "-n", 2), 2, "-n"),
    ],
)
def test_bad_requests_are_refused(ludovec, demo, games, tmp_path, args, status, words):
    args = (*args, "--model", demo / "model.safetensors", "-o", tmp_path / "new.json")
    assert words in ludovec.refuses("remix", *games, *args, status=status)
    assert not list(tmp_path.iterdir())


def test_a_numbered_output_never_replaces_an_input(ludovec, games, tmp_path):
    host = shutil.copy(games[0], tmp_path / "new-2.json")
    ludovec.refuses("remix", host, *games[1:], "-n", 2, "-o", tmp_path / "new.json", status=2)
    assert host.read_bytes() == games[0].read_bytes()
