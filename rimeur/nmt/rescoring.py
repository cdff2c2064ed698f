"""A second opinion on finished lines. Read from the left, a line whose opening was squeezed in scores badly."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rimeur.data.inputs import Direction, Style
from rimeur.data.vocabulary import END
from rimeur.nmt.decoder import Decoder
from rimeur.ragged import Floats, Ints

_LINES_AT_ONCE = 128


def forward_scores(decoder: Decoder, lines: Ints, english: Sequence[list[int]], common: Ints) -> Floats:
    """log P(English | French), from the left. `common` holds the tokens of common English words.

    It is asked as a literal translator, which forgives padding less than a metrical one.
    """
    columns = np.union1d(common, [END, *set(chain(*english))])
    scores = np.zeros(len(lines), dtype=np.float32)
    for rows in _alike(english):
        targets = [english[row] for row in rows]
        scores[rows] = decoder.scores(Direction.LEFT_TO_RIGHT, Style.LITERAL, lines[rows], targets, columns)
    return scores


def _alike(targets: Sequence[list[int]]) -> list[Ints]:
    """Batches of targets of like length, each in its first order."""
    order = np.argsort([len(target) for target in targets], kind="stable")
    return [np.sort(rows) for rows in np.array_split(order, -(-len(order) // _LINES_AT_ONCE))]
