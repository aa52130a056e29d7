"""Checks that an array is a board. The compiled `step` comes here to name a fault too."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_board(cells: ArrayLike, allow_batch: bool = False) -> NDArray[Any]:
    """Give a plain array with the dtype and dimensions of a board, copying no array."""
    try:
        board = np.asarray(cells)
    except ValueError as error:
        raise ValueError(f"the rows of a board must all have one length: {error}") from None
    if board.dtype.kind not in "biuf":
        raise TypeError(f"a board must hold bools, integers or floats, not dtype {board.dtype}")
    if board.ndim != 2 and not (allow_batch and board.ndim == 3):
        wanted = "2 dimensions, or 3 for a batch" if allow_batch else "2 dimensions"
        raise ValueError(f"a board must have {wanted}, but this has the shape {board.shape}")
    if isinstance(cells, np.ma.MaskedArray) and np.ma.is_masked(cells):
        name = _name(_first(np.ma.getmaskarray(cells)))
        raise ValueError(f"{name} is masked, but a cell must be 0 or 1")
    return board


def check_cells(board: NDArray[Any]) -> None:
    """Raise ValueError at the first cell, in reading order, that is neither 0 nor 1."""
    if board.dtype.kind == "b":
        # A view can put any byte in a bool.
        board = board.view(np.uint8)
    if board.size == 0:
        return
    # In slabs, because the board may take most of the memory.
    slab_length = max(1, len(board) * 2**20 // board.size)
    for start in range(0, len(board), slab_length):
        slab = board[start : start + slab_length]
        with np.errstate(invalid="ignore"):
            is_bad = (slab != 0) & (slab != 1)
        if is_bad.any():
            first, *rest = _first(is_bad)
            index = (start + first, *rest)
            raise ValueError(f"{_name(index)} is {board[index]!s}, but a cell must be 0 or 1")


def _first(flags: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(flags.argmax(), flags.shape)))


def _name(index: tuple[int, ...]) -> str:
    return f"board{list(index)}"
