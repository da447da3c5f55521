import pickle
from types import SimpleNamespace

import gymnasium
import numpy as np
import pandas as pd
import pytest
from gymnasium.utils.env_checker import check_env

import ludovec as lv
from ludovec.gym import GameEnv


def test_frames_in_memory_give_a_game_that_predicts_them(toy, tracks, game):
    assert "player" in [cls.name for cls in tracks.classes]
    assert tracks.rows.shape == (800, 8)
    assert any("RIGHT" in rule for rule in game.rules)
    score = lv.predict(game, *toy).score
    assert score.exact > 0.95 > score.constant_velocity
    assert "data:image/png" in game._repr_html_()


def test_python_and_the_program_learn_the_same_game(ludovec, tracks, toy, tmp_path):
    lv.save(tracks, tmp_path / "toy.csv")
    inputs = pd.DataFrame({"frame": range(400), "action": toy[1]})
    inputs.to_csv(tmp_path / "toy.inputs.csv")
    ludovec("learn", tmp_path / "toy.csv", "-o", tmp_path / "toy.json")
    expected = lv.load(tmp_path / "toy.json").to_json()
    assert lv.learn(tracks.to_pandas(), inputs=inputs, name="toy").to_json() == expected


def test_a_dataframe_reads_alike_in_any_spelling(tracks):
    table = tracks.to_pandas()
    other = table.rename(columns=str.upper).astype({"X": float}).sample(frac=1, random_state=0)
    assert lv.track(other) == lv.track(table)
    with pytest.raises(lv.InputError, match=r"DataFrame.*line 2, column 'x'"):
        lv.track(table.assign(x="left"))


def test_objects_of_another_detector_are_linked():
    ball = SimpleNamespace(category="Ball", xywh=None)

    def steps():
        for t in range(30):
            ball.xywh = (3 * t, 7, 2, 2)
            yield [ball, None]

    table = lv.track(lv.detections(steps())).to_pandas()
    assert table["id"].nunique() == 1
    assert table["x"].tolist() == list(range(0, 90, 3))


def test_faults_are_python_exceptions(toy, game, tmp_path):
    with pytest.raises(ValueError, match=r"missing\.mkv"):
        lv.track(tmp_path / "missing.mkv")
    with pytest.raises(lv.InputError, match="uint8"):
        lv.track(toy[0].astype(float))
    with pytest.raises(lv.InputError, match="400"):
        lv.track(toy[0], ["NOOP"])
    with pytest.raises(OSError, match="cannot write"):
        lv.save(game, tmp_path / "no/game.json")


def test_values_pickle(tracks, game):
    score = lv.predict(game, tracks).score
    assert pickle.loads(pickle.dumps(tracks)) == tracks
    assert pickle.loads(pickle.dumps(game)).to_json() == game.to_json()
    assert pickle.loads(pickle.dumps(score)).classes[0].exact == score.classes[0].exact


@pytest.mark.parametrize("observation", ["entities", "pixels"])
def test_a_game_is_a_gymnasium_environment(game, observation):
    env = gymnasium.make(
        "ludovec/Game-v0", game=game, observation=observation, render_mode="rgb_array"
    )
    check_env(env.unwrapped)
    assert env.reset()[0].shape[-1] == (3 if observation == "pixels" else 5)


def test_the_users_reward_sees_the_step(game):
    player = [cls.name for cls in game.classes].index("player")

    def moved(before, after):
        return after[after[:, 1] == player][0, 2] - before[before[:, 1] == player][0, 2]

    env = GameEnv(game, moved)
    env.reset(seed=0)
    assert env.step(env.get_action_meanings().index("RIGHT"))[1] == 2


def test_record_takes_the_users_environment_and_policy(game, tmp_path):
    env = GameEnv(game, render_mode="rgb_array")
    seen = []

    def policy(observation):
        seen.append(observation)
        return len(seen) // 5 % env.action_space.n

    again = lv.track(lv.record(env, tmp_path / "clip.mkv", steps=80, policy=policy), like=game)
    assert again.inputs.actions == [game.actions[t // 5 % 3] for t in range(1, 81)]
    assert np.array_equal(np.sort(again.rows[again.rows[:, 0] == 40, 3]), np.sort(seen[40][:2, 1]))
