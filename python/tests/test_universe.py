import copy
import gzip
import pickle
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracle import evolve, soup
from PIL import Image

from gliderun import Bounds, Size, Universe, settle

GLIDER = "bo$2bo$3o!"
GLIDER_CELLS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def facts(universe):
    names = ["generation", "population", "bounds", "size", "rule", "edge", "grid", "background"]
    return [getattr(universe, name) for name in names], universe.to_numpy().tolist()


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B01/S2"])
def test_a_bounded_board(rule, edge):
    board = soup(37, 150)
    universe = Universe.from_array(board, rule=rule, edge=edge)
    universe.advance(20)
    universe.advance()
    expected = evolve(board, 21, rule, edge)
    assert_array_equal(universe.to_numpy(), expected)
    assert (universe.generation, universe.population) == (21, expected.sum())
    assert (universe.size, universe.rule, universe.edge) == (Size(150, 37), rule, edge)
    assert_array_equal(board, soup(37, 150))


@pytest.mark.parametrize("engine", ["auto", "sparse", "hashlife"])
def test_the_plane(engine):
    universe = Universe.from_array(soup(20, 30), edge="none", engine=engine)
    universe.advance(50)
    expected = evolve(np.pad(soup(20, 30), 50), 50)
    assert_array_equal(universe.to_numpy((-50, -50, 130, 120)), expected)
    rows, columns = expected.nonzero()
    box = expected[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert universe.bounds == Bounds(columns.min() - 50, rows.min() - 50, *box.shape[::-1])
    assert_array_equal(universe.to_numpy(), box)
    assert (universe.size, universe.edge) == (None, "none")


@pytest.mark.parametrize("distance", [2**61, 2**63, 2**64, 10**100])
def test_integers_of_any_size(distance):
    for text, sign in [(GLIDER, 1), ("3o$o$bo!", -1)]:
        universe = Universe.from_text(text)
        cells = universe.to_numpy()
        universe.advance(4 * distance)
        assert universe.generation == 4 * distance
        assert universe.bounds == (sign * distance, sign * distance, 3, 3)
        assert_array_equal(universe.to_numpy(), cells)


def test_a_population_beyond_64_bits():
    levels = "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 41))
    universe = Universe.from_text(f"[M2]\n**$**$\n{levels}")
    assert universe.population == 4 * 4**37
    with pytest.raises(MemoryError, match="pass smaller bounds"):
        universe.to_numpy()


@pytest.mark.parametrize(
    "board",
    [
        GLIDER_CELLS,
        tuple(map(tuple, GLIDER_CELLS)),
        np.asfortranarray(GLIDER_CELLS, ">f4"),
        np.repeat(GLIDER_CELLS, 2, axis=1)[:, ::2],
        np.broadcast_to(np.array(GLIDER_CELLS, bool), (3, 3)),
        (np.array(GLIDER_CELLS, np.uint8) * 255).view(bool),
        Image.fromarray(np.array(GLIDER_CELLS, bool)),
    ],
)
def test_from_any_array(board):
    assert Universe.from_array(board).to_numpy().tolist() == GLIDER_CELLS


@pytest.mark.parametrize("shape", [(2100, 2100), (2, 2**22 + 5), (0, 4), (4, 0)])
def test_large_and_empty_arrays_come_back(shape):
    board = Universe.from_array(soup(*shape)).to_numpy(dtype=bool)
    assert_array_equal(board, soup(*shape, dtype=bool), strict=True)


def test_numpy_takes_a_universe_for_its_cells():
    assert_array_equal(np.asarray(Universe.from_array(soup(5, 70))), soup(5, 70), strict=True)
    glider = Universe.from_text(GLIDER)
    assert_array_equal(np.array(glider, float), np.array(GLIDER_CELLS, float), strict=True)
    assert np.stack([glider, glider]).shape == (2, 3, 3)
    with pytest.raises(ValueError, match="always a copy"):
        glider.__array__(copy=False)
    with pytest.raises(TypeError, match="cannot hold a Universe"):
        settle([glider, glider])


@pytest.mark.parametrize("width", [64, 150, 640])
@pytest.mark.parametrize("top", [-50, -3, 0, 35, 50])
def test_whole_rows_may_reach_past_the_board(top, width):
    rows = Universe.from_array(soup(40, width), engine="dense").to_numpy((0, top, width, 45))
    assert_array_equal(rows, np.pad(soup(40, width), [(60,), (0,)])[60 + top :][:45])


@pytest.mark.parametrize("margin", [0, 1, 64, 128])
def test_an_array_is_centred_on_a_larger_board(margin):
    board = Universe.from_array(soup(300, 320), size=(320 + 2 * margin, 304)).to_numpy()
    assert_array_equal(board, np.pad(soup(300, 320), [(2,), (margin,)]))


def test_a_size_centres_the_pattern():
    universe = Universe.from_text(GLIDER, size=(9, 5))
    assert (universe.edge, universe.bounds) == ("dead", (3, 1, 3, 3))
    assert_array_equal(universe.to_numpy((-1, -1, 11, 7)), np.pad(GLIDER_CELLS, [(2,), (4,)]))
    assert repr(universe) == "<gliderun.Universe B3/S23, 9x5 dead, generation 0, population 5>"


def test_an_empty_plane():
    universe = Universe.from_text("o!")
    universe.advance()
    assert (universe.population, universe.bounds, universe.to_numpy().shape) == (0, None, (0, 0))


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz"])
@pytest.mark.parametrize("rule", ["B36/S23", "B36/S23:T9,6"])
def test_files_keep_everything(tmp_path, rule, name):
    universe = Universe.from_text("#C a comment\n" + GLIDER, rule=rule)
    universe.advance(9)
    universe.save(tmp_path / name)
    loaded = Universe.from_file(tmp_path / name)
    assert facts(loaded) == facts(universe)
    assert "#C a comment" in loaded.to_text()


def test_other_programs_read_what_is_saved(tmp_path):
    universe = Universe.from_array(soup(5, 8))
    universe.save(str(tmp_path / "a.npy"))
    assert_array_equal(np.load(tmp_path / "a.npy"), soup(5, 8))
    universe.save(tmp_path / "a.gz", format="csv")
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()).decode() == universe.to_text("csv")
    assert_array_equal(np.loadtxt(tmp_path / "a.gz", delimiter=","), soup(5, 8))


