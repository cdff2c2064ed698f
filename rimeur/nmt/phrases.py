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

_DISCOUNT = 0.8
_STEPS_A_NAT = 8
_HIGHEST_LIFT = 1.5
"""More would reward stock phrases; the aim is to catch pairs that English avoids."""


def word_codes(words: Iterable[str]) -> Ints:
    return np.fromiter((zlib.crc32(word.encode()) for word in words), np.int64)


@dataclass(frozen=True)
class Phrases:
    """Sorted hashes of phrases, each with a score in eighths of a nat. A chance collision costs only one wrong score.

    A phrase of two or three words holds how much likelier its first word is than it is alone.
    A context holds the cost of a word that was not seen before it.
    """

    arrays: dict[str, NDArray[Any]]

    @classmethod
    def learn(cls, lines: Iterable[Sequence[str]], most_phrases: int = 900_000) -> "Phrases":
        """Kneser-Ney estimates, keeping the phrases that matter most."""
        ids: dict[str, int] = {EDGE: 0}
        stream = np.fromiter(
            (ids.setdefault(word, len(ids)) for line in lines for word in (*line, EDGE, EDGE)), np.int32
        )
        stream, codes = np.concatenate([[0], stream]).astype(np.int64), word_codes(ids)
        (places,) = np.nonzero(stream[:-2] | stream[1:-1])
        size = len(ids)
        triples, counts = np.unique(
            (stream[places] * size + stream[places + 1]) * size + stream[places + 2], return_counts=True
        )
        # Below the top order, a phrase counts once for each word that it has been seen beside.
        pairs, pair_of_triple, pair_counts = np.unique(triples // size, return_inverse=True, return_counts=True)
        alone = np.bincount(triples // size**2, counts) / counts.sum()
        spread = np.bincount(pairs // size) / len(pairs)
        seen = np.bincount(pair_of_triple, counts)

        arrays: dict[str, NDArray[Any]] = {}
        lower = spread[pairs // size]
        pair_chance = _interpolated(pairs % size, pair_counts, lower)
        triple_chance = _interpolated(triples % size**2, counts, pair_chance[pair_of_triple])
        worth = [
            seen * np.abs(np.log(pair_chance / alone[pairs // size])) * (seen > 1),
            counts * np.abs(np.log(triple_chance / pair_chance[pair_of_triple])) * (counts > 1),
        ]
        bar = max(np.sort(np.concatenate(worth))[::-1][:most_phrases][-1], 1e-9)
        kept = worth[0] >= bar
        first, second = np.divmod(pairs, size)
        pair_lift, pair_rest, contexts, costs = _pruned(second, kept, pair_chance, alone[first])
        arrays |= _table("pairs", _hash(codes[first], codes[second])[kept], pair_lift)
        arrays |= _table("words", _hash(codes[contexts]), costs)
        kept = worth[1] >= bar
        first, second, third = triples // size**2, triples // size % size, triples % size
        lift, _, contexts, costs = _pruned(triples % size**2, kept, triple_chance, pair_rest[pair_of_triple])
        arrays |= _table("triples", _hash(codes[first], codes[second], codes[third])[kept], lift)
        arrays |= _table("contexts", _hash(codes[contexts // size], codes[contexts % size]), costs)
        return cls(arrays)

    def lift(self, words: Ints, following: Ints, next_following: Ints) -> Floats:
        """log P(word | the two after it) - log P(word), for word codes."""
        pair = self._score("pairs", _hash(words, following), self._score("words", _hash(following), 0))
        unseen = self._score("contexts", _hash(following, next_following), 0)
        triple = self._score("triples", _hash(words, following, next_following), unseen)
        return ((pair + triple) / _STEPS_A_NAT).astype(np.float32)

    def _score(self, name: str, hashes: NDArray[np.uint32], otherwise: Ints | int) -> Ints:
        places = find(self.arrays[name], hashes)
        return np.where(places < 0, otherwise, self.arrays[f"{name}_scores"][places]).astype(np.int64)


class Company:
    """The phrases' opinion of a search's words as they are written, from the right."""

    def __init__(self, phrases: Phrases, weight: float, codes: Ints, marks: Sequence[str]) -> None:
        """`codes` are those of the lexicon's words, and `marks` end the lines."""
        self._phrases, self._weight, self._codes = phrases, weight, codes
        self.openings = np.stack([word_codes(marks), word_codes([EDGE] * len(marks))], axis=1)

    def write(self, words: Ints, context: Ints) -> tuple[Floats, Ints]:
        codes = self._codes[words]
        return self._weighed(codes, context), np.stack([codes, context[:, 0]], axis=1)

    def finish(self, context: Ints) -> Floats:
        return self._weighed(word_codes([EDGE]).repeat(len(context)), context)

    def _weighed(self, codes: Ints, context: Ints) -> Floats:
        return np.float32(self._weight) * self._phrases.lift(codes, *context.T).clip(max=_HIGHEST_LIFT)


def _interpolated(contexts: Ints, counts: Ints, lower: NDArray[np.float64]) -> NDArray[np.float64]:
    _, context, kinds = np.unique(contexts, return_inverse=True, return_counts=True)
    return (counts - _DISCOUNT + _DISCOUNT * kinds[context] * lower) / np.bincount(context, counts)[context]


def _pruned(contexts: Ints, kept: NDArray[np.bool_], chance: NDArray[Any], lower: NDArray[Any]) -> tuple[Any, ...]:
    """The kept phrases' lift over `lower`; every phrase's chance after pruning; and each context with its cost."""
    distinct, context = np.unique(contexts, return_inverse=True)
    left = (1 - np.bincount(context, chance * kept)).clip(min=1e-4)
    share = left / (1 - np.bincount(context, lower * kept)).clip(min=1e-4)
    used = np.bincount(context, kept) > 0
    return (
        np.log(chance / lower)[kept],
        np.where(kept, chance, share[context] * lower),
        distinct[used],
        np.log(share[used]),
    )


def _table(name: str, hashes: NDArray[np.uint32], scores: NDArray[np.float64]) -> dict[str, NDArray[Any]]:
    hashes, first = np.unique(hashes, return_index=True)
    steps = np.round(scores[first] * _STEPS_A_NAT).clip(-127, 127).astype(np.int8)
    return {name: np.append(hashes, np.uint32(2**32 - 1)), f"{name}_scores": np.append(steps, np.int8(0))}


def _hash(*codes: Ints) -> NDArray[np.uint32]:
    mixed = np.zeros(len(codes[0]), dtype=np.uint64)
    for code in codes:
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ code.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)
