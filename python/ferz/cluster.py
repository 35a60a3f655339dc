"""Spreads a count over a Dask cluster. Only the driver touches the job folder, so workers need no shared disk."""

from __future__ import annotations

import argparse
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import Board, Options, __version__, _native, _question

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

# Long enough to hide the scheduler's cost, and short enough that a lost task matters little.
TASK_SECONDS = 0.5
MAX_SHARDS_A_TASK = 256
TASKS_A_THREAD = 2
MAX_LOSSES = 10

_lock = threading.Lock()
_workers: dict[str, _native.Worker] = {}


def _compute(version: str, manifest: str, shards: list[int]) -> tuple[list[str], float]:
    """Runs on a worker, which keeps the latest job's lists for its next task."""
    if version != __version__:
        raise ValueError(f"a worker has ferz {__version__}, which is incompatible with the driver's {version}")
    with _lock:
        if manifest not in _workers:
            _workers.clear()
            _workers[manifest] = _native.Worker(manifest)
        worker = _workers[manifest]
    started = time.monotonic()
    return worker.compute(shards), time.monotonic() - started


def _drive(client: Client, job: _native.Job) -> None:
    from distributed import KilledWorker, as_completed

    manifest, waiting, batch, losses = job.manifest(), deque(job.missing()), 1, 0
    in_flight: dict[Any, list[int]] = {}
    finished = as_completed()
    threads, counted_at = 1, -1.0
    while waiting or in_flight:
        if time.monotonic() - counted_at > 1:  # Workers come and go.
            threads, counted_at = max(1, sum(client.nthreads().values())), time.monotonic()
        while waiting and len(in_flight) < TASKS_A_THREAD * threads:
            size = min(batch, 1 + len(waiting) // (4 * threads), len(waiting))
            shards = [waiting.popleft() for _ in range(size)]
            future = client.submit(_compute, __version__, manifest, shards, pure=False)
            in_flight[future] = shards
            finished.add(future)
        future = next(finished)
        shards = in_flight.pop(future)
        try:
            records, seconds = future.result()
        except KilledWorker:
            losses += 1
            if losses > MAX_LOSSES:
                raise
            waiting.extend(shards)
            continue
        for record in records:
            job.accept(record)
        batch = min(int(len(shards) * TASK_SECONDS / (seconds + 1e-3)) + 1, 2 * batch, MAX_SHARDS_A_TASK)


def _finish(job: _native.Job, scheduler: str | None, workers: int | None) -> tuple[int, list[int] | None]:
    from distributed import Client, LocalCluster

    with ExitStack() as stack:
        if job.missing():
            address = scheduler or stack.enter_context(
                LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
            )
            _drive(stack.enter_context(Client(address)), job)
    return job.finish()


def count(
    piece: str,
    board: Board,
    job: str | Path,
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> int:
    """Counts on the cluster at `scheduler`, or on a local one of so many one-thread `workers`."""
    return _finish(_question(piece, board, options).job(job), scheduler, workers)[0]


def main() -> int:
    """The `ferz-cluster` command. Its exit statuses are those of `ferz`."""
    parser = argparse.ArgumentParser(prog="ferz-cluster", description="Counts placements on a Dask cluster.")
    parser.add_argument("piece")
    parser.add_argument("board", help="a size, a file or FEN")
    parser.add_argument("--job", required=True, metavar="DIR", help="the folder that `ferz count --job` also uses")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: start a local cluster")
    parser.add_argument("--workers", type=int, help="the size of a local cluster")
    for name in (
        "rule",
        "pieces",
        "up-to",
        "wrap",
        "given",
        "marks",
        "input-format",
        "engine",
        "quota",
        "skip-lines",
        "first-diagonals",
    ):
        is_number = name in ("quota", "skip-lines", "first-diagonals")
        parser.add_argument(f"--{name}", type=int if is_number else str, help="as in `ferz count`")
    parser.add_argument("--regions", action="store_true", help="as in `ferz count`")
    options: Any = vars(parser.parse_args())
    piece, board, job, scheduler, workers = (
        options.pop(name) for name in ("piece", "board", "job", "scheduler", "workers")
    )
    try:
        is_file = not board.isdigit() and len(board) < 255 and Path(board).is_file()
        total, each = _finish(_question(piece, Path(board) if is_file else board, options).job(job), scheduler, workers)
    except ImportError as error:
        print(f"ferz-cluster: {error}; install ferz with its `cluster` extra", file=sys.stderr)
        return 2
    except (ValueError, OverflowError, OSError, MemoryError) as error:
        print(f"ferz-cluster: {error}", file=sys.stderr)
        return 3 if isinstance(error, MemoryError) else 2
    except KeyboardInterrupt:
        return 130
    print(total if each is None else "\n".join(f"{pieces} {ways}" for pieces, ways in enumerate(each)))
    return 0
