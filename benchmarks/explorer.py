"""How quickly the explorer answers and draws, measured inside Chromium on the demo's results.

The map is real: a table of `--points` entity states, embedded and laid out by the server.
"""

import argparse
import contextlib
import csv
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

LUDOVEC = Path(__file__).parents[1] / "build/release/ludovec"
CALLS = 600

# From the call to its parsed answer; for a step, to its decoded picture.
TIME_CALLS = """async (calls) => {
  const { api } = await import("./api.js");
  const { loadImage } = await import("./catalogue.js");
  const { games, classes } = await api.overview();
  const { session } = await api.start(games.findIndex(({ name }) => name === "space_invaders"), 0);
  const buttons = (i) => [i % 80 < 40 ? "RIGHT" : "LEFT", "FIRE"];
  const jobs = {
    "Blend": (i) => api.blend({ cls: i % classes.length }, { cls: 0 }, i / calls),
    "Game step": async (i) => loadImage((await api.step(session, buttons(i))).screen),
  };
  const times = {};
  for (const [name, job] of Object.entries(jobs)) {
    times[name] = [];
    for (let i = 0; i < calls; i++) {
      const start = performance.now();
      await job(i);
      times[name].push(performance.now() - start);
    }
  }
  return times;
}"""

# Zooms in and out by the wheel, one notch for each frame, from the whole map.
TIME_FRAMES = """async (frames) => {
  const { MapPainter } = await import("./map_painter.js");
  const drawing = [];
  const draw = MapPainter.prototype.draw;
  MapPainter.prototype.draw = function (...given) {
    const start = performance.now();
    draw.apply(this, given);
    drawing.push(performance.now() - start);
  };
  const canvas = document.getElementById("map-canvas");
  const between = [];
  let before = await new Promise(requestAnimationFrame);
  for (let i = 0; i < frames; i++) {
    const deltaY = i % 120 < 60 ? -15 : 15;
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 640, clientY: 400 }));
    const now = await new Promise(requestAnimationFrame);
    between.push(now - before);
    before = now;
  }
  return { "Map, drawing a frame": drawing, "Map, from frame to frame": between };
}"""


def enlarge(results, folder, points):
    """Copies the results, with a table of `points` rows: the real ones, at shifted positions."""
    shutil.copytree(results, folder)
    with (results / "entities.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    draws = random.Random(0)
    with (folder / "entities.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        for row in draws.choices(rows, k=points):
            axes = ("position_x", "position_y")
            writer.writerow(row | {axis: int(row[axis]) + draws.randint(-20, 20) for axis in axes})


@contextlib.contextmanager
def serving(folder):
    command = [LUDOVEC, "explore", folder, "--points", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


def measure(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        start = time.perf_counter()
        page.goto(url)
        caption = page.wait_for_selector("#map-caption:not(:empty)", timeout=0).inner_text()
        print(f"{caption} in {time.perf_counter() - start:.0f} s")
        return page.evaluate(TIME_CALLS, CALLS) | page.evaluate(TIME_FRAMES, CALLS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=100_000)
    parser.add_argument("--results", type=Path, help="the folder of an earlier demo")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = arguments.results or Path(scratch, "demo")
        if not arguments.results:
            subprocess.run([LUDOVEC, "demo", "-o", results], check=True, capture_output=True)
        enlarge(results, Path(scratch, "large"), arguments.points)
        with serving(Path(scratch, "large")) as url:
            times = measure(url)
    print(f"{'Milliseconds':26}{'median':>8}{'95%':>8}{'99%':>8}")
    for name, values in times.items():
        cuts = statistics.quantiles(values, n=100)
        print(f"{name:26}{cuts[49]:8.1f}{cuts[94]:8.1f}{cuts[98]:8.1f}")


if __name__ == "__main__":
    main()