def test_the_readers_notes_are_warnings():
    with pytest.warns(UserWarning, match="history") as caught:
        Universe.from_text("x = 1, y = 1, rule = LifeHistory\nA!")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "Universe.from_array", lambda: Universe([[1]])),
        (TypeError, "not list", lambda: Universe.from_text([[1]])),
        (ValueError, "line 2, column 2", lambda: Universe.from_text("x = 3, y = 3\no?!")),
        (ValueError, "board[1, 0] is 0.5", lambda: Universe.from_array([[1], [0.5]])),
        (ValueError, "one length", lambda: Universe.from_array([[1], [0, 1]])),
        (ValueError, "2 dimensions, but", lambda: Universe.from_array(soup(2, 2, 2))),
        (ValueError, "does not fit", lambda: Universe.from_text(GLIDER, size=(2, 2))),
        (TypeError, "(width, height)", lambda: Universe.from_text(GLIDER, size=5)),
        (ValueError, "width must be 0 or more", lambda: Universe.from_text("o!", size=(-1, 1))),
        (ValueError, "B3x", lambda: Universe.from_text(GLIDER, rule="B3x/S")),
        (ValueError, "edge must be", lambda: Universe.from_text(GLIDER, edge="open")),
        (ValueError, "engine must be", lambda: Universe.from_text(GLIDER, engine="fast")),
        (ValueError, "bounded boards only", lambda: Universe.from_text(GLIDER, engine="dense")),
        (ValueError, "not one of the formats", lambda: Universe.from_text(GLIDER, format="x")),
        (ValueError, "0 or more, not -1", lambda: Universe.from_text(GLIDER).advance(-1)),
        (TypeError, "float", lambda: Universe.from_text(GLIDER).advance(1e3)),
        (ValueError, "negative size", lambda: Universe.from_text(GLIDER).to_numpy((0, 0, -1, 1))),
        (ValueError, "not a text format", lambda: Universe.from_text(GLIDER).to_text("npy")),
    ],
)
def test_refusals(error, message, call):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_file_errors(tmp_path):
    universe, path = Universe.from_text(GLIDER), tmp_path / "absent" / "a.rle"
    for call in (Universe.from_file, universe.save):
        with pytest.raises(FileNotFoundError) as caught:
            call(path)
        assert caught.value.filename == str(path)
    with pytest.raises(ValueError, match="names no format"):
        universe.save(tmp_path / "a.docx")
    assert not list(tmp_path.iterdir())


def test_the_memory_limit_leaves_a_whole_generation():
    universe = Universe.from_text("2o!", rule="B12345678/S", engine="sparse", memory=2**20)
    with pytest.raises(MemoryError, match="memory limit") as caught:
        universe.advance(10**6)
    unlimited = Universe.from_text("2o!", rule="B12345678/S")
    unlimited.advance(caught.value.generation)
    assert universe.generation == unlimited.generation > 0
    assert universe.to_text() == unlimited.to_text()


def advanced(universe, generations):
    universe.advance(generations)
    return universe


@pytest.mark.parametrize(
    "duplicate",
    [
        Universe.copy,
        copy.copy,
        copy.deepcopy,
        lambda universe: pickle.loads(pickle.dumps(universe)),
        lambda universe: pickle.loads(pickle.dumps(universe, 0)),
    ],
)
@pytest.mark.parametrize(
    "make",
    [
        lambda: advanced(Universe.from_text(GLIDER), 10**100 + 1),
        lambda: advanced(Universe.from_text("o!"), 5),
        lambda: advanced(Universe.from_array(soup(9, 70), rule="B03/S23", edge="wrap"), 5),
        lambda: Universe.from_array(np.zeros((3, 4))),
        lambda: advanced(Universe.from_array(soup(9, 70), rule="B2/S34H:T70+3,9"), 5),
        lambda: advanced(Universe.from_array(soup(8, 10), rule="tlife:K10*+1,8"), 5),
        lambda: advanced(Universe.from_array(soup(8, 10), rule="W110", edge="wrap-x"), 1),
        lambda: advanced(Universe.from_text(GLIDER, rule="B3/S23:T0,7"), 10**30 + 1),
        lambda: advanced(Universe.from_text(GLIDER, rule="B03/S23:P9,0"), 5),
        lambda: advanced(Universe.from_text(GLIDER, rule="B03/S23"), 5),
        lambda: advanced(Universe.from_array(np.zeros((0, 4)), rule="B2/S", edge="wrap"), 5),
    ],
)
def test_copies_and_pickles_are_equal_and_independent(make, duplicate):
    universe = make()
    twin = duplicate(universe)
    assert facts(twin) == facts(universe)
    twin.advance(3)
    assert facts(universe) == facts(make())
    assert facts(twin) == facts(advanced(universe, 3))
