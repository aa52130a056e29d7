"""The settle function."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from gliderun._arrays import as_board, pack
from gliderun._fate import DEFAULT_MAX, fate_of
from gliderun._native import settle_boards
from gliderun._universe import Universe


def settle(
    board: ArrayLike | Universe,
    max: SupportsIndex = DEFAULT_MAX,
    *,
    rule: str | None = None,
    edge: str | None = None,
    threads: SupportsIndex | None = None,
) -> Any:  # noqa: ANN401 - only the board's dimensions decide, and types do not carry them
    """Give the `Fate` of a board, or a list of them for a 3-D batch. The board is not changed.

    Args:
        board: A 2-D or 3-D array or nested lists of 0s and 1s, or a `Universe`, which brings its
            own rule, edge and threads.
        max: The most generations to run.
        rule: As for `step`; by default "B3/S23". With the suffix of a strip, such as ":T0,20",
            the board lies in the middle of that.
        edge: As for `step`, or "none" for the unbounded plane.
        threads: The most threads to use; by default one for each core.

    Example:
        >>> fate = gliderun.settle([[0, 1, 1], [1, 1, 0], [0, 1, 0]], edge="none")
        >>> fate.start, fate.population
        (1103, 116)
    """
    if isinstance(board, Universe):
        if (rule, edge, threads) != (None, None, None):
            raise TypeError("a Universe has its own rule, edge and threads")
        return board.copy().settle(max)
    # NumPy would take their cells, and drop their rules and edges.
    if isinstance(board, list | tuple) and any(isinstance(it, Universe) for it in board):
        raise TypeError("a batch cannot hold a Universe: settle each on its own")
    cells = as_board(board, allow_batch=True)
    boards, width = pack(cells) if cells.ndim == 3 else pack(cells)[np.newaxis], cells.shape[-1]
    fates = [fate_of(it) for it in settle_boards(boards, width, max, rule, edge, threads)]
    return fates if cells.ndim == 3 else fates[0]
