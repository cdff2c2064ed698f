"""A second and third opinion on finished lines, from the network's other two directions.

Read from the left, a line whose opening was squeezed in scores badly. Translated back into French,
so does one that left something out.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rimeur.data.inputs import Direction, Role, Style, source
from rimeur.data.vocabulary import END
from rimeur.nmt.decoder import Decoder
from rimeur.nmt.network import Network
from rimeur.ragged import Floats, Ints

_COMMON_TOKENS = 3000
"""With the targets' own tokens, enough to stand for the softmax's denominator."""
_LINES_AT_ONCE = 128


def forward_scores(decoder: Decoder, style: Style, lines: Ints, english: Sequence[list[int]], common: Ints) -> Floats:
    """log P(English | French), from the left. `common` holds the tokens of common English words."""
    columns = np.union1d(common, [END, *set(chain(*english))])
    scores = np.zeros(len(lines), dtype=np.float32)
    for rows in _alike(english):
        scores[rows] = decoder.scores(Direction.LEFT_TO_RIGHT, style, lines[rows], [english[i] for i in rows], columns)
    return scores


def backward_scores(
    network: Network, style: Style, english: Sequence[list[int]], french: Sequence[list[int]]
) -> Floats:
    """log P(French | English)."""
    common = np.arange(min(_COMMON_TOKENS, network.shape.vocabulary))
    columns = np.union1d(common, [END, *set(chain(*french))])
    scores = np.zeros(len(english), dtype=np.float32)
    for rows in _alike(french):
        decoder = Decoder(network, [source((english[i], [Role.WORD] * len(english[i]))) for i in rows])
        targets = [french[i] for i in rows]
        scores[rows] = decoder.scores(Direction.INTO_FRENCH, style, np.arange(len(rows)), targets, columns)
    return scores


def _alike(targets: Sequence[list[int]]) -> list[Ints]:
    """Batches of targets of like length, each in its first order."""
    order = np.argsort([len(target) for target in targets], kind="stable")
    return [np.sort(rows) for rows in np.array_split(order, -(-len(order) // _LINES_AT_ONCE))]
