"""Masked diffusion's loss: hide a random share of the slots, and name what was in them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.passages import Passage
from rimeur.diffusion.adapter import Adapter
from rimeur.diffusion.masked_network import MaskedNetwork
from rimeur.fsa.canvas import LAST_WORD, NO_SLOT, OPEN, canvas_of
from rimeur.ragged import Ints

COMMON_SYMBOLS = 250
"""Too common to be a topic."""
_MOST_TOPIC_WORDS = 3
_REVISING_SHARE, _RHYMES_FIRST_SHARE = 0.5, 0.4


class MaskedLoss(nn.Module):
    def __init__(self, adapter: Adapter) -> None:
        super().__init__()
        self.network, self._symbols = MaskedNetwork(adapter, merged=False), adapter.symbols

    def forward(self, passages: Sequence[Passage]) -> tuple[Tensor, int]:
        rng = np.random.default_rng(int(torch.randint(1 << 62, ())))
        height, width = (max(len(p.lines) for p in passages), max(len(line) for p in passages for line in p.lines))
        clean = np.stack([canvas_of([*p.lines, *[[]] * (height - len(p.lines))], width) for p in passages])
        syllables = np.array([p.syllables + [0] * (height - len(p.lines)) for p in passages])
        hidden = np.stack([_noise(canvas, rng) for canvas in clean])
        topics = [self._topic(canvas, rng) for canvas in clean]
        scores = self.network(np.where(hidden, OPEN, clean), syllables, topics)
        wanted = torch.from_numpy(clean[hidden]).to(scores.device)
        known = wanted < self._symbols.writable
        loss = functional.cross_entropy(scores[known], wanted[known], reduction="sum") / known.sum().clamp(min=1)
        return loss, int((clean != NO_SLOT).sum())

    def _topic(self, canvas: Ints, rng: np.random.Generator) -> list[int]:
        """A few of the passage's own rarer words."""
        words = np.unique(canvas[canvas >= COMMON_SYMBOLS])
        return rng.permutation(words)[: rng.integers(_MOST_TOPIC_WORDS + 1)].tolist()


def _noise(canvas: Ints, rng: np.random.Generator) -> np.ndarray:
    """As the sampler meets it: all lines half made, or some lines made again among finished ones."""
    levels = np.full((len(canvas), 1), rng.random())
    if rng.random() < _REVISING_SHARE:
        levels = np.sqrt(rng.random(levels.shape)) * (rng.random(levels.shape) < 0.6)
    hidden = rng.random(canvas.shape) < levels
    if rng.random() < _RHYMES_FIRST_SHARE:
        hidden[:, LAST_WORD] = False
    return hidden & (canvas != NO_SLOT)
