"""What likelihood alone gets wrong in a poem: it loves the commonest words, and saying them again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rimeur.data.symbols import Symbols, is_ending
from rimeur.fsa.canvas import NO_SLOT, OPEN
from rimeur.ragged import Floats, Ints

_STEM = 4


@dataclass(frozen=True)
class TasteWeights:
    """In nats."""

    rarity: float = 0.35
    """Earned for each doubling of a word's rank."""
    repeat: float = 4.5
    """Charged for each other use of a content word, or of one that begins like it. A common word is charged less."""
    opening: float = 1.5
    """Charged for each other line that opens with the word."""
    topic: float = 3.0
    """Earned by a word of the topic, until it is used."""


class Taste:
    def __init__(self, symbols: Symbols, weights: TasteWeights | None = None) -> None:
        self._weights = weights = weights or TasteWeights()
        is_word = np.array([not is_ending(name) and name != "," for name in symbols.names[: symbols.writable]])
        ranks = is_word.cumsum(dtype=np.float32)  # Symbols come commonest first.
        self._rarity = weights.rarity * np.log2(1 + ranks.clip(max=1000))
        self._repeat = weights.repeat * (0.04 + (ranks / 150).clip(max=1)) * is_word
        self._families = np.unique([name[:_STEM] for name in symbols.names[: symbols.writable]], return_inverse=True)[1]

    def adjust(self, scores: Floats, canvases: Ints, topic: Sequence[int]) -> None:
        """Change the open slots' `scores` in place."""
        size, start = scores.shape[1], 0
        for canvas in canvases:
            lines, columns = np.nonzero(canvas == OPEN)
            own, start = scores[start : start + len(lines)], start + len(lines)
            uses = _counts(canvas, size)
            bonus = self._rarity - self._repeat * np.bincount(self._families, uses).astype(np.float32)[self._families]
            bonus[[word for word in topic if word < size and not uses[word]]] += self._weights.topic
            own += bonus
            firsts = (canvas == NO_SLOT).sum(axis=1)
            own[columns == firsts[lines]] -= self._weights.opening * _counts(canvas[range(len(canvas)), firsts], size)


def _counts(symbols: Ints, size: int) -> Floats:
    return np.bincount(symbols[(symbols >= 0) & (symbols < size)], minlength=size).astype(np.float32)
