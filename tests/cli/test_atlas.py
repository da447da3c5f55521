import json
import os
import signal
import subprocess
import time

import distributed
import pytest

SMALL_ATLAS = ["atlas", "--games", "pong", "Breakout", "boxing", "--steps", "100"]


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


@pytest.fixture(scope="module")
def local_atlas(ludovec, tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlas")
    ludovec(*SMALL_ATLAS, "-o", folder)
    return files_of(folder)


def test_a_killed_run_resumes_without_redoing_finished_games(ludovec, local_atlas, tmp_path):
    with subprocess.Popen([ludovec.path, *SMALL_ATLAS, "-o", tmp_path]) as run:
        stamp = wait_for(lambda: [s for s in tmp_path.glob("jobs/*/job.json") if s.stat().st_size])[
            0
        ]
        run.kill()
    written = stamp.stat().st_mtime_ns
    ludovec(*SMALL_ATLAS, "-o", tmp_path)
    assert stamp.stat().st_mtime_ns == written
    assert files_of(tmp_path) == local_atlas


@pytest.mark.filterwarnings("ignore")
def test_dask_gives_the_same_atlas_though_a_worker_dies(ludovec, local_atlas, tmp_path):
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**settings) as cluster, distributed.Client(cluster) as client:
        pids = client.run(os.getpid)
        command = [
            ludovec.path,
            *SMALL_ATLAS,
            "-o",
            tmp_path,
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command) as run:
            busy = wait_for(
                lambda: [worker for worker, jobs in client.processing().items() if jobs]
            )
            os.kill(pids[busy[0]], signal.SIGKILL)
    assert run.returncode == 0
    assert files_of(tmp_path) == local_atlas


def test_a_bad_clip_is_reported_and_the_others_go_on(ludovec, tmp_path):
    clips = tmp_path / "clips"
    clips.mkdir()
    rows = "".join(f"{t},1,ball,{t % 20},5,2,2\n" for t in range(90))
    (clips / "good.csv").write_text("frame,id,class,x,y,w,h\n" + rows)
    (clips / "bad.mp4").write_text("not a video")
    (clips / "notes.md").write_text("not a clip")
    done = ludovec("atlas", clips, "-o", tmp_path / "atlas", "--json")
    result = json.loads(done.stdout)
    assert list(result["games"]) == ["good"]
    assert "bad.mp4" in result["failed"]["bad"]


def test_the_bundled_atlas_knows_what_a_new_clip_is_like(ludovec, clips, root):
    assert sum(path.stat().st_size for path in (root / "data/atlas").iterdir()) < 10_000_000
    assert ":player" in ludovec("similar", "atlas", "space_invaders:player").stdout
    clip = clips / "space_invaders.mkv"
    found = json.loads(ludovec("similar", "atlas", clip, "--frames", "0:1500", "--json").stdout)
    assert found["games"][0]["resembles"] == "space_invaders"
