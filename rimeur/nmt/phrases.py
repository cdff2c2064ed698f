"""Which English words keep company: a trigram model, read from the right as the search writes.

The network has met far less English than there is in the monolingual corpora, and a forced rhyme
takes it where it has met none. Counting is the cheap way to use all of it.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rimeur.ragged import Floats, Ints, find

EDGE = ""
"""Stands for the start and the end of a line."""

STEPS_A_NAT = 8


@dataclass(frozen=True)
class PhraseWeights:
    lift: float
    highest_lift: float = 4.0
    """More would reward stock phrases; the aim is to catch pairs that English avoids."""
    word_cost: float = 0.0
    """Most words earn some lift, which would otherwise favour lines of many small ones."""


def word_codes(words: Iterable[str]) -> Ints:
    return np.fromiter((zlib.crc32(word.encode()) for word in words), np.int64)


@dataclass(frozen=True)
class Phrases:
    """Sorted hashes of phrases, each with a score in eighths of a nat. A chance collision costs only one wrong score.

    A phrase of two or three words holds how much likelier its first word is than it is alone.
    A context holds the cost of a word that was not seen before it.
    """

    arrays: dict[str, NDArray[Any]]

    def lift(self, words: Ints, following: Ints, next_following: Ints) -> Floats:
        """log P(word | the two after it) - log P(word), for word codes."""
        pair = self._score("pairs", phrase_hashes(words, following), self._score("words", phrase_hashes(following), 0))
        unseen = self._score("contexts", phrase_hashes(following, next_following), 0)
        triple = self._score("triples", phrase_hashes(words, following, next_following), unseen)
        return ((pair + triple) / STEPS_A_NAT).astype(np.float32)

    def _score(self, name: str, hashes: NDArray[Any], otherwise: Ints | int) -> Ints:
        places = find(self.arrays[name], hashes)
        return np.where(places < 0, otherwise, self.arrays[f"{name}_scores"][places]).astype(np.int64)


class Company:
    """The phrases' opinion of a search's words as they are written, from the right."""

    def __init__(self, phrases: Phrases, weights: PhraseWeights, codes: Ints, marks: Sequence[str]) -> None:
        """`codes` are those of the lexicon's words, and `marks` end the lines."""
        self._phrases, self._weights, self._codes = phrases, weights, codes
        self.openings = np.stack([word_codes(marks), word_codes([EDGE] * len(marks))], axis=1)

    def write(self, words: Ints, context: Ints) -> tuple[Floats, Ints]:
        codes = self._codes[words]
        return self._weighed(codes, context), np.stack([codes, context[:, 0]], axis=1)

    def finish(self, context: Ints) -> Floats:
        return self._weighed(word_codes([EDGE]).repeat(len(context)), context)

    def _weighed(self, codes: Ints, context: Ints) -> Floats:
        lift = self._phrases.lift(codes, *context.T).clip(max=self._weights.highest_lift)
        return np.float32(self._weights.lift) * lift - np.float32(self._weights.word_cost)


def phrase_hashes(*codes: Ints) -> NDArray[np.uint32]:
    mixed = np.zeros(len(codes[0]), dtype=np.uint64)
    for code in codes:
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ code.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)
