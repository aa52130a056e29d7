"""The answer to "what does this become?"."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, TypeAlias

DEFAULT_MAX: Final = 1_000_000

# What the compiled half gives: generation, population, (period, dx, dy), and census.
FateFields: TypeAlias = tuple[int, int, list[int] | None, list[tuple[str, int]] | None]


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What became of a board. Unless it settled, the fields from `start` on are None.

    Attributes:
        settled: Whether a cycle was proved within `max`.
        generation: `start`, or else the last generation allowed.
        population: The number of live cells in that generation.
        start: The first generation of the cycle; on the plane, the lifespan.
        period: The least period. If ships escape, that of what they leave behind.
        dx: Cells moved right in a period; 0 unless the whole pattern travels.
        dy: Cells moved down in a period, likewise.
        census: The count for each apgcode, commonest first; None on a bounded board.
    """

    settled: bool
    generation: int
    population: int
    start: int | None
    period: int | None
    dx: int | None
    dy: int | None
    census: dict[str, int] | None


def fate_of(fields: FateFields) -> Fate:
    generation, population, motion, census = fields
    period, dx, dy = motion or (None, None, None)
    return Fate(
        settled=motion is not None,
        generation=generation,
        population=population,
        start=None if motion is None else generation,
        period=period,
        dx=dx,
        dy=dy,
        census=None if census is None else dict(census),
    )
