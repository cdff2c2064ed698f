"""Leaning the rounding toward a topic's words and their neighbours."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

_NEIGHBOURS = 8
_OWN_USES, _NEIGHBOUR_USES = 1.5, 0.25
_MOST_NATS = 7.0


class Topic:
    """A word is favoured only until the poem is likely to hold it. A flat bonus would fill it with a common one."""

    def __init__(self, words: Sequence[int], table: Tensor, writable: int) -> None:
        directions = functional.normalize(table)
        likeness = directions[list(words)] @ directions[:writable].T
        uses = torch.zeros(len(table), device=table.device)
        uses[likeness.topk(min(_NEIGHBOURS + 1, writable)).indices] = _NEIGHBOUR_USES
        uses[list(words)] = _OWN_USES
        self._words = uses[:writable].nonzero()[:, 0]
        self._uses = uses[self._words]

    def leaned(self, scores: Tensor) -> Tensor:
        """Of `scores` [slots, symbols]."""
        if not len(self._words):
            return scores
        expected = scores.softmax(dim=1)[:, self._words].sum(dim=0)
        bonus = (self._uses / expected).log().clamp(0, _MOST_NATS)
        return scores.index_add(1, self._words, bonus.expand(len(scores), -1))
