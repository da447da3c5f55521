"""The `ludovec` command of the wheel. It lies outside the package, to start without NumPy."""

import os
import sys
from importlib.machinery import PathFinder


def use_packaged_ffmpeg() -> None:
    """Points the library at imageio-ffmpeg's program, unless the user has named another."""
    # Importing that package to ask it would take longer than most commands do.
    spec = PathFinder.find_spec("imageio_ffmpeg")
    if spec and spec.origin:
        folder = os.path.join(os.path.dirname(spec.origin), "binaries")
        for name in os.listdir(folder):
            if name.startswith("ffmpeg"):
                os.environ.setdefault("LUDOVEC_FFMPEG", os.path.join(folder, name))


def main() -> None:
    use_packaged_ffmpeg()
    os.environ.setdefault("LUDOVEC_PYTHON", sys.executable)
    program = os.path.join(os.path.dirname(__file__), "ludovec", "bin", "ludovec")
    os.execv(program, [program, *sys.argv[1:]])
