"""Universe.render, decoded by Pillow."""

import io
from fractions import Fraction

import numpy as np
import pytest
from oracle import evolve, soup
from PIL import Image, ImageSequence

from gliderun import Universe


def frames(content):
    with Image.open(io.BytesIO(content)) as image:
        return np.array([np.array(frame.convert("L")) for frame in ImageSequence.Iterator(image)])


def test_a_gif_shows_the_oracles_generations_and_leaves_the_universe(tmp_path):
    board = soup(9, 14)
    universe = Universe.from_array(board)
    assert universe.render(tmp_path / "a.gif", 6, every=2, scale=3) is None
    expected = [np.kron(evolve(board, count), np.full((3, 3), 255)) for count in (0, 2, 4, 6)]
    assert np.array_equal(frames((tmp_path / "a.gif").read_bytes()), expected)
    assert universe.generation == 0
    picture = universe.render(generations=6, every=2, scale=3, format="gif")
    assert picture == (tmp_path / "a.gif").read_bytes()
    assert (picture._repr_png_(), picture._repr_html_()[:24]) == (None, '<img src="data:image/gif')


def test_region_and_colours():
    look = {"scale": 1, "live_color": "#111", "dead_color": "#222"}
    picture = Universe.from_text("3o!").render(generations=1, region=(0, -1, 2, 1), **look)
    assert frames(picture).tolist() == [[[0x22, 0x11]]]
    assert picture._repr_png_() == picture


@pytest.mark.parametrize("scale", [0.25, Fraction(1, 4), "1/2^2"])
def test_a_scale_below_one(scale):
    assert frames(Universe.from_array(np.ones((8, 12))).render(scale=scale)).shape == (1, 2, 3)


def test_a_notebook_shows_a_universe_of_any_size():
    universe = Universe.from_text("3o$o$bo8$11bo$12bo$10b3o!")
    universe.advance(10**30)
    picture = frames(universe._repr_png_())
    assert max(picture.shape) <= 512
    assert np.count_nonzero(picture) == 2


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (0, 0)])
def test_a_board_without_cells_has_no_picture(shape):
    universe = Universe.from_array(np.zeros(shape))
    assert universe._repr_png_() is None
    with pytest.raises(ValueError, match="a side of 0"):
        universe.render()


def test_a_notebook_shows_a_plane_without_live_cells():
    assert not frames(Universe.from_text("x = 0, y = 0\n!")._repr_png_()).any()


def test_a_note_is_a_warning():
    with pytest.warns(UserWarning, match="no grid lines"):
        Universe.from_array(soup(40, 40)).render(grid=True, max_size=(50, 50))


@pytest.mark.parametrize(
    ("name", "options", "error", "cause"),
    [
        ("a.jpg", {}, ValueError, "png or .gif"),
        ("a.gif", {"scale": 70_000}, ValueError, "65535"),
        ("a.png", {"generations": -1}, ValueError, "negative"),
        ("a.png", {"live_color": "blurple"}, ValueError, "not a colour"),
        ("missing/a.png", {}, FileNotFoundError, "missing"),
    ],
)
def test_refusals_write_nothing(tmp_path, name, options, error, cause):
    with pytest.raises(error, match=cause):
        Universe.from_text("3o!").render(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
