"""Conway's Game of Life, stepped in place at vector speed.

`step` advances your own NumPy array. `Universe` runs a pattern from a file, a text or an array,
on a bounded board or on the unbounded plane.
"""

from gliderun._native import __version__, step
from gliderun._types import Bounds, Interrupted, Size
from gliderun._universe import Universe

__all__ = ["Bounds", "Interrupted", "Size", "Universe", "__version__", "step"]

# Pickles record a class's module, and must outlive the private ones.
for _public in (Bounds, Interrupted, Size, Universe):
    _public.__module__ = __name__
