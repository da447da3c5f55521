import json
import re
import shlex
import signal
import subprocess
import time

import psutil
import pytest

RESULT_FILES = ["entities.csv", "eval.json", "model.safetensors", "report.html"]


def test_the_demo_goes_from_pixels_to_table_1(demo):
    names = sorted(path.name for path in demo.iterdir())
    assert names == sorted(["centipede.json", "space_invaders.json", *RESULT_FILES])
    methods = json.loads((demo / "eval.json").read_text())["methods"]
    jaccard = {name: method["jaccard"] for name, method in methods.items()}
    assert (
        jaccard["vae"] <= jaccard["paper_vae"] < min(jaccard["pca"], jaccard["nearest_euclidean"])
    )
    assert (demo / "report.html").stat().st_size < 5_000_000


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_manuals_commands_run(ludovec, page, root, demo, clips, tmp_path):
    """`demo` has run already, and the servers and recorders have tests of their own."""
    (tmp_path / "ludovec-demo").symlink_to(demo)
    (tmp_path / "my_clip.mkv").symlink_to(clips / "space_invaders.mkv")
    (tmp_path / "my_clip.inputs.csv").symlink_to(clips / "space_invaders.inputs.csv")
    blocks = re.findall(r"```sh\n(.*?)```", (root / page).read_text(), re.DOTALL)
    lines = re.findall(r"^ludovec (.*)$", "".join(blocks), re.MULTILINE)
    assert len(lines) > 3
    for words in (shlex.split(line, comments=True) for line in lines):
        if words[0] not in ("demo", "explore", "record"):
            ludovec(*words, cwd=tmp_path)


def test_clips_of_one_name_stay_two_games(ludovec, tmp_path):
    for speed, game in enumerate(("a", "b"), 1):
        (tmp_path / game).mkdir()
        rows = "".join(f"{t},1,ball,{speed * t},5,2,2\n" for t in range(40))
        (tmp_path / game / "clip.csv").write_text("frame,id,class,x,y,w,h\n" + rows)
    ludovec("analyze", "a/clip.csv", "b/clip.csv", "-o", "out", cwd=tmp_path)
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["a_clip.json", "b_clip.json", *RESULT_FILES]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_earlier_results_and_leaves_no_child(ludovec, tmp_path, stop):
    (tmp_path / "eval.json").write_text("earlier")
    with subprocess.Popen([ludovec.path, "demo", "-o", tmp_path]) as run:
        process = psutil.Process(run.pid)
        while not (children := process.children()):
            assert run.poll() is None
            time.sleep(0.005)
        run.send_signal(stop)
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
