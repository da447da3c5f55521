"""What the end-to-end tests share: the built program, and the bundled clips."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# `record` and `atlas` need the Python that has Gymnasium.
os.environ["LUDOVEC_PYTHON"] = sys.executable

# A shell's background job ignores Ctrl-C, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Program:
    """Runs the release binary. `ludovec(...)` expects success and returns the finished process."""

    path = ROOT / "build/release/ludovec"

    def __call__(self, *args, status=0, **options):
        done = subprocess.run(
            [self.path, *map(str, args)], capture_output=True, text=True, check=False, **options
        )
        assert done.returncode == status, done.stderr
        return done

    def refuses(self, *args, status=1, **options):
        """Expects one line on stderr, and returns it."""
        message = self(*args, status=status, **options).stderr
        assert message.startswith("ludovec: ")
        assert message.count("\n") == 1, message
        return message


@pytest.fixture(scope="session")
def ludovec():
    return Program()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def clips():
    return ROOT / "data/clips"


@pytest.fixture(scope="session")
def demo(ludovec, tmp_path_factory):
    """The folder that `ludovec demo` writes. Tests only read it."""
    folder = tmp_path_factory.mktemp("demo")
    ludovec("demo", "-o", folder)
    return folder
