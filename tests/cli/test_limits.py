"""Input past a limit is refused, and input just inside one works, with little memory and CPU."""

import json
import os
import re
import resource
from pathlib import Path

import pytest

TRACKS = "frame,id,class,x,y,w,h\n"
ENTITIES = "entity,size_x,size_y,velocity_x,velocity_y,position_x,position_y,game"


def set_caps():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


CAPPED = {"preexec_fn": set_caps, "env": os.environ | {"OMP_NUM_THREADS": "1"}}


def crowd(entities, classes, frames=1):
    return TRACKS + "".join(
        f"{t},{i},c{i % classes},{i % 64 * 10 + t * (i % 3)},{i // 64 * 10},4,4\n"
        for t in range(frames)
        for i in range(entities)
    )


def game(**members):
    plain = {"format_version": 1, "name": "g", "width": 9, "height": 9, "rules": []}
    return json.dumps(plain | {"classes": [{"name": "a"}]} | members)


PAST = {
    "frames": ("a.csv", lambda: TRACKS + "10000000,1,a,0,0,1,1", "9999999"),
    "box": ("a.csv", lambda: TRACKS + "0,1,a,32001,0,1,1", "32000"),
    "entities": ("a.csv", lambda: crowd(4097, 1), "4096"),
    "classes": ("a.csv", lambda: crowd(1025, 1025), "1024"),
    "columns": ("a.csv", lambda: ENTITIES + ",more" * 1017, "1024"),
    "row": ("a.csv", lambda: TRACKS + "0,1," + "a" * (2 << 20), "1048576"),
    "value": ("a.csv", lambda: ENTITIES + "\na,1,1,0,0,1000001,0,g", "1000000"),
    "embedded value": ("a.csv", lambda: ENTITIES + "\na,1,1,0,0,100001,0,g", "100000"),
    "model classes": (
        "a.csv",
        lambda: ENTITIES + "".join(f"\n{i},1,1,0,0,0,0,g" for i in range(100_001)),
        "100000",
    ),
    "depth": ("a.json", lambda: "[" * 100_000, "32"),
    "keys": ("a.json", lambda: game(**{f"k{i}": 0 for i in range(300_000)}), "2048"),
    "rules": ("a.json", lambda: game(rules=[{"class": "a", "does": "vanish"}] * 100_001), "100000"),
    "game classes": ("a.json", lambda: game(classes=[{"name": "a"}] * 1025), "1024"),
}

INSIDE = {
    "last frame": lambda: TRACKS + "0,1,a,0,0,1,1\n1,1,a,1,0,1,1\n9999999,1,a,0,0,1,1",
    "entities": lambda: crowd(4096, 3, frames=5),
    "detections": lambda: re.sub(r",\d+,c", ",,c", crowd(4096, 3, frames=5)),
    "classes": lambda: crowd(1024, 1024, frames=5),
    "boxes": lambda: (
        TRACKS
        + "".join(
            f"{t},{i},c{i},{(-1) ** (t + i) * 32000},{(-1) ** (t // 2) * 32000},{32000 * i},32000\n"
            for t in range(40)
            for i in range(2)
        )
    ),
}


@pytest.mark.parametrize("case", PAST)
def test_a_file_past_a_limit_is_refused_with_the_limit(ludovec, toy, case):
    name, content, limit = PAST[case]
    Path(name).write_text(content())
    assert limit in re.findall(r"\d+", ludovec.refuses("train", name, "-o", "out", **CAPPED))


@pytest.mark.parametrize(
    ("command", "limit"), [("rules big", 256 << 20), ("sample big -o out", 1 << 30)]
)
def test_a_file_that_is_too_large_is_not_read(ludovec, toy, command, limit):
    with open("big", "wb") as file:
        file.truncate(limit + 1)
    assert str(limit) in ludovec.refuses(*command.split(), **CAPPED)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("sample . -n 1000001", 2),
        ("vary . ship -n 1000001", 2),
        ("blend . ship bat --steps 1000001", 2),
        ("map . entities.csv --iterations 2000000000", 2),
        ("vary . ship --radius nan", 2),
        ("vary . ship --radius 1e30", 1),
        ("learn toy.csv --crop 2000000000,0,2000000000,9", 1),
    ],
)
def test_a_huge_option_is_refused(ludovec, toy, command, status):
    ludovec.refuses(*command.split(), "-o", "out.csv", status=status, **CAPPED)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("case", INSIDE)
def test_a_clip_at_a_limit_is_learned_and_predicted(ludovec, toy, case):
    Path("a.csv").write_text(INSIDE[case]())
    ludovec("learn", "a.csv", "-o", "a.json", **CAPPED)
    score = json.loads(ludovec("predict", "a.json", "a.csv", "--json", **CAPPED).stdout)
    assert 0 <= score["exact"] <= 1


def test_the_manual_states_every_limit(root):
    header = (root / "include/ludovec/limits.h").read_text()
    manual = (root / "docs/formats.md").read_text().split("## Limits")[1].replace(",", "")
    units = {"MiB": 1 << 20, "GiB": 1 << 30, "": 1}
    stated = {int(n) * units[unit] for n, unit in re.findall(r"(\d+) ?([MG]iB)?", manual)}
    values = re.findall(r"= (?:std::int64_t\{)?([\d']+)\}?(?: << (\d+))?;", header)
    assert len(values) == header.count("constexpr")
    assert {int(n.replace("'", "")) << int(shift or 0) for n, shift in values} == stated
