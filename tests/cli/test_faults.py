"""Whatever goes wrong, a command says so in one line and leaves every file as it was."""

import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

# Each command that writes a file: its arguments, an output, and the files that it reads.
WRITERS = [
    ("track toy.csv", "out.csv", "toy.csv toy.inputs.csv"),
    ("learn toy.csv --inputs toy.inputs.csv", "out.json", "toy.csv toy.inputs.csv"),
    ("predict toy.json toy.csv", "out.csv", "toy.json toy.csv"),
    ("predict toy.json toy.csv --rollout 20", "out.gif", ""),
    ("entities toy.json dump.txt", "out.csv", "toy.json dump.txt"),
    ("train entities.csv --epochs 1", "out.safetensors", "entities.csv"),
    ("embed . entities.csv", "out.npy", "model.safetensors entities.csv"),
    ("decode model.safetensors z.csv", "out.csv", "model.safetensors z.csv"),
    ("sample .", "out.csv", "model.safetensors"),
    ("blend . entities.csv:1 ship", "out.csv", "model.safetensors entities.csv"),
    ("vary . entities.csv:1", "out.csv", "model.safetensors entities.csv"),
    ("map . entities.csv --iterations 9", "out.svg", "model.safetensors entities.csv"),
]


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def fill_the_disk(room=100):
    """Past `room` bytes, a write fails as it does on a full disk."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))


def last_line_of_failure(ludovec, *args, **options):
    before = contents()
    done = subprocess.run([ludovec.path, *args], capture_output=True, text=True, **options)
    assert done.returncode in (1, 2), (args, done.stderr)
    assert contents() == before
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize(("command", "output", "inputs"), WRITERS)
def test_a_command_harms_no_file(ludovec, toy, command, output, inputs):
    def failure(path, **options):
        return last_line_of_failure(ludovec, *command.split(), "-o", path, **options)

    Path(output).write_text("earlier")
    room = 5000 if output.endswith(".gif") else 100  # The cap also falls on ffmpeg's log.
    assert output in failure(output, preexec_fn=lambda: fill_the_disk(room))
    assert "cannot write" in failure(f"missing/{output}")
    assert "cannot write" in failure(f"/proc/{output}")
    assert "empty" in failure("")
    for name in inputs.split():
        Path(f"link-{name}").symlink_to(name)
        assert "input" in failure(name)
        assert "input" in failure(f"link-{name}")


def test_a_full_disk_keeps_the_whole_of_earlier_results(ludovec, toy):
    message = last_line_of_failure(
        ludovec, "analyze", "toy.csv", "-o", ".", preexec_fn=fill_the_disk
    )
    assert "toy.json: cannot write" in message


def test_results_do_not_replace_a_clip(ludovec, toy):
    Path("toy.csv").replace("entities.csv")
    assert "output" in last_line_of_failure(ludovec, "analyze", "entities.csv", "-o", ".")


def test_a_frame_of_a_folder_is_an_input(ludovec, toy):
    Image.new("RGB", (8, 8)).save("1.png")
    assert "input" in last_line_of_failure(ludovec, "track", ".", "-o", "1.png")


def test_a_result_that_cannot_be_printed_is_a_failure(ludovec, toy):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [ludovec.path, "rules", "toy.json"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 1
    assert "cannot write" in done.stderr


def test_an_output_may_be_a_pipe(ludovec, toy):
    piped = ludovec("entities", "toy.json", "-o", "/dev/stdout").stdout
    assert piped.startswith(Path("entities.csv").read_text())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stop_in_the_middle_of_writing_leaves_no_trace(ludovec, toy, stop):
    before = contents()
    command = [ludovec.path, "sample", ".", "-n", "500000", "-o", "entities.csv"]
    with subprocess.Popen(command) as run:
        process = psutil.Process(run.pid)
        while process.io_counters().write_chars < 100_000:
            assert run.poll() is None
            time.sleep(0.002)
        run.send_signal(stop)
    assert run.returncode == -stop
    assert contents() == before


def test_an_ffmpeg_that_dies_while_writing_keeps_the_earlier_video(ludovec, toy):
    Path("out.gif").write_text("earlier")
    Path("ffmpeg").write_text("#!/bin/sh\nprintf GIF89a; kill -9 $$\n")
    Path("ffmpeg").chmod(0o755)
    command = ["predict", "toy.json", "toy.csv", "--rollout", "9", "-o", "out.gif"]
    env = os.environ | {"LUDOVEC_FFMPEG": str(toy / "ffmpeg")}
    assert "ffmpeg" in last_line_of_failure(ludovec, *command, env=env)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e30])
def test_a_wild_vector_is_refused(ludovec, toy, value):
    np.save("z.npy", np.full((2, 25), value))
    assert "row 1" in last_line_of_failure(ludovec, "decode", ".", "z.npy", "-o", "out.csv")


def test_one_still_entity_gives_no_nan(ludovec, toy):
    Path("one.csv").write_text("frame,id,class,x,y,w,h\n0,1,a,0,0,0,0\n1,1,a,0,0,0,0\n")
    for command in (
        "analyze one.csv -o out",
        "predict out/one.json one.csv",
        "embed out one.csv -o out/z.csv",
        "sample out -o out/new.csv",
        "map out one.csv -o out/map.svg",
        "similar . one.csv",
        "similar . one.csv toy.json --games",
    ):
        assert not re.search(r"\b(nan|inf)\b", ludovec(*command.split()).stdout), command
    for path in Path("out").iterdir():
        assert not re.search(rb"[ ,:\"(-](nan|inf)[ ,\"%)\n]", path.read_bytes()), path
