"""A poem as diffusion sees it: a table of slots, and a projector that fills the open ones in form.

A canvas is [lines, width], with each line set against the right edge. A slot holds one symbol: a
word, a character or an inner mark. A line's last slot holds its ending, which is its mark and the
line break as one symbol.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from rimeur.ragged import Floats, Ints

OPEN, NO_SLOT = -1, -2
ENDING, LAST_WORD = -1, -2
"""Columns."""


class Projector(Protocol):
    """One poem's form, over one list of symbols."""

    @property
    def syllables(self) -> Sequence[int]:
        """Each line's usual number."""

    @property
    def groups(self) -> Sequence[int | None]:
        """Each line's rhyme group."""

    def blank(self, rng: np.random.Generator) -> Ints:
        """A canvas that holds only what is kept. Where the form leaves a line's length open, it is drawn."""

    def project(self, canvases: Ints, scores: Floats) -> Ints:
        """The best filling in form of each of `canvases` [n, lines, width]. Filled slots stay as they are.

        `scores` is [open slots, writable symbols], in the order of `np.nonzero(canvases == OPEN)`.
        """

    def strain(self, canvas: Ints) -> Floats:
        """For each finished line, the cost in nats of the liberties that it takes with its metre."""


def canvas_of(lines: Sequence[Sequence[int]], width: int = 0) -> Ints:
    canvas = np.full((len(lines), max(width, *map(len, lines))), NO_SLOT)
    for row, line in zip(canvas, lines, strict=True):
        row[len(row) - len(line) :] = line
    return canvas


def lines_of(canvas: Ints) -> list[list[int]]:
    return [row[row != NO_SLOT].tolist() for row in canvas]
