"""Life by SciPy's convolution, and any rule by its table. Neither shares anything with gliderun."""

import base64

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


def table_of(seed):
    """A rule with no symmetry. A block's cells, in reading order, are the digits of its index."""
    return np.random.default_rng(seed).integers(0, 2, 512, np.uint8)


def map_of(table):
    return "MAP" + base64.b64encode(np.packbits(table)).decode().rstrip("=")


def with_border(cells, grid):
    """The boards with the cells just outside them. `grid` is an edge, or a key of `SUFFIXES`."""
    height, width = cells.shape[-2:]
    y, x = np.mgrid[-1 : height + 1, -1 : width + 1]
    beside, past = (x < 0) | (x >= width), (y < 0) | (y >= height)
    near_x, near_y = x.clip(0, width - 1), y.clip(0, height - 1)
    is_live = {"dead": ~beside & ~past, "wrap-x": ~past, "wrap-y": ~beside}.get(grid, True)
    from_x, from_y = {
        "shifted-x": (x + 2 * (y // height), y),
        "shifted-y": (x, y - (x // width)),
        "klein": (x, np.where(beside, height - 1 - y, y)),
        "klein-x": (np.where(past, width - 1 - x - (width + 1) % 2, x), y),
        "cross": (np.where(past, width - 1 - x, x), np.where(beside, height - 1 - y, y)),
        "sphere": (np.where(beside | past, near_y, x), np.where(beside | past, near_x, y)),
    }.get(grid, (x, y))
    if grid in ("cross", "sphere"):
        corner = beside & past
        from_x, from_y = np.where(corner, near_x, from_x), np.where(corner, near_y, from_y)
    return cells[..., from_y % height, from_x % width] * is_live


SUFFIXES = {"shifted-x": ":T{}+2,{}", "shifted-y": ":T{},{}-1", "klein-x": ":K{}*+1,{}"}


def evolve_table(board, generations, table, grid="dead"):
    cells = np.array(board, dtype=np.intp)
    height, width = cells.shape[-2:]
    for _ in range(generations):
        whole, index = with_border(cells, grid), 0
        for y, x in np.ndindex(3, 3):
            index = 2 * index + whole[..., y : y + height, x : x + width]
        cells = table[index].astype(np.intp)
    return cells


def soup(*shape, dtype=np.uint8):
    return (np.random.default_rng(shape).random(shape) < 0.4).astype(dtype)
