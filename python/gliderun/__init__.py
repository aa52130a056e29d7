"""Conway's Game of Life, stepped in place at vector speed.

`step` advances your own NumPy array, and `settle` says what it becomes. `Universe` runs a pattern
from a file, a text or an array, on a bounded board or on the unbounded plane.
"""

from gliderun import _exit  # noqa: F401 - it registers an exit handler
from gliderun._fate import Fate
from gliderun._native import __version__, step
from gliderun._settle import settle
from gliderun._types import Bounds, Interrupted, Size
from gliderun._universe import Universe

__all__ = ["Bounds", "Fate", "Interrupted", "Size", "Universe", "__version__", "settle", "step"]

# Pickles record a class's module, and must outlive the private ones.
for _public in (Bounds, Fate, Interrupted, Size, Universe):
    _public.__module__ = __name__
