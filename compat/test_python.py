"""Uses every public name of the released Python package. See compat/README.md before editing."""

import copy
import dataclasses
import pickle
import weakref
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import gliderun
from gliderun import Bounds, Fate, Interrupted, Size, Universe

SAVED = Path(__file__).parent / "saved"
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
ACROSS, DOWN = [[0, 0, 0], [1, 1, 1], [0, 0, 0]], [[0, 1, 0]] * 3
OPTIONS = {"rule": "B36/S23", "edge": "wrap", "size": (7, 5)}
SETTINGS = {"engine": "dense", "threads": 1, "memory": 2**20}


def test_step():
    board = np.array([ACROSS, DOWN], float)
    assert gliderun.step(board) is None
    assert board.tolist() == [DOWN, ACROSS]
    rows = copy.deepcopy(ACROSS)
    gliderun.step(rows, 3, rule="B3/S23", edge="DEAD", threads=None)
    assert rows == DOWN
    gliderun.step(board=rows, generations=1, rule="B3/S", edge="torus", threads=0)
    assert rows == [[1, 0, 1]] * 3


def test_constructors(tmp_path):
    (tmp_path / "a").write_text("bo$2bo$3o!")
    for universe in [
        Universe.from_file(path=tmp_path / "a", format="rle", **OPTIONS, **SETTINGS),
        Universe.from_text(text=b"bo$2bo$3o!", format="rle", **OPTIONS, **SETTINGS),
        Universe.from_array(board=GLIDER, **OPTIONS, **SETTINGS),
    ]:
        assert (universe.rule, universe.edge, universe.population) == ("B36/S23", "wrap", 5)
        assert universe.size == Size(width=7, height=5) == (7, 5)
        assert universe.bounds == Bounds(x=2, y=1, width=3, height=3) == (2, 1, 3, 3)
        assert repr(universe) == "<gliderun.Universe B36/S23, 7x5 wrap, generation 0, population 5>"


def test_a_universe(tmp_path):
    universe = Universe.from_text("bo$2bo$3o!", engine="HashLife")
    copies = [universe.copy(), copy.copy(universe), copy.deepcopy(universe)]
    universe.advance()
    universe.advance(generations=np.int8(3))
    assert [it.generation for it in [universe, *copies]] == [4, 0, 0, 0]
    assert (universe.size, universe.edge) == (None, "none")
    assert {universe: weakref.ref(universe)}[universe]() is universe
    assert (universe.to_numpy().dtype, universe.to_numpy().tolist()) == (np.uint8, GLIDER)
    assert universe.to_numpy(bounds=(1, 1, 2, 1), dtype=bool).tolist() == [[False, True]]
    assert universe.to_text() == "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    universe.save(path=tmp_path / "a", format="txt")
    assert (tmp_path / "a").read_text() == universe.to_text(format="txt") == "010\n001\n111\n"


def test_settle():
    fate = gliderun.settle(board=GLIDER, max=100, rule="B3/S23", edge="none", threads=1)
    fields = {"settled": True, "generation": 0, "population": 5, "start": 0, "period": 4}
    assert fate == Fate(**fields, dx=1, dy=1, census={"xq4_153": 1})
    assert dataclasses.asdict(fate).items() >= fields.items()
    universe = Universe.from_array(GLIDER, edge="none")
    assert gliderun.settle(universe) == universe.settle(max=100) == fate
    assert [fate.period for fate in gliderun.settle([ACROSS, DOWN], 100)] == [2, 2]


def test_render(tmp_path):
    universe = Universe.from_array(GLIDER)
    colors = {"live_color": "gold", "dead_color": "navy", "grid_color": "#333"}
    frame = {"scale": 4, "max_size": (100, 100), "region": (0, 0, 5, 6), "grid": True}
    gif = universe.render(path=None, generations=4, format="gif", every=2, fps=5, **frame, **colors)
    assert gif.startswith(b"GIF89a\x15\0\x19\0")
    assert "<img" in gif._repr_html_()
    assert universe.render(tmp_path / "a.png", 1, scale=Fraction(1, 2)) is None
    for png in (tmp_path / "a.png").read_bytes(), universe.render(), universe._repr_png_():
        assert png.startswith(b"\x89PNG")


def test_exceptions():
    assert isinstance(gliderun.__version__, str)
    assert issubclass(Interrupted, KeyboardInterrupt)
    assert Interrupted(generation=3).generation == 3
    for error, call in [
        (ValueError, lambda: gliderun.step([[2]])),
        (ValueError, lambda: gliderun.step([[1]], edge="none")),
        (TypeError, lambda: gliderun.step("1")),
        (ValueError, lambda: Universe.from_text("x = 1, y = 1\n?")),
        (ValueError, lambda: Universe.from_array(GLIDER, size=(2, 2))),
        (ValueError, lambda: Universe.from_array(GLIDER, engine="fast")),
        (FileNotFoundError, lambda: Universe.from_file(SAVED / "absent")),
        (MemoryError, lambda: Universe.from_array(GLIDER).to_numpy((0, 0, 2**40, 2**40))),
    ]:
        with pytest.raises(error):
            call()


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["torus.rle", "far.mc", "gun.rle"])
def test_a_pickled_universe_equals_the_file_it_came_from(name):
    universe, original = unpickled(name), Universe.from_file(SAVED / name)
    for _ in range(2):
        assert universe.to_text("mc") == original.to_text("mc")
        assert (universe.bounds, repr(universe)) == (original.bounds, repr(original))
        universe.advance(5)
        original.advance(5)


def test_the_other_pickles():
    empty, size, bounds, fate, stop, picture = unpickled("others")
    assert repr(empty) == "<gliderun.Universe B2/S, 4x0 wrap, generation 5, population 0>"
    with pytest.raises(MemoryError):
        empty.to_numpy((0, 0, 2000, 2000))
    assert (size.width, size.height, bounds.x, bounds.height) == (1, 2, 3, 6)
    assert fate == gliderun.settle(GLIDER, edge="none")
    assert (type(stop), stop.generation) == (Interrupted, 7)
    assert picture._repr_png_().startswith(b"\x89PNG")
