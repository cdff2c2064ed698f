"""Letter-to-sound for any spelling: an n-gram model over letters paired with their phones.

It reads right to left, since English stress is counted from the end of a word.
`scripts/learn_letter_to_sound.py` trains it on CMUdict.
"""

import heapq
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from rimeur.rhyme.phones import Pronunciation, parse, stresses

MODEL = Path(__file__).with_name("english_letters.npz")
EDGE = "#"
"""Stands before and after a word, in an n-gram."""
COST_UNIT = 0.1
"""Costs are negative log probabilities, in whole multiples of this so that the file packs well."""

_FIRST_SYMBOL = 0x100
_BEAM = 8
_MAX_STEP_COST = 60


def symbol(index: int) -> str:
    """The character that stands for a letter-and-phones pair, so that an n-gram is a plain string."""
    return chr(_FIRST_SYMBOL + index)


class LetterModel:
    def __init__(self, pairs: list[str], costs: dict[str, int], backoffs: dict[str, int]) -> None:
        """`pairs` are written `x K S`; `backoffs` has every history that `costs` continues."""
        self._pairs, self._costs, self._backoffs = pairs, costs, backoffs
        self._readings: dict[str, list[tuple[str, Pronunciation, int]]] = defaultdict(list)
        for index, pair in enumerate(pairs):
            phones = parse(pair[1:])
            self._readings[pair[0]].append((symbol(index), phones, stresses(phones).count("1")))
        self._steps = lru_cache(maxsize=1 << 15)(self._likely_steps)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            pairs, ngrams, histories = (
                arrays[name].tobytes().decode().split("\n") for name in ("pairs", "ngrams", "histories")
            )
            costs = dict(zip(ngrams, arrays["costs"].tolist(), strict=True))
            return cls(pairs, costs, dict(zip(histories, arrays["backoffs"].tolist(), strict=True)))

    def save(self, path: Path) -> None:
        def packed(strings: list[str]) -> np.ndarray:
            return np.frombuffer("\n".join(strings).encode(), np.uint8)

        ngrams, histories = sorted(self._costs), sorted(self._backoffs)
        np.savez_compressed(
            path,
            pairs=packed(self._pairs),
            ngrams=packed(ngrams),
            histories=packed(histories),
            costs=np.array([self._costs[ngram] for ngram in ngrams], np.uint8),
            backoffs=np.array([self._backoffs[history] for history in histories], np.uint8),
        )

    def read(self, letters: str) -> Pronunciation:
        """The likeliest reading of the letters a to z with one primary stress; empty if there is none."""
        # One beam for readings that have yet to place the stress, and one for those that have.
        beams: list[list[tuple[int, str, Pronunciation]]] = [[(0, EDGE, ())], []]
        for letter in reversed(letters):
            grown: list[dict[str, tuple[int, str, Pronunciation]]] = [{}, {}]
            for placed, beam in enumerate(beams):
                for cost, history, phones in beam:
                    for step, following, sounds, primaries in self._steps(history, letter):
                        if placed + primaries < 2:
                            rivals = grown[placed + primaries]
                            if following not in rivals or cost + step < rivals[following][0]:
                                rivals[following] = (cost + step, following, sounds + phones)
            beams = [heapq.nsmallest(_BEAM, rivals.values()) for rivals in grown]
        finished = [(cost + self._cost(history, EDGE), phones) for cost, history, phones in beams[1]]
        return min(finished)[1] if finished else ()

    def _likely_steps(self, history: str, letter: str) -> list[tuple[int, str, Pronunciation, int]]:
        readings = [(self._cost(history, reading[0]), *reading) for reading in self._readings[letter]]
        limit = min(readings)[0] + _MAX_STEP_COST
        return [
            (cost, self._known_tail(history + pair), sounds, primaries)
            for cost, pair, sounds, primaries in readings
            if cost <= limit
        ]

    def _cost(self, history: str, pair: str) -> int:
        cost = 0
        while history + pair not in self._costs:
            cost += self._backoffs.get(history, 0)
            history = history[1:]
        return cost + self._costs[history + pair]

    def _known_tail(self, history: str) -> str:
        while history not in self._backoffs:
            history = history[1:]
        return history


@cache
def shipped_model() -> LetterModel:
    return LetterModel.load(MODEL)
