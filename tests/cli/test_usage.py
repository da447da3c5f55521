import re
import shlex

import pytest


@pytest.fixture(scope="module")
def commands(ludovec):
    return re.findall(r"^  (\w+) ", ludovec("--help").stdout.split("Commands:")[1], re.MULTILINE)


def test_every_command_has_an_example_that_uses_its_own_options(ludovec, commands):
    assert len(commands) >= 20
    for command in commands:
        options, example = ludovec(command, "--help").stdout.split("Example:")
        words = shlex.split(example)
        assert words[:2] == ["ludovec", command]
        assert all(word in options for word in words if re.match(r"--?[a-z]", word)), command


def test_the_reference_covers_every_command(commands, root):
    reference = (root / "docs/commands.md").read_text()
    assert [command for command in commands if f"`{command}" not in reference] == []


def test_a_mistyped_name_gets_a_suggestion(ludovec):
    assert "did you mean 'track'" in ludovec.refuses("trakk", status=2)
    assert "did you mean '--seed'" in ludovec.refuses("demo", "--sead", "1", status=2)
    assert "did you mean 'paper'" in ludovec.refuses(
        "train", "a", "-o", "b", "--preset", "papr", status=2
    )


def test_outputs_are_checked_before_the_work(ludovec, tmp_path):
    table = tmp_path / "t.csv"
    table.write_text("not even a table\n")
    assert "also an input" in ludovec.refuses("entities", table, "-o", table)
    assert "cannot write" in ludovec.refuses("learn", table, "-o", tmp_path / "no/game.json")
    assert "cannot write" in ludovec.refuses("analyze", table, "-o", table / "results")
    ludovec.refuses("analyze", table, "-o", tmp_path / "results")
    assert list(tmp_path.iterdir()) == [table]
    assert table.read_text() == "not even a table\n"


def test_part_of_a_clip_is_not_written_beside_the_whole_clips_inputs(ludovec, clips, tmp_path):
    for name in ("centipede.mkv", "centipede.inputs.csv"):
        (tmp_path / name).symlink_to(clips / name)
    command = ("track", "centipede.mkv", "--frames", "10:50", "-o")
    assert "would not fit" in ludovec.refuses(*command, "centipede.csv", cwd=tmp_path)
    ludovec(*command, "part.csv", cwd=tmp_path)
