"""Work under way: lazy placements, progress, limits and Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from itertools import islice

import ferz
import psutil
import pytest

# There are more of these than any test could list.
ENDLESS = {"piece": "kings", "board": 12, "pieces": "any"}


def press_ctrl_c_soon():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()


def thread_ids():
    return {thread.id for thread in psutil.Process().threads()}


def test_placements_are_those_of_the_list():
    assert list(ferz.placements("queens", 8)) == ferz.list("queens", 8)
    assert list(islice(ferz.placements(**ENDLESS), 200)) == ferz.list(**ENDLESS, limit=200)
    assert list(ferz.placements("queens", 3)) == ferz.list("queens", 8, limit=0) == []


def test_bad_input_is_refused_before_the_first_placement():
    with pytest.raises(ferz.InputError):
        ferz.placements("qeens", 8)


@pytest.mark.parametrize("ending", ["close", "drop"])
def test_the_search_ends_with_its_iterator(ending):
    before = thread_ids()
    placements = ferz.placements(**ENDLESS)
    next(placements)
    searching = thread_ids() - before
    assert searching
    if ending == "close":
        placements.close()
    else:
        del placements
    # The system may list a thread for a moment after it is joined.
    deadline = time.monotonic() + 60
    while searching & thread_ids():
        assert time.monotonic() < deadline


def test_python_exits_with_a_search_open():
    program = f"import ferz; placements = ferz.placements(**{ENDLESS}); next(placements)"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_a_limit_is_not_taken_for_the_end_of_the_placements():
    with pytest.raises(TimeoutError):
        deque(ferz.placements(**ENDLESS, time_limit=0.2), maxlen=0)
    with pytest.raises(TimeoutError):
        ferz.count("queens", 24, time_limit=0.1)


def test_ctrl_c_stops_a_count_and_other_threads_run_meanwhile():
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        ferz.count("queens", 26, time_limit=60)


@pytest.mark.parametrize("question", [ENDLESS, {"piece": "queens", "board": 200}], ids=["flowing", "waiting"])
def test_ctrl_c_stops_placements(question):
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        deque(ferz.placements(**question, time_limit=60), maxlen=0)


def test_progress_comes_on_the_callers_thread_and_may_stop_the_work():
    reports = []

    class Enough(Exception):
        pass

    def listen(progress):
        assert threading.current_thread() is threading.main_thread()
        reports.append(progress)
        if len(reports) == 2:
            raise Enough

    with pytest.raises(Enough):
        ferz.count("queens", 21, progress=listen, time_limit=120)
    first, second = reports
    assert first.engine == "queens" and 0 < first.fraction < second.fraction < 1
