"""The small public types."""

from typing import NamedTuple


class Size(NamedTuple):
    """The size of a bounded board. Its array has the shape (height, width)."""

    width: int
    height: int


class Bounds(NamedTuple):
    """A rectangle of cells, from its top-left cell. x grows right and y down."""

    x: int
    y: int
    width: int
    height: int


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run, and the board holds one whole generation.

    Attributes:
        generation: After `step`, the generations that the call did. After `Universe.advance`,
            the universe's generation.
    """

    def __init__(self, generation: int) -> None:
        super().__init__(generation)
        self.generation = generation

    def __str__(self) -> str:
        return f"stopped at generation {self.generation}"
