"""Arrays whose memory is a file's."""

import ctypes
import itertools
import mmap
import signal
import subprocess
import sys

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from numpy.testing import assert_array_equal
from oracle import evolve, soup
from test_long_calls import FOREVER, glider_at, signal_soon
from test_refusals import refused
from test_step import CUTS, DTYPES, check

import gliderun


@pytest.fixture
def mapped(tmp_path):
    """Give a copy of an array, in the same order, in a file of its own."""
    paths = (tmp_path / f"{number}.npy" for number in itertools.count())

    def copy(board):
        np.save(path := next(paths), board)
        return np.load(path, mmap_mode="r+")

    return copy


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_dtype(mapped, dtype, order):
    for shape in [(1, 1), (7, 9), (70, 131), (5, 11, 13), (3, 4200)]:
        check(mapped(np.array(soup(*shape), dtype, order=order)), 3, edge="wrap")


@pytest.mark.parametrize("shape", [(2100, 2050), (700, 32, 32), (3, 500, 700)])
def test_threads_and_rules(mapped, shape):
    board = mapped(soup(*shape))
    gliderun.step(board, 2, rule="B0137/S48", threads=2)
    assert_array_equal(np.load(board.filename), evolve(soup(*shape), 2, "B0137/S48"))


@pytest.mark.parametrize("shape", [(21, 90), (6, 7, 9)])
@pytest.mark.parametrize("order", "CF")
def test_cells_outside_a_view_stay_untouched(mapped, order, shape):
    whole = mapped(np.zeros(shape, "f4", order))
    for cuts in itertools.product(CUTS, repeat=len(shape)):
        whole[...] = 7
        whole[cuts] = soup(*whole[cuts].shape)
        expected = np.array(whole)
        expected[cuts] = evolve(whole[cuts], 2)
        gliderun.step(whole[cuts], 2)
        assert_array_equal(whole, expected)


def test_true_bytes_and_bad_cells(mapped):
    check(mapped((soup(9, 70) * 255).view(bool)))
    board = mapped(soup(9, 70))
    board[8, 69] = 2
    refused(ValueError, "board[8, 69] is 2", board)


def over_mmap(path):
    with open(path, "r+b") as file:
        return mmap.mmap(file.fileno(), 0)


WAYS = {
    "memmap": np.memmap,
    "asarray": lambda path: np.asarray(np.memmap(path))[::-1][::-1],
    "as_strided": lambda path: as_strided(np.memmap(path)),
    "frombuffer": lambda path: np.frombuffer(over_mmap(path), "u1"),
    "buffer": lambda path: np.ndarray(301**2, "u1", over_mmap(path)),
    "memoryview": lambda path: np.asarray(memoryview(np.memmap(path))),
    "ctypes": lambda path: np.asarray((ctypes.c_uint8 * 301**2).from_buffer(over_mmap(path))),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_file_changes_only_when_ctrl_c_ends_the_call(tmp_path, way):
    path, seen = tmp_path / "board", []
    glider_at(0, 301).tofile(path)

    def handler(*_):
        seen.append(path.read_bytes())
        raise KeyboardInterrupt

    with signal_soon(handler), pytest.raises(gliderun.Interrupted) as caught:
        gliderun.step(WAYS[way](path).reshape(301, 301), FOREVER, edge="wrap")
    assert caught.value.generation > 0
    assert seen == [glider_at(0, 301).tobytes()]
    assert path.read_bytes() == glider_at(caught.value.generation, 301).tobytes()


@pytest.mark.parametrize("dtype", ["u1", "f8"])
def test_a_killed_process_leaves_the_board_that_it_began_with(mapped, dtype):
    path = mapped(soup(600, 700, dtype=dtype)).filename
    # With no handler, the timer's signal kills at once, as SIGKILL does.
    script = """
import signal, sys, numpy as np, gliderun
board = np.load(sys.argv[1], mmap_mode="r+")
signal.setitimer(signal.ITIMER_VIRTUAL, 0.15)
gliderun.step(board, 2**63)
"""
    assert subprocess.call([sys.executable, "-c", script, path]) == -signal.SIGVTALRM
    assert_array_equal(np.load(path), soup(600, 700))
