"""Scanning English lines, in a metre that is given or in the one that each is found to have."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from rimeur.fsa.meter import FEET, LENGTHS, Meter, named_meter
from rimeur.fsa.placing import Charges, Placer
from rimeur.fsa.scansion import Scanner, Scansion, shipped_weights
from rimeur.rhyme.english_syllables import Word

METERS = [named_meter(foot, feet) for foot in FEET for feet in range(1, len(LENGTHS) + 1)]

_HABIT_WEIGHT = 2.0
"""How many lines' worth of evidence the habits of English verse at large count for."""
_ROUNDS = 3


def rarity(meter: Meter) -> Charges:
    """A named metre pays for its foot and for its length."""
    return tuple((name, 1) for name in meter.name.split("-"))


class MeterFinder:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._placer = Placer(weights)
        self._scanner = lru_cache(maxsize=128)(lambda meter, strict: Scanner([meter], self._placer, strict))

    @cached_property
    def every_meter(self) -> Scanner:
        return Scanner(METERS, self._placer)

    def check(self, words: Sequence[Word], meter: Meter) -> Scansion:
        """A scansion with no departure if there is one, however forced; otherwise the likeliest."""
        return next(self._scanner(meter, True).scansions(words), None) or self._likeliest(words, meter)

    def find(self, lines: Sequence[Sequence[Word]]) -> list[Scansion]:
        """Scan each line in its likeliest metre, resolving doubts toward those that the other lines have."""
        if not lines:
            return []
        firsts = np.cumsum([0, *(len(meter.patterns) for meter in METERS[:-1])])
        costs = np.array([np.minimum.reduceat(self.every_meter.costs(words), firsts) for words in lines])
        likelihoods = np.exp(costs.min(axis=1, keepdims=True) - costs)  # [lines, metres]
        habit = np.exp([-self._placer.cost(rarity(meter)) for meter in METERS])
        beliefs: NDArray[np.float64] = np.zeros(likelihoods.shape)
        for _ in range(_ROUNDS + 1):
            beliefs = likelihoods * (beliefs.sum(axis=0) - beliefs + _HABIT_WEIGHT * habit / habit.sum())
            beliefs /= beliefs.sum(axis=1, keepdims=True)
        return [self._likeliest(words, METERS[best]) for words, best in zip(lines, beliefs.argmax(axis=1), strict=True)]

    def _likeliest(self, words: Sequence[Word], meter: Meter) -> Scansion:
        return next(self._scanner(meter, False).scansions(words))


@cache
def shipped_finder() -> MeterFinder:
    return MeterFinder(shipped_weights()["meter"])
