"""Games learned from pixels, played for a minute through the explorer."""

import itertools
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

MINUTE = 1200
SWEEP = 40
EXPLOSION = 12
X, Y = 0, 1


@pytest.fixture(scope="module")
def arcade(serve, learned):
    with serve(learned) as running:
        yield running


def sweep(frame, _player):
    return 1 if (frame["step"] + SWEEP // 2) // SWEEP % 2 else -1


def meet_the_ball(frame, player):
    paddles = [one["box"] for one in frame["entities"] if one["cls"] == player]
    others = [one["box"] for one in frame["entities"] if one["cls"] != player]
    balls = [box for box in others if max(box[2:]) <= 4]
    if not paddles or not balls:
        return 0
    offset = balls[0][Y] - (paddles[0][Y] + paddles[0][3] // 2)
    return (offset > 7) - (offset < -7)


class Run:
    """A minute in which the player taps fire, and goes the way that `steer` says: -1, 0 or 1."""

    def __init__(self, server, game, directions, steer=sweep):
        classes = server.call("GET", "game", game=game)["classes"]
        self.player = next(i for i, cls in enumerate(classes) if cls["player"])
        frames = [server.call("POST", "start", game=game, seed=0)]
        self.signs = []
        for step in range(MINUTE):
            self.signs.append(sign := steer(frames[-1], self.player))
            buttons = ",".join([directions[sign > 0]] * abs(sign) + ["FIRE"] * (step % 4 < 2))
            frames.append(
                server.call("POST", "step", session=frames[0]["session"], buttons=buttons)
            )
        self.frames = [{one["id"]: one for one in frame["entities"]} for frame in frames]
        self.steps = list(itertools.pairwise(self.frames))

    def moves(self, axis):
        """(step, entity, distance) for each move along an axis."""
        for step, (before, after) in enumerate(self.steps):
            for key in before.keys() & after.keys():
                if distance := after[key]["box"][axis] - before[key]["box"][axis]:
                    yield step, after[key], distance

    def check_player_obeys(self, axis):
        own = [(step, d) for step, one, d in self.moves(axis) if one["cls"] == self.player]
        steered = [d * self.signs[step] for step, d in own if self.signs[step]]
        assert sum(d > 0 for d in steered) > 0.75 * len(steered)
        for quarter in range(4):
            assert sum(step * 4 // MINUTE == quarter for step, _ in own) > 10

    def crowd(self, axis):
        """The class that makes the most moves."""
        return Counter(one["cls"] for _, one, _ in self.moves(axis)).most_common(1)[0][0]

    def turns(self, cls):
        """The most times that one entity of the class turned round in x."""
        headings = {}
        for _, one, distance in self.moves(X):
            if one["cls"] == cls:
                headings.setdefault(one["id"], []).append(distance > 0)
        return max(sum(a != b for a, b in itertools.pairwise(run)) for run in headings.values())

    def returns(self):
        """How often something that came rightwards left the player's side going left."""
        headings, count = {}, 0
        for step, one, distance in self.moves(X):
            if one["cls"] != self.player and headings.get(one["id"], 0) > 0 > distance:
                count += self.beside_player(step, one, 10)
            headings[one["id"]] = distance
        return count

    def beside_player(self, step, entity, pixels):
        present = self.frames[step].values()
        return any(one["cls"] == self.player and near(one, entity, pixels) for one in present)

    def shots(self):
        """The ids of what appeared beside the player and flew up."""
        rising = {one["id"] for _, one, distance in self.moves(Y) if distance < 0}
        return {
            key
            for step, (before, after) in enumerate(self.steps)
            for key in (after.keys() - before.keys()) & rising
            if self.beside_player(step, after[key], 30)
        }

    def kills(self, cls):
        """How many of the class vanished once hit by a shot, or after their explosion."""
        shots = self.shots()
        speed = max(-distance for _, one, distance in self.moves(Y) if one["id"] in shots)

        def path(shot):
            """A quick shot hits what lies in its next step."""
            x, y, w, h = shot["box"]
            return {"box": [x, y - speed, w, h + speed]}

        return sum(
            any(
                near(frame[key], path(frame[shot]), 4)
                for frame in self.frames[max(0, step - EXPLOSION) : step + 1]
                if key in frame
                for shot in shots & frame.keys()
            )
            for step, (before, after) in enumerate(self.steps)
            for key in before.keys() - after.keys()
            if before[key]["cls"] == cls
        )


def near(a, b, pixels):
    a, b = a["box"], b["box"]
    return all(max(a[i] - b[i] - b[i + 2], b[i] - a[i] - a[i + 2]) <= pixels for i in (X, Y))


def game_id(server, name):
    return [game["name"] for game in server.call("GET", "overview")["games"]].index(name)


@pytest.mark.parametrize("name", ["space_invaders", "centipede"])
def test_player_moves_and_fires_and_the_crowd_marches_turns_and_dies(arcade, name):
    run = Run(arcade, game_id(arcade, name), ["LEFT", "RIGHT"])
    run.check_player_obeys(X)
    assert len(run.shots()) >= 10
    assert run.turns(run.crowd(X)) >= 1
    assert run.kills(run.crowd(X)) >= 3


def test_pong_has_a_paddle_and_a_ball_that_comes_back(arcade):
    # The console's RIGHT moves the paddle up.
    run = Run(arcade, game_id(arcade, "pong"), ["RIGHT", "LEFT"], meet_the_ball)
    run.check_player_obeys(Y)
    assert run.returns() >= 3
    assert any(step > 0.9 * MINUTE for step, _, _ in run.moves(X))


def test_remix_of_space_invaders_with_centipede(arcade):
    invaders = game_id(arcade, "space_invaders")
    offers = (arcade.call("POST", "propose", game=invaders, seed=seed) for seed in range(5))
    remix = next(offer for three in offers for offer in three if "centipede" in offer["title"])
    run = Run(arcade, remix["game"], ["LEFT", "RIGHT"])
    run.check_player_obeys(X)
    assert len(run.shots()) >= 10


@pytest.mark.parametrize("name", ["space_invaders", "centipede", "pong"])
def test_keys_fire_the_rules_of_the_player(arcade, page, name):
    page.goto(arcade.url + "#play")
    page.locator("#play-game").select_option(name)
    download = page.get_by_role("link", name="Download")
    expect(download).to_have_attribute("href", re.compile(f"game={game_id(arcade, name)}$"))
    page.get_by_role("button", name="Start", exact=True).click()
    page.keyboard.down("ArrowUp" if name == "pong" else "ArrowRight")
    expect(page.locator(".rule.fired", has_text="RIGHT").first).to_be_attached()
