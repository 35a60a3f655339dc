"""The installed wheel."""

import os
import signal
import threading

import ferz
import pytest


def test_questions():
    assert ferz.count("queens", 12) == 14200
    assert ferz.count("kings", 16, pieces="any") == 44222017282082621251230960522832336
    assert ferz.count_each("rooks", 2) == [1, 4, 2]
    assert [placement.format("columns") for placement in ferz.list("queens", 4)] == ["2 4 1 3", "3 1 4 2"]
    assert ferz.find("queens", 3) is None
    assert ferz.find("queens", 8)._repr_svg_().startswith("<svg")
    assert ferz.verify(ferz.max("knights", 9).certificate).optimal
    assert ferz.min("queens", 8).answer == 5
    assert ferz.check("queens", "Q.\n.Q").faults == ["a2 attacks b1"]
    assert ferz.capture("W:W9:B6,7").move == "9x2x11"


def test_draughts_collections_and_notes():
    games = '[GameType "21"][FEN "W:W9:B6,7"] * [GameType "20"][FEN "W:W28:B23"] *'
    assert [(answer.game, answer.move) for answer in ferz.capture_each(games)] == [(1, "9x2"), (2, "28x19")]
    with pytest.raises(ValueError, match="a second position"):
        ferz.capture(games)
    with pytest.warns(UserWarning, match="White captures"):
        assert ferz.capture("?:W9:B6,7").answer == 0


def test_errors():
    with pytest.raises(ValueError, match="did you mean `queens`"):
        ferz.count("qeens", 8)
    with pytest.raises(TimeoutError):
        ferz.count("queens", 24, time_limit=0.1)


def test_ctrl_c_stops_a_count_and_other_threads_run_meanwhile():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ferz.count("queens", 26, time_limit=60)


def test_a_doubtful_reading_warns_the_caller():
    with pytest.warns(ferz.ReadingWarning, match="write 8x8") as caught:
        assert ferz.count("queens", "8,8") == 0
    assert caught[0].filename == __file__
    with pytest.warns(ferz.ReadingWarning, match="no piece"):
        assert ferz.check("queens", 4)


