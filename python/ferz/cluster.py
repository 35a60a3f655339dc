"""Spreads a count over a Dask cluster. Only the driver touches the job folder, so workers need no shared disk."""

from __future__ import annotations

import argparse
import importlib
import os
import queue
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from decimal import Decimal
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
MAX_PORT = 65_535
# The pause between looks at things that send no signal: the cluster's size, and another run's claim on the job.
POLL_SECONDS = 0.5

# The exit statuses of `ferz`.
BAD_INPUT = 2
PAST_A_LIMIT = 3
INTERNAL_FAULT = 70
INTERRUPTED = 130

_lock = threading.Lock()
_workers: dict[tuple[str, int | None], _native.Worker] = {}


def _deadline(options: Options) -> float | None:
    """When the time is up. It is a time of day, because a task may wait on its worker before it starts."""
    time_limit = options.get("time_limit")
    return None if time_limit is None else time.time() + time_limit


def _seconds_left(deadline: float | None) -> float | None:
    """Raises TimeoutError once the deadline has passed."""
    if deadline is None:
        return None
    seconds = deadline - time.time()
    if seconds <= 0:
        raise TimeoutError("the time limit was reached before the answer")
    return seconds


def _compute(
    version: str, manifest: str, shards: list[int], deadline: float | None = None, memory_limit: int | None = None
) -> tuple[list[str], float]:
    """Runs on a worker, which keeps the latest job's lists for its next task."""
    if version != __version__:
        raise ValueError(f"a worker has ferz {__version__}, which is incompatible with the driver's {version}")
    with _lock:
        if (manifest, memory_limit) not in _workers:
            _workers.clear()
            _workers[manifest, memory_limit] = _native.Worker(manifest, _seconds_left(deadline), memory_limit)
        worker = _workers[manifest, memory_limit]
    started = time.monotonic()
    return worker.compute(shards, _seconds_left(deadline), memory_limit), time.monotonic() - started


def _task() -> Callable[..., Any]:
    """`_compute`, in a form that a scheduler without ferz can load.

    The scheduler unpickles each task. A module's function is pickled by name, and an inner one by value.
    """

    def ferz_shards(*arguments: Any) -> Any:
        try:
            cluster = importlib.import_module("ferz.cluster")
        except ImportError as error:
            raise ValueError(f"a worker cannot load ferz, and needs its wheel: {error}") from None
        return cluster._compute(*arguments)

    return ferz_shards


def _drive(client: Client, job: _native.Job, deadline: float | None, memory_limit: int | None) -> None:
    """Keeps the cluster busy until every shard is recorded."""
    from distributed import Future, KilledWorker

    task = _task()
    manifest = job.manifest()
    waiting = deque(job.missing())
    in_flight: dict[Future[Any], list[int]] = {}
    finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    batch = 1
    losses = 0
    threads = 1
    count_threads_at = time.monotonic()
    while waiting or in_flight:
        _seconds_left(deadline)
        if time.monotonic() >= count_threads_at:  # Workers come and go.
            threads = max(1, sum(client.nthreads().values()))
            count_threads_at = time.monotonic() + POLL_SECONDS
        while waiting and len(in_flight) < TASKS_A_THREAD * threads:
            size = min(batch, 1 + len(waiting) // (4 * threads), len(waiting))
            shards = [waiting.popleft() for _ in range(size)]
            future = client.submit(task, __version__, manifest, shards, deadline, memory_limit, pure=False)
            in_flight[future] = shards
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=POLL_SECONDS)
        except queue.Empty:
            continue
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


def _finish(
    job: _native.Job, scheduler: str | None, workers: int | None, deadline: float | None, memory_limit: int | None
) -> tuple[int, list[int] | None]:
    """Waits for any other run in the job's folder, and has the cluster compute what is still missing."""
    from distributed import Client, LocalCluster

    while not job.try_claim():
        _seconds_left(deadline)
        time.sleep(POLL_SECONDS)
    with ExitStack() as stack:
        stack.callback(job.release)
        if job.missing():
            address = scheduler or stack.enter_context(
                LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
            )
            _drive(stack.enter_context(Client(address)), job, deadline, memory_limit)
    return job.finish()


def _require_cluster(scheduler: str | None, workers: int | None) -> None:
    """Refuses a cluster that cannot exist, before a job folder is made."""
    from distributed.comm.addressing import get_address_host_port

    if workers is not None and workers < 1:
        raise ValueError(f"a local cluster needs at least 1 worker, not {workers}")
    if scheduler:
        try:
            _, port = get_address_host_port(scheduler)
            if not 0 < port <= MAX_PORT:
                raise ValueError(f"there is no port {port}")
        except (ValueError, KeyError) as error:
            raise ValueError(f"the scheduler's address `{scheduler}` is not like tcp://HOST:8786: {error}") from None
        except NotImplementedError:
            pass  # Some of Dask's transports have no host and port.


