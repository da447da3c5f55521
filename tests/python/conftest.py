import numpy as np
import pytest

import ludovec as lv


@pytest.fixture(scope="session")
def toy():
    """Frames and actions of a paddle that follows the buttons, under a ball that bounces."""
    rng = np.random.default_rng(0)
    frames = np.zeros((400, 64, 96, 3), np.uint8)
    actions, paddle, ball, speed = [], 40, 10, 2
    for t, frame in enumerate(frames):
        frame[54:58, paddle : paddle + 10] = (40, 200, 60)
        frame[20:24, ball : ball + 4] = (230, 230, 40)
        if t % 4 == 0:
            held = str(rng.choice(["LEFT", "RIGHT", "NOOP"]))
        actions.append(held)
        paddle = min(max(paddle + {"LEFT": -2, "RIGHT": 2, "NOOP": 0}[held], 4), 82)
        speed = speed if 6 < ball + speed < 86 else -speed
        ball += speed
    return frames, actions


@pytest.fixture(scope="session")
def tracks(toy):
    return lv.track(*toy)


@pytest.fixture(scope="session")
def game(tracks):
    return lv.learn(tracks, name="toy")


@pytest.fixture(scope="session")
def model(game):
    return lv.train(game)
