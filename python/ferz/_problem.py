"""A question once it is read: one problem for each of its boards."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._answers import Check, Estimate, Interval, Optimum, Outcome, Plan
from ._boards import Board, board_bytes, file_name
from ._errors import InputError, warn
from ._native import Placement
from ._options import Aim, Language, Limits, Options, question_keywords, runner

if TYPE_CHECKING:
    from typing_extensions import Unpack

# These aims read a question alike, so a problem that was read for one serves the others.
_PLACEMENT_AIMS = ("count", "list", "find")
_OPTIMUM_AIMS = ("max", "min")


class Problem:
    """One board, with its pieces and every default filled in. `read` makes these.

    Each method does what the function of that name does, under the limits that were given to `read`.
    """

    def __init__(self, native: _native.Problem, aim: str, limits: Limits) -> None:
        self._native = native
        self._aim = aim
        self._limits = limits

    def __repr__(self) -> str:
        return f"<ferz.Problem: {self.describe()}>"

    @property
    def rows(self) -> int:
        """The board's height."""
        return self._native.rows

    @property
    def columns(self) -> int:
        """The board's width."""
        return self._native.columns

    def describe(self, *, lang: Language = "en") -> str:
        """How the question was understood, in one sentence."""
        return self._native.describe(lang)

    def count(self, *, job: str | Path | None = None) -> int:
        """The number of placements."""
        return self._count(job)["total"]

    def count_each(self) -> builtins.list[int]:
        """The count for each number of pieces, of a problem that was read with `pieces="each"`."""
        each = self._count(job=None)["each"]
        if each is None:
            raise InputError('`count_each` needs a problem that was read with `pieces="each"`')
        return each

    def placements(self) -> Generator[Placement, None, None]:
        """The placements in a stable order, found as they are asked for."""
        self._require_aim("placements", _PLACEMENT_AIMS)
        return _placements(self._native, runner(self._limits))

    def list(self, *, limit: int | None = None) -> builtins.list[Placement]:
        """The placements in a stable order, or the first `limit` of them."""
        self._require_aim("list", _PLACEMENT_AIMS)
        return self._native.collect(sys.maxsize if limit is None else limit, runner(self._limits))

    def find(self, *, seed: int = 0) -> Placement | None:
        """One placement, or None if it is proved that there is none."""
        self._require_aim("find", _PLACEMENT_AIMS)
        return self._native.find(seed, runner(self._limits))

    def find_two(self) -> builtins.list[Placement]:
        """No placement if there is none, one if it is unique, and otherwise two."""
        self._require_aim("find_two", _PLACEMENT_AIMS)
        return self._native.find_two(runner(self._limits))

    def optimum(self, *, refutation_limit: int = 0, lang: Language = "en") -> Optimum | None:
        """What `max` or `min` gives, whichever was the aim."""
        self._require_aim("optimum", _OPTIMUM_AIMS)
        fields = self._native.optimum(refutation_limit, lang, runner(self._limits))
        return None if fields is None else Optimum(**fields)

    def best(self) -> Outcome:
        """The optimum, or at a limit the best placement and the bounds so far."""
        self._require_aim("best", _OPTIMUM_AIMS)
        return Outcome(**self._native.best(self._aim, runner(self._limits)))

    def check(self, *, lang: Language = "en") -> Check:
        """Whether the pieces on the board obey the rule."""
        self._require_aim("check", ("check",))
        return Check(self._native.faults(lang))

    def plan(self) -> Plan:
        """Which engine would answer, and why."""
        return Plan(**self._native.plan(self._aim, runner(self._limits)))

    def estimate(self) -> Estimate:
        """The price of a count, and its likely answer."""
        self._require_aim("estimate", _PLACEMENT_AIMS)
        fields = self._native.estimate(runner(self._limits))
        return Estimate(
            engine=fields["engine"],
            seconds=Interval(**fields["seconds"]),
            bytes=_interval(fields["bytes"]),
            count=_interval(fields["count"]),
        )

    def _count(self, job: str | Path | None) -> _native.CountFields:
        self._require_aim("count", _PLACEMENT_AIMS)
        if job is None:
            return self._native.count(runner(self._limits))
        return self._start_job(job).finish(runner(self._limits))

    def _start_job(self, folder: str | Path) -> _native.Job:
        return _native.Job.start(folder, self._native, runner(self._limits))

    def _require_aim(self, method: str, aims: tuple[str, ...]) -> None:
        """Another aim has other defaults, and would answer another question."""
        if self._aim not in aims:
            choices = " or ".join(f'`aim="{aim}"`' for aim in aims)
            raise InputError(f'`{method}` needs a problem that was read with {choices}, not "{self._aim}"')


def _interval(fields: dict[str, float] | None) -> Interval | None:
    return None if fields is None else Interval(**fields)


def _placements(problem: _native.Problem, limits: _native.Runner) -> Generator[Placement, None, None]:
    listing = problem.listing(limits)
    try:
        yield from listing
    finally:
        listing.close()


def read_silently(piece: str, board: Board, aim: Aim, options: Options) -> _native.Reading:
    """The caller must show the notes."""
    keywords = question_keywords(options)
    runner(options)  # Refuses a bad limit now, and not at some later call.
    return _native.Reading(piece, board_bytes(board), file_name(board), aim, keywords)


def read_one(piece: str, board: Board, aim: Aim, options: Options) -> Problem:
    """Refuses a question of several boards."""
    reading = read_silently(piece, board, aim, options)
    warn(reading.notes())
    return Problem(reading.only(), reading.aim, options)


def read(piece: str, board: Board, *, aim: Aim = "count", **options: Unpack[Options]) -> list[Problem]:
    """A problem for each board of a range, a file or a list. `aim` says what will be asked, and so sets the defaults."""
    reading = read_silently(piece, board, aim, options)
    warn(reading.notes())
    return [Problem(native, reading.aim, options) for native in reading.problems()]