def count(
    piece: str,
    board: Board,
    job: str | Path,
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> int:
    """Counts on the cluster at `scheduler`, or on a local one of so many one-thread `workers`.

    `time_limit` is for the whole count, and `memory_limit` for each thread of a worker.
    """
    question = _question(piece, board, options)
    deadline = _deadline(options)
    _require_cluster(scheduler, workers)
    return _finish(question.job(job), scheduler, workers, deadline, options.get("memory_limit"))[0]


def _say(message: object) -> None:
    print(f"ferz: {message}", file=sys.stderr)


@contextmanager
def _warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        finally:
            for note in dict.fromkeys(str(warning.message) for warning in caught):
                _say(f"note: {note}")


def _parser() -> argparse.ArgumentParser:
    def seconds(text: str) -> float:
        if not float(text) > 0:
            raise ValueError(text)
        return float(text)

    def number(text: str) -> int:
        if not 0 <= int(text) < 2**32:
            raise ValueError(text)
        return int(text)

    def size(text: str) -> int:
        from dask.utils import parse_bytes

        if not 0 <= parse_bytes(text) < 2**64:
            raise ValueError(text)
        return parse_bytes(text)

    parser = argparse.ArgumentParser(prog="ferz-cluster", description="Counts placements on a Dask cluster.")
    parser.add_argument("piece")
    parser.add_argument("board", help="a size, a file or FEN")
    parser.add_argument("--job", required=True, metavar="DIR", help="the folder that `ferz count --job` also uses")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: start a local cluster")
    parser.add_argument("--workers", type=int, help="the size of a local cluster")
    parser.add_argument("--time-limit", type=seconds, metavar="SECONDS", help="give up after this long, with exit 3")
    parser.add_argument("--memory-limit", type=size, metavar="SIZE", help="for each thread of a worker, such as 8G")
    for name in ("rule", "pieces", "up-to", "wrap", "given", "marks", "input-format", "engine"):
        parser.add_argument(f"--{name}", help="as in `ferz count`")
    for name in ("quota", "skip-lines", "first-diagonals"):
        parser.add_argument(f"--{name}", type=number, help="as in `ferz count`")
    parser.add_argument("--regions", action="store_true", help="as in `ferz count`")
    return parser


def _answer() -> str:
    """What `ferz count` would print for this command line."""
    options: Any = vars(_parser().parse_args())
    piece, board, folder, scheduler, workers = (
        options.pop(name) for name in ("piece", "board", "job", "scheduler", "workers")
    )
    deadline = _deadline(options)
    _require_cluster(scheduler, workers)
    is_file = not board.isdigit() and os.path.isfile(board)
    with _warnings_as_notes():
        job = _question(piece, Path(board) if is_file else board, options).job(folder)
    if not job.try_claim():
        _say(f"{folder}: another run is at work on these shards; waiting for it")
    total, each = _finish(job, scheduler, workers, deadline, options["memory_limit"])
    # Python refuses to print an `int` of over 4,300 digits.
    if each is None:
        return str(Decimal(total))
    return "\n".join(f"{pieces} {Decimal(ways)}" for pieces, ways in enumerate(each))


def _failure(error: Exception) -> tuple[int, str]:
    """The exit status and the message for an error."""
    if isinstance(error, ImportError):
        return BAD_INPUT, f"{error}; install ferz with its `cluster` extra"
    if isinstance(error, TimeoutError | MemoryError):
        return PAST_A_LIMIT, str(error) or "a limit of time or memory was reached"
    if isinstance(error, ValueError | OverflowError | OSError):
        return BAD_INPUT, str(error)
    from distributed import KilledWorker

    if isinstance(error, CancelledError | KilledWorker):
        return BAD_INPUT, f"the cluster failed; the shards so far are safe, and the same command resumes: {error}"
    return INTERNAL_FAULT, f"{type(error).__name__}: {error}"


def main() -> int:
    """The `ferz-cluster` command. Its exit statuses are those of `ferz`."""
    try:
        answer = _answer()
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:  # noqa: BLE001  A traceback would exit with 1, which means "no".
        status, message = _failure(error)
        _say(message)
        return status
    try:
        print(answer, flush=True)
    except OSError as error:
        # Python would fail again, and loudly, when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            _say(f"cannot write the output: {error}")
            return BAD_INPUT
    return 0
