"""Folders of results, servers for them, and a Chromium page that fails on any console error."""

import base64
import contextlib
import io
import json
import shutil
import subprocess
import urllib.parse
import urllib.request

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>"


class Server:
    def __init__(self, url, process):
        self.url = url
        self.port = urllib.parse.urlsplit(url).port
        self.process = process

    def call(self, method, name, **query):
        address = f"{self.url}api/{name}?{urllib.parse.urlencode(query)}"
        with urllib.request.urlopen(urllib.request.Request(address, method=method)) as answer:
            return json.load(answer)


@pytest.fixture(scope="session")
def serve(ludovec):
    @contextlib.contextmanager
    def serving(folder, *options):
        command = [ludovec.path, "explore", folder, "--json", *map(str, options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield Server(json.loads(process.stdout.readline())["url"], process)
            finally:
                process.kill()

    return serving


def picture(size, colour):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def toy_class(name, size, velocity, colour, behaviour, **more):
    positions = [number for x in range(10, 90, 4) for number in (x, 10 * size[1])]
    return {
        "name": name,
        "bounds": {"area": [0, 0, 120, 100], "at_edge": "turns"},
        "behaviour": dict(zip(["follows_buttons", "speed"], behaviour, strict=True)),
        "sprites": [picture(size, colour)],
        "states": [{"size": size, "velocity": velocity, "positions": positions}],
        **more,
    }


def toy_rule(cls, does, outcome, *conditions):
    return {"class": cls, "does": does, "conditions": conditions, "outcomes": [outcome]}


def toy_game(name, player, enemy, enemy_size, enemy_speed):
    """A player that walks left and right, and an enemy that paces until the player touches it."""
    left, right = ({"fact": "button", "button": button, "is": 1} for button in ("LEFT", "RIGHT"))
    return {
        "format_version": 1,
        "name": name,
        "width": 120,
        "height": 100,
        "actions": ["LEFT", "NOOP", "RIGHT"],
        "background": picture((120, 100), "navy"),
        "classes": [
            toy_class(player, [8, 8], [3, 0], "lime", [1, 0.5], player=True),
            toy_class(enemy, enemy_size, [enemy_speed, 0], "red", [0, enemy_speed / 5]),
        ],
        "rules": [
            toy_rule(player, "move_x", {"velocity": -3}, left),
            toy_rule(player, "move_x", {"velocity": 3}, right),
            toy_rule(player, "move_x", {"velocity": 0}),
            toy_rule(enemy, "move_x", {"fact": "velocity_x"}),
            toy_rule(enemy, "vanish", {}, {"fact": "gap", "class": player, "max": 0}),
        ],
        "start": {
            "entities": [
                {"class": player, "box": [56, 80, 8, 8]},
                {"class": enemy, "box": [100, 80, *enemy_size], "velocities": [enemy_speed, 0]},
            ]
        },
    }


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def toys(ludovec, tmp_path_factory):
    """The results of two small games whose rules are known."""
    folder = tmp_path_factory.mktemp("toys")
    games = [
        toy_game("meadow", "farmer", "rabbit", [4, 4], 1),
        toy_game("space", "ship", HOSTILE, [12, 6], 5),
    ]
    files = [folder / f"{game['name']}.json" for game in games]
    for file, game in zip(files, games, strict=True):
        file.write_text(json.dumps(game))
    ludovec("entities", *files, "-o", folder / "entities.csv")
    ludovec("train", folder / "entities.csv", "-o", folder / "model.safetensors")
    return folder


@pytest.fixture(scope="session")
def server(serve, toys):
    with serve(toys) as running:
        yield running


@pytest.fixture(scope="session")
def learned(ludovec, demo, tmp_path_factory):
    """Space Invaders, Centipede and Pong, from pixels."""
    pong = tmp_path_factory.mktemp("clips") / "pong.mkv"
    ludovec("record", "ALE/Pong-v5", "-o", pong, "--steps", 2000)
    folder = tmp_path_factory.mktemp("learned")
    ludovec("learn", pong, "-o", folder / "pong.json")
    for name in "space_invaders.json", "centipede.json":
        shutil.copy(demo / name, folder)
    ludovec("train", *sorted(folder.iterdir()), "-o", folder / "model.safetensors")
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def errors():
    """What went wrong in the page. A test that causes errors on purpose takes them out."""
    found = []
    yield found
    assert not found


@pytest.fixture
def page(browser, errors):
    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "file:")):
            errors.append(f"asked for {request.url}")

    with browser.new_context(viewport={"width": 1200, "height": 720}) as context:
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("dialog", lambda dialog: (errors.append("a script ran"), dialog.dismiss()))
        page.on("request", check_request)
        yield page
