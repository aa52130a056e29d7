"""Life by SciPy's convolution, which shares nothing with gliderun."""

import numpy as np
from scipy import ndimage

NEIGHBOURS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def evolve(board, generations=1, rule="B3/S23", edge="dead"):
    """A new uint8 array: the board, or each board of a batch, some generations later."""
    birth, survival = ([int(digit) for digit in half[1:]] for half in rule.split("/"))
    cells = np.array(board, dtype=np.uint8, order="C")
    kernel = NEIGHBOURS if cells.ndim == 2 else NEIGHBOURS[np.newaxis]
    mode = {"dead": "constant", "wrap": "grid-wrap"}[edge]
    for _ in range(generations):
        counts = ndimage.convolve(cells, kernel, mode=mode)
        cells = np.where(cells, np.isin(counts, survival), np.isin(counts, birth)).astype(np.uint8)
    return cells


def soup(*shape, dtype=np.uint8):
    return (np.random.default_rng(shape).random(shape) < 0.4).astype(dtype)
