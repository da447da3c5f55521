"""Progress bars for the library's long calls."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Watcher = Callable[[str, int, int], None]
Progress = bool | Watcher | None
"""None draws a bar on a terminal or in a notebook. A function is given (stage, done, total)."""

QUIET_SECONDS = 0.3


class _Bar:
    """Makes its bar at the first report, so that a quick call neither draws nor imports one."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(leave=False, delay=QUIET_SECONDS, unit="")
        self._bar.set_description_str(stage, refresh=False)
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def watching(progress: Progress) -> Iterator[Watcher]:
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    if progress is True:
        bar = _Bar()
        try:
            yield bar
        finally:
            bar.close()
    else:
        yield progress or (lambda _stage, _done, _total: None)
