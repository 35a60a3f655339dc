"""Draughts: the fewest pieces to remove so that one move captures all the rest."""

from __future__ import annotations

from . import _native
from ._answers import Capture
from ._errors import warn
from ._options import DraughtsRules, Side


def capture(
    position: str, *, rules: DraughtsRules | None = None, side: Side | None = None, size: int | None = None
) -> Capture:
    """Solves one draughts position, given as a grid or as PDN. The rules default to its GameType's, or else "timus"."""
    native = _native.Position(position, rules, side, size)
    warn(native.notes())
    return Capture(**native.capture())


def capture_each(
    games: str, *, rules: DraughtsRules | None = None, side: Side | None = None, size: int | None = None
) -> list[Capture]:
    """Solves each game of a PDN collection that has a position. An answer's `game` is its place in the text, from 1."""
    native = _native.Position(games, rules, side, size)
    warn(native.notes())
    return [Capture(**fields) for fields in native.capture_each()]
