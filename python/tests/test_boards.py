"""Boards and given pieces as Python holds them."""

import subprocess
import sys

import ferz
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [".Q..", "..#.", "*...", "...."]
SOLUTION = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]
REGIONS = [[0, 0, 1, 1], [0, 2, 2, 1], [2, 2, 3, 1], [2, 3, 3, 3]]


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        tuple(ROWS),
        [list(row) for row in ROWS],
        np.array(ROWS),
        np.array(ROWS, dtype=bytes),
        np.array([list(row) for row in ROWS]),
        [np.array(list(row)) for row in ROWS],
    ],
)
def test_rows_mean_what_they_do_as_text(board):
    expected = ferz.list("queens", "\n".join(ROWS), pieces="any")
    assert len(expected) > 1 and ferz.list("queens", board, pieces="any") == expected


@pytest.mark.parametrize("kind", [int, bool, float, np.uint8])
def test_one_or_true_is_a_piece(kind):
    array = np.array(SOLUTION, dtype=kind)
    assert ferz.check("queens", array) and ferz.check("queens", array.tolist())
    assert not ferz.check("queens", np.eye(4, dtype=kind))
    with pytest.warns(ferz.ReadingWarning, match="piece"):
        assert ferz.find("queens", array).squares == [(1, 2), (2, 4), (3, 1), (4, 3)]


def test_marks_give_a_mask_another_meaning():
    is_open = np.array([[True, True, False], [True, True, True]])
    assert ferz.count_each("rooks", is_open, marks="1=open,0=wall") == [1, 5, 4]


def test_a_large_array_is_read_whole():
    board = np.zeros((40, 50), dtype=int)
    board[20, 20] = board[20, 25] = 1
    assert ferz.check("rooks", board).faults == ["u20 attacks z20"]


def test_region_matrices():
    expected = ferz.count("stars", "AABB\nACCB\nCCDB\nCDDD")
    assert expected == 1
    assert ferz.count("stars", np.array(REGIONS)) == expected
    assert ferz.count("kings", np.array(REGIONS) + 10, regions=True) == expected


@pytest.mark.parametrize(
    "board",
    [
        [],
        ["...", ".."],
        [[0, 2], [7, 0]],
        np.full((2, 2), np.nan),
        np.full((2, 2), 0.5),
        np.ma.masked_equal(SOLUTION, 1),
    ],
)
def test_an_array_that_is_no_board_is_refused(board):
    with pytest.raises(ferz.InputError):
        ferz.count("queens", board)


@pytest.mark.parametrize("shape", [(8, 6), [8, 6], np.array([8, 6]), (np.int64(8), np.int64(6))])
def test_a_shape_is_not_taken_for_columns(shape):
    with pytest.raises(ferz.InputError, match='write "8x6"'):
        ferz.count("queens", shape)


def test_two_columns_can_be_checked():
    with pytest.warns(ferz.ReadingWarning, match="column"):
        assert ferz.check("rooks", (2, 1)) and not ferz.check("queens", (2, 1))


def test_given_pairs_are_rows_and_columns_on_any_board():
    for rows in range(1, 7):
        squares = [(row, row + 1) for row in range(1, rows + 1)]
        for count in range(rows + 1):
            for given in (squares[:count], np.array(squares[:count]), iter(squares[:count])):
                assert ferz.find("rooks", f"{rows}x7", pieces=count, given=given).squares == squares[:count]


@pytest.mark.parametrize("given", [[(0, 1)], [(1, 5)], [(-1, 1)], [(-1, -1), (1, 1)]])
def test_a_pair_off_the_board_is_refused(given):
    with pytest.raises(ferz.InputError, match="counted from 1"):
        ferz.count("queens", "2x4", given=given)


@pytest.mark.parametrize("given", [(1, 2), [2, 4, 1, 3], ["a1"], [(1.5, 2)], [(1, 2, 3)]])
def test_given_takes_only_pairs(given):
    with pytest.raises(TypeError, match="no pair"):
        ferz.count("queens", 4, given=given)


def test_numpy_is_optional():
    program = "import sys; sys.modules['numpy'] = None; import ferz; assert ferz.count('rooks', ['..', '..']) == 2"
    subprocess.run([sys.executable, "-c", program], check=True)
