"""The built program and the bundled clips, for benchmarks that drive the command line."""

from __future__ import annotations

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLIPS = sorted((ROOT / "data" / "clips").glob("*.mkv"))


def ludovec(*arguments: object) -> str:
    """Runs one command and returns what it printed; stops the benchmark if it fails."""
    command = [ROOT / "build" / "release" / "ludovec", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr.strip())
    return done.stdout
