"""Rules with no symmetry and edges with a twist, in which any turned axis shows."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracle import SUFFIXES, evolve, evolve_table, map_of, soup, table_of
from test_refusals import refused

import gliderun
from gliderun import Universe

GRIDS = ["dead", "wrap", "wrap-x", "wrap-y", "klein", "cross", "sphere", *SUFFIXES]
CUTS = [np.s_[:], np.s_[::-1], np.s_[1:-1], np.s_[-2:0:-1], np.s_[::2], np.s_[::-2], np.s_[2:3]]
TABLE = table_of(1)
BLOCKS = np.arange(512)
NEIGHBOURS = sum(BLOCKS >> bit & 1 for bit in range(9) if bit != 4)
LIFE = ((NEIGHBOURS == 3) | (NEIGHBOURS == 2) & (BLOCKS & 16 > 0)).astype(np.uint8)
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def options(grid, shape, rule=None):
    rule = rule or map_of(TABLE)
    if grid in SUFFIXES:
        return {"rule": rule + SUFFIXES[grid].format(shape[-1], shape[-2])}
    return {"rule": rule, "edge": grid}


def check_views(whole, grid, rule=None, table=TABLE):
    """Step every reversed, strided and transposed view, and see that no other cell changes."""
    for rows, columns, transposes in itertools.product(CUTS, CUTS, [False, True]):
        cuts = np.s_[::-1, rows, columns][3 - whole.ndim :]
        expected = np.full(whole.shape, 7, whole.dtype)
        views = [it[cuts].swapaxes(-1, -2) if transposes else it[cuts] for it in (whole, expected)]
        if grid == "sphere":
            side = min(views[0].shape[-2:])
            views = [view[..., :side, :side] for view in views]
        whole[...] = 7
        views[0][...] = soup(*views[0].shape)
        views[1][...] = evolve_table(views[0], 3, table, grid)
        gliderun.step(views[0], 3, **options(grid, views[0].shape, rule))
        assert_array_equal(whole, expected, f"{cuts} {transposes}")


def test_the_two_oracles_agree():
    assert_array_equal(
        evolve_table(soup(9, 7), 3, LIFE, "wrap"), evolve(soup(9, 7), 3, edge="wrap")
    )


@pytest.mark.parametrize("dtype", ["u1", "f4"])
@pytest.mark.parametrize(("shape", "order"), [((12, 70), "C"), ((3, 8, 8), "C"), ((3, 9, 8), "F")])
@pytest.mark.parametrize("grid", GRIDS)
def test_every_view(grid, shape, order, dtype):
    check_views(np.zeros(shape, dtype, order), grid)


@pytest.mark.parametrize("grid", GRIDS)
def test_every_view_under_life(grid):
    check_views(np.zeros((12, 14), bool), grid, "B3/S23", LIFE)


@pytest.mark.parametrize("shape", [(12, 70), (3, 8, 8)])
@pytest.mark.parametrize("grid", GRIDS)
def test_every_view_of_a_file(tmp_path, grid, shape):
    check_views(np.lib.format.open_memmap(tmp_path / "a.npy", "w+", "i2", shape), grid)


@pytest.mark.parametrize("grid", ["wrap-x", "klein"])
def test_large_views_on_threads(grid):
    for view in [soup(300, 4200)[::-1, ::-1], soup(4200, 300).T, soup(500, 32, 30)[..., ::-1]]:
        expected = evolve_table(view, 2, TABLE, grid)
        gliderun.step(view, 2, threads=2, **options(grid, view.shape))
        assert_array_equal(view, expected)


@pytest.mark.parametrize("grid", GRIDS)
def test_lists_universes_and_fates(grid):
    shape = (4, 4) if grid == "sphere" else (3, 4)
    boards, asked = soup(5, *shape), options(grid, shape)
    expected = evolve_table(boards, 5, TABLE, grid)
    lists = boards.tolist()
    gliderun.step(lists, 5, **asked)
    assert lists == expected.tolist()

    universe = Universe.from_array(np.asfortranarray(boards[0]), **asked)
    universe.advance(5)
    assert_array_equal(universe, expected[0])

    for board, fate in zip(boards, gliderun.settle(boards, **asked), strict=True):
        seen = {}
        while (key := str(board)) not in seen:
            seen[key], board = len(seen), evolve_table(board, 1, TABLE, grid)
        assert (fate.start, fate.period) == (seen[key], len(seen) - seen[key])


@pytest.mark.parametrize(
    ("rule", "read", "birth", "survival"),
    [
        ("HighLife", 0o757, [3, 6], [2, 3]),
        ("B2/S34H", 0o653, [2], [3, 4]),
        ("B13/S2V", 0o252, [1, 3], [2]),
    ],
)
def test_names_and_neighbourhoods(rule, read, birth, survival):
    counts = sum((BLOCKS & read) >> bit & 1 for bit in range(9))
    table = np.where(BLOCKS & 16, np.isin(counts, survival), np.isin(counts, birth))
    check_views(np.zeros((12, 14), np.uint8), "wrap", rule, table)


@pytest.mark.parametrize(
    "board", [soup(4, 5), soup(4, 5).tolist(), soup(2, 4, 5), np.zeros((4, 0))]
)
def test_a_size_that_the_grid_cannot_have(board):
    refused(ValueError, "a sphere is square", board, edge="sphere")
    refused(ValueError, "wide and 4 high", board, rule="B3/S23:T4,5")


@pytest.mark.parametrize(
    ("rule", "backgrounds"), [("B03/S23", [0, 1, 0, 1]), ("B03/S238", [1] * 4)]
)
def test_the_plane_under_b0_holds_the_difference_from_its_background(rule, backgrounds):
    universe = Universe.from_array(GLIDER, rule=rule, edge="none")
    torus = np.pad(GLIDER, 6) ^ backgrounds[0]
    for background in backgrounds:
        assert universe.background == background
        assert_array_equal(universe.to_numpy((-6, -6, 15, 15)) ^ background, torus)
        universe.advance()
        torus = evolve(torus, 1, rule, "wrap")
    assert Universe.from_array(GLIDER, rule=rule).background == 0


def test_a_strip():
    tube = Universe.from_array(GLIDER, rule="B3/S23:T0,9")
    assert (tube.grid, tube.edge, tube.size) == ("T0,9", "wrap-y", None)
    assert "grid T0,9" in repr(tube)
    assert tube.render().startswith(b"\x89PNG")
    for rule, shift in [("B3/S23:T0,9", (9, 0)), ("B3/S23:T9,0", (0, 9))]:
        fate = gliderun.settle(GLIDER, rule=rule)
        assert (fate.period, (fate.dx, fate.dy), fate.census) == (36, shift, {"xq4_153": 1})
    for rule in ["B3/S23:P0,7", "B3/S23:P8,0"]:
        board = soup(6, 5)
        assert gliderun.settle(board, rule=rule) == Universe.from_array(board, rule=rule).settle()


def test_a_hexagonal_rule_is_drawn_sheared():
    picture = Universe.from_array(soup(5, 4), rule="B2/S34H").render(scale=16)
    assert np.frombuffer(picture[16:24], ">u4").tolist() == [4 * 16 + 4 * 8, 5 * 14 + 5]
