"""An exact solver for chessboard puzzles.

A board is a size, the text of a board, or a `pathlib.Path` to one. Options mean what they do on the command line.
Bad input raises ValueError; limits raise TimeoutError or MemoryError. Calls release the GIL and obey Ctrl-C.
A reading in doubt gives a ReadingWarning.
"""

from __future__ import annotations

import builtins
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from . import _native
from ._native import Placement

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Capture",
    "Check",
    "Claim",
    "Optimum",
    "Options",
    "Placement",
    "ReadingWarning",
    "capture",
    "capture_each",
    "check",
    "count",
    "count_each",
    "find",
    "find_two",
    "list",
    "max",
    "min",
    "verify",
]
__version__ = _native.VERSION

Board = int | str | Path
Squares = builtins.list[tuple[int, int]]


class Options(TypedDict, total=False):
    """The keywords that every question takes."""

    rule: str
    pieces: int | str
    up_to: str
    wrap: str
    given: str
    marks: str
    quota: int
    regions: bool
    input_format: str
    skip_lines: int
    first_diagonals: int
    threads: int
    time_limit: float
    memory_limit: int
    engine: str


@dataclass(frozen=True)
class Optimum:
    """The most or the fewest pieces. `certificate` is JSON, for `verify`."""

    answer: int
    placement: Placement
    basis: str
    reason: str
    certificate: str

    def _repr_svg_(self) -> str | None:
        return self.placement._repr_svg_()


@dataclass(frozen=True)
class Check:
    """True if the pieces obey the rule."""

    faults: builtins.list[str]

    def __bool__(self) -> bool:
        return not self.faults


@dataclass(frozen=True)
class Claim:
    """What a certificate proves. One that rests on search alone is not `optimal`."""

    answer: int
    optimal: bool
    statement: str


@dataclass(frozen=True)
class Capture:
    """The fewest draughts to remove, and the move that then takes all the rest."""

    answer: int
    removed: Squares
    path: Squares
    move: str
    game: int = 1


class ReadingWarning(UserWarning):
    """Something in the question was dropped, guessed or reinterpreted."""


def _warn(notes: builtins.list[str], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(note, ReadingWarning, stacklevel=stacklevel + 1)


def _unread(piece: str, board: Board, options: Options) -> _native.Question:
    return _native.Question(piece, board.read_bytes() if isinstance(board, Path) else str(board).encode(), options)


def _question(piece: str, board: Board, options: Options) -> _native.Question:
    question = _unread(piece, board, options)
    _warn(question.notes(), stacklevel=3)
    return question


def count(piece: str, board: Board, *, job: str | Path | None = None, **options: Unpack[Options]) -> int:
    """The number of placements. With `job`, the work is recorded in that folder and can be resumed."""
    question = _question(piece, board, options)
    return (question.count() if job is None else question.job(job).finish())[0]


def count_each(piece: str, board: Board, **options: Unpack[Options]) -> builtins.list[int]:
    """The count for each number of pieces, from 0 to the largest that has a placement."""
    return _question(piece, board, {**options, "pieces": "each"}).count()[1] or []


def list(piece: str, board: Board, *, limit: int | None = None, **options: Unpack[Options]) -> builtins.list[Placement]:
    """The placements in a stable order, or the first `limit` of them."""
    return _question(piece, board, options).list(sys.maxsize if limit is None else limit)


def find(piece: str, board: Board, *, seed: int = 0, **options: Unpack[Options]) -> Placement | None:
    """One placement, or None if it is proved that there is none."""
    return _question(piece, board, options).find(seed)


def find_two(piece: str, board: Board, **options: Unpack[Options]) -> builtins.list[Placement]:
    """No placement if there is none, one if it is unique, and otherwise two."""
    return _question(piece, board, options).find_two()


def _optimum(found: tuple[Placement, str, str, str] | None) -> Optimum | None:
    return None if found is None else Optimum(len(found[0]), *found)


def max(
    piece: str, board: Board, *, refutation_limit: int = 0, lang: str = "en", **options: Unpack[Options]
) -> Optimum | None:
    """The most pieces. Where no short proof is found, a refutation of up to `refutation_limit` bytes is tried."""
    return _optimum(_question(piece, board, options).optimum(True, refutation_limit, lang))


def min(
    piece: str, board: Board, *, refutation_limit: int = 0, lang: str = "en", **options: Unpack[Options]
) -> Optimum | None:
    """The fewest pieces that dominate the board, or None if none can."""
    return _optimum(_question(piece, board, options).optimum(False, refutation_limit, lang))


def check(piece: str, board: Board, *, lang: str = "en", **options: Unpack[Options]) -> Check:
    """Whether the pieces on the board obey the rule."""
    faults, notes = _unread(piece, board, options).check(lang)
    _warn(notes, stacklevel=2)
    return Check(faults)


def verify(certificate: str) -> Claim:
    """Checks a certificate, and raises ValueError if it is unsound."""
    return Claim(*_native.verify(certificate))


def _captures(
    text: str, rules: str | None, side: str | None, size: int | None, *, each: bool
) -> builtins.list[Capture]:
    answers, notes = _native.capture(text, rules, side, size, each)
    _warn(notes, stacklevel=3)
    return [Capture(len(removed), removed, path, move, game) for removed, path, move, game in answers]


def capture(position: str, *, rules: str | None = None, side: str | None = None, size: int | None = None) -> Capture:
    """Solves one draughts position, given as a grid or as PDN. The rules default to its GameType's, or else "timus"."""
    return _captures(position, rules, side, size, each=False)[0]


def capture_each(
    games: str, *, rules: str | None = None, side: str | None = None, size: int | None = None
) -> builtins.list[Capture]:
    """Solves each game of a PDN collection that has a position. An answer's `game` is its place in the text, from 1."""
    return _captures(games, rules, side, size, each=True)
