"""`ludovec track` on footage of a toy game: a red ship that drifts and a green rock that falls."""

import csv
import json
import os
import subprocess
import time
from pathlib import Path

import pytest

WIDTH, HEIGHT, FRAMES = 160, 210, 48
SHIP = (0x18, 0x3C, 0xFF, 0xDB, 0x81)
ROCK = (0x3E, 0x7F, 0x6B, 0x7F, 0x3E, 0x1C)


def ship_at(frame):
    return 10 + 2 * frame, 170 - frame // 2


def rock_at(frame):
    return 120 - frame, 20 + 2 * frame


def screen(frame):
    pixels = bytearray(3 * WIDTH * HEIGHT)
    for shape, place, colour in (
        (SHIP, ship_at, b"\xd8\x50\x48"),
        (ROCK, rock_at, b"\x5c\xba\x5c"),
    ):
        left, top = place(frame)
        for y, bits in enumerate(shape):
            for x in (x for x in range(8) if bits >> x & 1):
                at = 3 * ((top + y) * WIDTH + left + x)
                pixels[at : at + 3] = colour
    return pixels


def encode(path, encoding="-c:v libx264rgb -qp 0"):
    raw = f"ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -i - {encoding}"
    frames = b"".join(map(screen, range(FRAMES)))
    subprocess.run([*raw.split(), f"file:{path}"], input=frames, check=True)
    return path


def paths_in(table):
    """The corners that each entity passes through."""
    paths = {}
    with table.open(newline="") as file:
        for row in csv.DictReader(file):
            paths.setdefault(row["id"], []).append((int(row["x"]), int(row["y"])))
    return sorted(paths.values())


def true_paths(frames=range(FRAMES)):
    return [[place(frame) for frame in frames] for place in (ship_at, rock_at)]


def fake_ffmpeg(folder, script):
    program = folder / "fake-ffmpeg"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    return {**os.environ, "LUDOVEC_FFMPEG": str(program)}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return encode(tmp_path_factory.mktemp("toy") / "toy.mkv")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("-é clip:1.mkv", "-c:v libx264rgb -qp 0"),
        ("lossy.mp4", "-pix_fmt yuv420p"),
        ("framed.mp4", "-vf scale=400:460,pad=460:500:30:10:white -pix_fmt yuv420p"),
    ],
)
def test_finds_the_entities_in_the_games_own_pixels(ludovec, tmp_path, name, encoding):
    encode(tmp_path / name, encoding)
    done = ludovec("track", "-o", "t.csv", "--json", "--", name, cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (result["frames"], result["width"], result["height"]) == (FRAMES, WIDTH, HEIGHT)
    assert [cls["entities"] for cls in result["classes"]] == [1, 1]
    assert paths_in(tmp_path / "t.csv") == true_paths()


def test_keeps_a_range_of_frames(ludovec, clip, tmp_path):
    done = ludovec("track", clip, "-o", tmp_path / "t.csv", "--frames", "8:40")
    assert "frames: 32" in done.stdout
    assert paths_in(tmp_path / "t.csv") == true_paths(range(8, 40))


def test_like_keeps_renamed_classes(ludovec, clip, tmp_path):
    game = tmp_path / "game.json"
    ludovec("learn", clip, "-o", game)
    name = json.loads(game.read_text())["classes"][0]["name"]
    game.write_text(game.read_text().replace(f'"{name}"', '"hero"'))
    assert "hero" in ludovec("track", clip, "-o", tmp_path / "t.csv", "--like", game).stdout


@pytest.mark.parametrize("name", ["overlay.mp4", "overlay.gif"])
def test_overlay_has_a_picture_for_each_frame(ludovec, clip, tmp_path, name):
    ludovec("track", clip, "-o", tmp_path / "t.csv", "--frames", ":9", "--overlay", tmp_path / name)
    dots = ["-s", "1x1", "-pix_fmt", "gray", "-f", "rawvideo", "-"]
    assert (
        len(subprocess.check_output(["ffmpeg", "-v", "error", "-i", tmp_path / name, *dots])) == 9
    )


def test_bad_footage_leaves_no_output(ludovec, clip, tmp_path):
    cut = tmp_path / "cut.mkv"
    cut.write_bytes(clip.read_bytes()[:-400])
    outputs = ["-o", tmp_path / "t.csv", "--overlay", tmp_path / "o.mp4"]
    assert "cut off" in ludovec.refuses("track", cut, *outputs)
    assert list(tmp_path.iterdir()) == [cut]


def test_says_how_to_get_a_missing_ffmpeg(ludovec, clip, tmp_path):
    message = ludovec.refuses("track", clip, "-o", tmp_path / "t.csv", env={"PATH": str(tmp_path)})
    assert "install" in message


@pytest.mark.parametrize("end", ["kill -9 $$", "exit 1"])
def test_a_dying_ffmpeg_is_not_taken_for_the_end(ludovec, clip, tmp_path, end):
    env = fake_ffmpeg(tmp_path, f"printf 'P6\\n1 1\\n255\\nabc'; {end}")
    assert "ffmpeg" in ludovec.refuses("track", clip, "-o", tmp_path / "t.csv", env=env)
    assert not (tmp_path / "t.csv").exists()


def test_a_kill_leaves_no_child(ludovec, clip, tmp_path):
    env = fake_ffmpeg(tmp_path, "echo $$ > new; mv new pid; exec sleep 100")
    command = [ludovec.path, "track", clip, "-o", "t.csv"]
    with subprocess.Popen(command, env=env, cwd=tmp_path) as parent:
        wait_until((tmp_path / "pid").exists)
        parent.kill()
    program = Path("/proc", (tmp_path / "pid").read_text().strip(), "exe")
    wait_until(lambda: not program.exists())
