import csv
import json
import os
import subprocess

import ale_py
import gymnasium
import numpy as np


def test_footage_is_what_replaying_the_inputs_shows(ludovec, tmp_path):
    clip = tmp_path / "-my pong: é.mkv"
    ludovec("record", "ALE/Pong-v5", "-o", clip, "--steps", 60, "--seed", 4)
    decode = ["ffmpeg", "-i", f"file:{clip}", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    decoded = subprocess.run(decode, capture_output=True, check=True)
    frames = np.frombuffer(decoded.stdout, np.uint8).reshape(60, 210, 160, 3)
    with clip.with_suffix(".inputs.csv").open() as file:
        actions = [row["action"] for row in csv.DictReader(file)]

    stored = json.loads(decoded.stderr.decode().split("LUDOVEC")[1].split("\n")[0].lstrip(" :"))
    assert stored["versions"]["ale-py"] == ale_py.__version__
    settings = {name: stored[name] for name in ("frameskip", "repeat_action_probability")}
    assert settings == {"frameskip": 3, "repeat_action_probability": 0}

    env = gymnasium.make(stored["environment"], render_mode="rgb_array", **settings)
    env.reset(seed=stored["seed"])
    for frame, action in zip(frames, actions, strict=True):
        assert np.array_equal(env.render(), frame)
        env.step(env.unwrapped.get_action_meanings().index(action))
    assert len(set(actions)) > 2


def test_each_fault_is_one_line_and_leaves_nothing(ludovec, tmp_path):
    def refusal(game="ALE/Pong-v5", name="a.mkv", **variables):
        return ludovec.refuses("record", game, "-o", tmp_path / name, env=os.environ | variables)

    assert "Pong" in refusal("ALE/Pongg-v5")
    assert ".mkv" in refusal(name="a.mp4")
    assert "install" in refusal(LUDOVEC_PYTHON="no-such-python")
    assert "install" in refusal(LUDOVEC_FFMPEG="no-such-ffmpeg")
    assert "ffmpeg failed" in refusal(LUDOVEC_FFMPEG="false")
    assert not list(tmp_path.iterdir())
