"""gliderun.settle and Universe.settle."""

import pickle
import signal

import numpy as np
import pytest
from oracle import evolve, soup

import gliderun
from gliderun import Universe

R_PENTOMINO = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]


def by_history(board, rule, edge):
    seen = {}
    while board.tobytes() not in seen:
        seen[board.tobytes()] = len(seen)
        board = evolve(board, 1, rule, edge)
    start = seen[board.tobytes()]
    return start, len(seen) - start, board.sum()


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23"])
@pytest.mark.parametrize("shape", [(20, 9, 11), (3, 4, 70)])
def test_a_batch_agrees_with_the_history(shape, rule, edge):
    boards = soup(*shape)
    fates = gliderun.settle(boards, rule=rule, edge=edge)
    assert np.array_equal(boards, soup(*shape))
    expected = [by_history(board, rule, edge) for board in boards]
    assert [(fate.start, fate.period, fate.population) for fate in fates] == expected
    assert gliderun.settle(boards[1], rule=rule, edge=edge) == fates[1]


def test_every_kind_of_board_has_the_same_fate():
    board = soup(12, 17)
    wide = np.repeat(board, 2, axis=1)
    kinds = [board.tolist(), np.asfortranarray(board, float), board.astype(bool), wide[:, ::2]]
    for kind in [*kinds, Universe.from_array(board)]:
        assert gliderun.settle(kind) == gliderun.settle(board)


def test_empty_boards_and_batches():
    assert gliderun.settle(np.zeros((0, 4, 4))) == []
    assert [fate.period for fate in gliderun.settle(np.zeros((2, 3, 0)))] == [1, 1]


def test_the_plane_has_a_lifespan_and_a_census():
    universe = Universe.from_array(R_PENTOMINO, edge="none")
    fate = gliderun.settle(universe)
    assert universe.generation == 0
    assert fate == universe.settle() == gliderun.settle(R_PENTOMINO, edge="none")
    assert (universe.generation, fate.start, fate.period, fate.population) == (1103, 1103, 2, 116)
    assert list(fate.census.items())[:2] == [("xs4_33", 8), ("xq4_153", 6)]
    assert pickle.loads(pickle.dumps(fate)) == fate


def test_what_has_not_settled_says_so():
    fate = gliderun.settle(R_PENTOMINO, 1102, edge="none")
    assert (fate.settled, fate.generation) == (False, 1102)
    assert (fate.start, fate.period, fate.dx, fate.dy, fate.census) == (None,) * 5


@pytest.mark.parametrize(
    ("board", "options", "error", "cause"),
    [
        ([[[0, 1]], [[2, 0]]], {}, ValueError, r"board\[1, 0, 0\] is 2"),
        ([0, 1], {}, ValueError, "dimensions"),
        ([[1]], {"max": -1}, ValueError, "max must be 0 or more"),
        ([[1]], {"edge": "open"}, ValueError, "edge must be"),
        ([[1, 1]], {"edge": "sphere"}, ValueError, "square"),
        ([[1]], {"rule": "B3/S23:T4,4"}, ValueError, "contradicts the size"),
        (Universe.from_text("3o!"), {"edge": "wrap"}, TypeError, "its own"),
    ],
)
def test_refusals(board, options, error, cause):
    with pytest.raises(error, match=cause):
        gliderun.settle(board, **options)


@pytest.fixture
def ctrl_c_soon():
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


@pytest.mark.usefixtures("ctrl_c_soon")
def test_ctrl_c_ends_a_batch():
    with pytest.raises(KeyboardInterrupt):
        gliderun.settle(soup(4, 64, 64), 10**15, rule="B2/S", edge="wrap")


@pytest.mark.usefixtures("ctrl_c_soon")
def test_ctrl_c_leaves_a_universe_as_it_was():
    universe = Universe.from_array(soup(64, 64), rule="B2/S", edge="wrap")
    with pytest.raises(gliderun.Interrupted):
        universe.settle(10**15)
    assert np.array_equal(universe.to_numpy(), soup(64, 64))
