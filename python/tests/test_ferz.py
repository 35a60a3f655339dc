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


def test_an_incompatible_worker_is_refused(tmp_path):
    manifest = ferz._question("queens", 8, {}).job(tmp_path).manifest()
    with pytest.raises(ValueError, match="incompatible"):
        cluster._compute("0.0.0", manifest, [0])
    with pytest.raises(ValueError, match="incompatible"):
        cluster._compute(ferz.__version__, manifest.replace("queen-families/", "other/"), [0])


def test_a_local_cluster(tmp_path):
    assert cluster.count("queens", 13, tmp_path, workers=2, up_to="symmetry") == 9233


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_killed_worker_and_a_restarted_driver(tmp_path):
    started, job, info = [], tmp_path / "job", tmp_path / "scheduler.json"

    def start(program, *arguments):
        started.append(subprocess.Popen([BIN / program, *arguments], cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return started[-1]

    def records():
        return sum(log.read_text().count("\n") for log in job.glob("shards-*"))

    try:
        start(
            "dask",
            "scheduler",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            info,
        )
        wait_for(lambda: info.exists() and info.read_text().rstrip().endswith("}"))
        address = json.loads(info.read_text())["address"]
        workers = [
            start("dask", "worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard")
            for _ in range(2)
        ]
        question = ("ferz-cluster", "queens", "20", "--job", job, "--scheduler", address)
        driver = start(*question)
        wait_for(lambda: records() >= 20)
        workers[0].kill()
        before = records()
        wait_for(lambda: records() > before + 5)
        assert driver.poll() is None
        driver.kill()
        assert start(*question).communicate(timeout=300)[0] == "39029188884\n"
    finally:
        for process in started:
            process.kill()
            process.wait(timeout=30)


def test_a_doubtful_reading_warns_the_caller():
    with pytest.warns(ferz.ReadingWarning, match="write 8x8") as caught:
        assert ferz.count("queens", "8,8") == 0
    assert caught[0].filename == __file__
    with pytest.warns(ferz.ReadingWarning, match="no piece"):
        assert ferz.check("queens", 4)


