"""Runs the jobs of `ludovec atlas`, on this machine or on a Dask cluster.

A job records and learns one game in `ludovec` processes of its own, so that a crash costs that game
alone, and sends its files back. The program runs this file as a script, gives it the plan as JSON,
and reads one line of JSON for each job that ends.
"""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any, NamedTuple

CLIP_ENDINGS = {".mkv", ".mp4", ".gif", ".webm", ".avi", ".mov", ".m4v", ".csv", ".tsv"}
STAMP = "job.json"
CONNECT_SECONDS = 20
DIE_WITH_PARENT = ["setpriv", "--pdeathsig", "TERM"]

Files = dict[str, bytes]


class Job(NamedTuple):
    game: str
    source: str  # An environment's id, or a clip's path.
    record: list[str] | None  # The arguments of `ludovec record`; None for a clip.
    version: list[int]  # Changes when the clip or its inputs do.


def atari_jobs(steps: int, seed: int) -> list[Job]:
    """One for each game that ALE registers, which leaves out those that need two players."""
    try:
        import ale_py  # noqa: F401
        import gymnasium
    except ImportError:
        sys.exit(
            "recording needs Gymnasium; in a virtual environment: pip install gymnasium ale-py"
        )
    flags = ["--steps", str(steps), "--seed", str(seed)]
    specs = [spec for spec in gymnasium.registry.values() if spec.namespace == "ALE"]
    return [Job(spec.kwargs["game"], spec.id, flags, []) for spec in specs]


def clip_jobs(folder: Path) -> list[Job]:
    """One for each video, tracks table and folder of PNGs."""
    if not folder.is_dir():
        sys.exit(f"{folder}: is not a folder of clips")
    jobs: dict[str, Job] = {}
    for path in sorted(folder.absolute().iterdir()):
        frames = list(path.glob("*.[pP][nN][gG]"))
        is_clip = frames or (path.suffix.lower() in CLIP_ENDINGS and path.is_file())
        if not is_clip or path.name.startswith(".") or path.name.lower().endswith(".inputs.csv"):
            continue
        game = path.name if frames else path.stem
        if game in jobs:
            sys.exit(f"{path}: has the same name as {jobs[game].source}; rename one")
        files = [file for file in (path, folder / f"{game}.inputs.csv", *frames) if file.exists()]
        changed = max(file.stat().st_mtime_ns for file in files)
        jobs[game] = Job(game, str(path), None, [len(files), changed])
    if not jobs:
        sys.exit(f"{folder}: holds no clips")
    return list(jobs.values())


def run_job(job: Job, program: str) -> Files:
    """Runs on a worker, with that machine's own `ludovec` if `program` is not there."""
    program = program if Path(program).exists() else "ludovec"
    # Jobs already fill the cores, so each keeps to one.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "LUDOVEC_PYTHON": sys.executable}

    def ludovec(*arguments: str | Path) -> None:
        done = subprocess.run(
            [*DIE_WITH_PARENT, program, *arguments],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            said = done.stderr.strip().rpartition("\n")[2].removeprefix("ludovec: ")
            raise RuntimeError(said or f"ludovec {arguments[0]} ended with {done.returncode}")

    with tempfile.TemporaryDirectory(prefix="ludovec-") as scratch:
        clip, learned = Path(job.source), Path(scratch, "learned")
        if job.record:
            clip = Path(scratch, f"{job.game}.mkv")
            ludovec("record", job.source, "-o", clip, *job.record)
        ludovec("atlas", "--job", clip, "-o", learned)
        return {file.name: file.read_bytes() for file in learned.iterdir()}


def run_here(jobs: list[Job], program: str) -> Iterator[tuple[Job, Any]]:
    """Each job with its future, as they end."""
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        futures = {pool.submit(run_job, job, program): job for job in jobs}
        yield from ((futures[future], future) for future in as_completed(futures))
    finally:
        pool.shutdown(cancel_futures=True)


def run_on_dask(jobs: list[Job], program: str, address: str) -> Iterator[tuple[Job, Any]]:
    """As run_here(). The scheduler gives a lost worker's jobs to another."""
    try:
        import distributed
    except ImportError:
        sys.exit("--scheduler needs Dask: pip install 'dask[distributed]'")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        sys.exit(f"{address}: cannot reach a Dask scheduler: {error}")
    with client:
        futures = {client.submit(run_job, job, program, pure=False): job for job in jobs}
        yield from ((futures[future], future) for future in distributed.as_completed(futures))


def is_stored(job: Job, folder: Path) -> bool:
    return (folder / STAMP).is_file() and (folder / STAMP).read_text() == json.dumps(job)


def store(job: Job, files: Files, folder: Path) -> None:
    """The stamp goes first and comes last, so an interrupted job is never taken as finished."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / STAMP).unlink(missing_ok=True)
    for name, content in files.items():
        (folder / Path(name).name).write_bytes(content)
    (folder / STAMP).write_text(json.dumps(job))


def choose(jobs: list[Job], games: list[str]) -> list[Job]:
    def key(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    known = {key(job.game) for job in jobs}
    for game in games:
        if key(game) not in known:
            sys.exit(f"there is no game {game!r}")
    return [job for job in jobs if not games or key(job.game) in map(key, games)]


def main(plan: dict[str, Any]) -> None:
    every = (
        clip_jobs(Path(plan["clips"])) if plan["clips"] else atari_jobs(plan["steps"], plan["seed"])
    )
    jobs = choose(every, plan["games"])
    folders = {job.game: Path(plan["folder"], "jobs", job.game) for job in jobs}

    def tell(job: Job, **outcome: str) -> None:
        print(json.dumps({"game": job.game, "total": len(jobs)} | outcome), flush=True)

    due = []
    for job in jobs:
        if is_stored(job, folders[job.game]):
            tell(job, folder=str(folders[job.game]))
        else:
            due.append(job)

    program, address = os.environ["LUDOVEC_PROGRAM"], plan["scheduler"]
    for job, future in run_on_dask(due, program, address) if address else run_here(due, program):
        try:
            files = future.result()
        except Exception as error:  # Whatever befell one game, the others go on.
            tell(job, error=str(error))
        else:
            store(job, files, folders[job.game])
            tell(job, folder=str(folders[job.game]))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
