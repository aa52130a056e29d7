import itertools

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from numpy.testing import assert_array_equal
from oracle import evolve, soup

import gliderun

NATIVE = [np.dtype(code) for code in "?bBhHiIlLqQefdg"]
DTYPES = NATIVE + [dtype.newbyteorder() for dtype in NATIVE if dtype.itemsize > 1]
SIDES = [1, 2, 3, 63, 64, 65, 130]


def check(board, generations=1, **options):
    expected = evolve(board, generations, **options)
    assert gliderun.step(board, generations, **options) is None
    assert_array_equal(board, expected)


def test_the_default_is_one_generation_of_life_with_dead_edges():
    board = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])
    gliderun.step(board)
    assert board.tolist() == [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_dtype(dtype, order):
    for shape in [(7, 9), (70, 131), (5, 11, 13)]:
        check(np.array(soup(*shape), dtype, order=order), 3)


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S", "B0137/S48"])
def test_sizes_rules_and_edges(rule, edge):
    for shape, order in itertools.product(itertools.product(SIDES, SIDES), "CF"):
        check(np.array(soup(*shape), order=order), 2, rule=rule, edge=edge)


@pytest.mark.parametrize("threads", [None, 0, 1, 2, 5])
@pytest.mark.parametrize("shape", [(2100, 2050), (700, 32, 32), (3, 500, 700)])
def test_threads_do_not_change_the_result(shape, threads):
    board = soup(*shape)
    expected = evolve(board, 2, edge="wrap")
    gliderun.step(board, 2, edge="wrap", threads=threads)
    assert_array_equal(board, expected)


@pytest.mark.parametrize("dtype", ["u1", "i4", "f8", ">i2"])
@pytest.mark.parametrize("axes", list(itertools.permutations(range(3))))
def test_a_batch_in_every_order_of_axes(axes, dtype):
    for shape in [(67, 5, 70), (1, 4, 6), (4, 1, 6), (4, 6, 1), (1, 1, 5)]:
        check(soup(*shape, dtype=dtype).transpose(axes), 4, edge="wrap")


CUTS = [np.s_[:], np.s_[::-1], np.s_[1:-2], np.s_[-2:0:-1], np.s_[::2], np.s_[::-3], np.s_[2:3]]


@pytest.mark.parametrize("dtype", ["?", "i8", "f4"])
@pytest.mark.parametrize("shape", [(21, 90), (6, 7, 9)])
@pytest.mark.parametrize("order", "CF")
def test_cells_outside_a_view_stay_untouched(order, shape, dtype):
    for cuts in itertools.product(CUTS, repeat=len(shape)):
        whole = np.full(shape, 7, dtype, order)
        whole[cuts] = soup(*whole[cuts].shape)
        expected = whole.copy()
        expected[cuts] = evolve(whole[cuts], 2)
        gliderun.step(whole[cuts], 2)
        assert_array_equal(whole, expected)


@pytest.mark.parametrize("dtype", ["i2", "u8", "f8", "g"])
def test_unaligned_cells(dtype):
    buffer = bytearray(1 + 40 * 70 * np.dtype(dtype).itemsize)
    board = np.frombuffer(buffer, dtype, offset=1).reshape(40, 70)
    assert not board.flags.aligned
    board[:] = soup(40, 70)
    check(board, 3)
    check(board[2:, 3:], 3)


def test_a_field_of_a_structured_array():
    records = np.zeros((9, 12), [("age", "u1"), ("cell", "i4")])
    records["age"], records["cell"] = 9, soup(9, 12)
    check(records["cell"], 2)
    assert (records["age"] == 9).all()


def test_interleaved_rows_that_do_not_overlap():
    check(as_strided(soup(20), (3, 4), (4, 3)))


@pytest.mark.parametrize("dtype", ["e", "f", "d", "g", ">f8", ">g"])
def test_negative_zero_is_dead(dtype):
    check(np.where(soup(8, 9), 1.0, -0.0).astype(dtype))


@pytest.mark.parametrize("true", [2, 128, 255])
@pytest.mark.parametrize("view", [np.s_[...], np.s_[..., 1:-1], np.s_[..., ::2]])
@pytest.mark.parametrize("shape", [(7, 9), (300, 700), (5, 11, 13)])
def test_every_true_byte_of_a_bool_is_live(shape, view, true):
    cells, board = soup(*shape)[view], (soup(*shape) * true).view(bool)[view]
    assert gliderun.settle(board, 50) == gliderun.settle(cells, 50)
    gliderun.step(board, 3)
    assert_array_equal(board.view(np.uint8), evolve(cells, 3))


def test_zero_generations_change_no_byte():
    board = np.where(soup(8, 9), 1.0, -0.0)
    before = board.tobytes()
    gliderun.step(board, 0)
    assert board.tobytes() == before


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0), (0, 3, 3), (3, 0, 3)])
def test_an_empty_board_has_nothing_to_do(shape):
    assert gliderun.step(np.zeros(shape), 2**64 - 1) is None


@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_subclasses():
    check(np.matrix(soup(6, 7)))
    check(np.ma.masked_array(soup(6, 7), mask=False))


def test_numpy_integers_serve_as_counts():
    check(soup(9, 9), np.int16(3))


@pytest.mark.parametrize("kind", [int, bool, float, np.uint8, np.bool_, np.float32])
def test_lists_keep_their_rows_and_the_types_of_their_cells(kind):
    board = [[kind(cell) for cell in row] for row in soup(9, 70)]
    rows = list(board)
    check(board, 3, edge="wrap")
    assert all(row is old for row, old in zip(board, rows, strict=True))
    assert {type(cell) for row in board for cell in row} == {kind}


def test_a_batch_of_lists():
    check(soup(3, 5, 6).tolist(), 2)


@pytest.mark.parametrize("board", [[], [[]], [[]] * 3, [[[]]]])
def test_empty_lists(board):
    before = repr(board)
    gliderun.step(board)
    assert repr(board) == before
