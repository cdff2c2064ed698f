"""Fitting an English line to metres: a Viterbi search of its words' readings along every pattern at once."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from rimeur.fsa.meter import Meter
from rimeur.fsa.placing import END, EXTRA, FITS, MISSING, OVERRUNS, Charges, Placer, Placing, Stretch, Way, ways
from rimeur.ragged import Floats, Ints
from rimeur.rhyme.english_stress import Syllable
from rimeur.rhyme.english_syllables import Word

WEIGHTS = Path(__file__).with_name("scansion_weights.json")
"""Written by `scripts/learn_scansion.py`."""

_MOST_MISSING, _MOST_EXTRA = 1, 2
"""How many places a word may skip, and how many of its syllables may take none, unless none of them does."""


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """The weights of the search, under "meter", and those of the spoken stress, under "stress"."""
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def is_triple(meter: Meter) -> bool:
    return "00" in meter.patterns[0][0]


@dataclass(frozen=True)
class Scansion:
    meter: Meter
    pattern: str
    words: Sequence[Word]
    placings: Sequence[Placing]
    shortfall: int
    """The places left empty at the end."""

    @property
    def charges(self) -> Charges:
        return (*(charge for placing in self.placings for charge in placing.charges), ("shortfall", self.shortfall))

    @property
    def misfits(self) -> int:
        """How many syllables and places are left over or at odds."""
        return self.shortfall + sum(step != FITS for placing in self.placings for step in placing.steps)

    def syllables(self) -> list[Syllable]:
        places = iter(self.pattern)
        found = []
        for word, placing in zip(self.words, self.placings, strict=True):
            way, index = placing.way, 0
            for step in placing.steps:
                place = "+" if step == EXTRA else "?" if step == OVERRUNS else next(places)
                if step != MISSING:
                    lexical = way.lexical[index] if way.heard > 1 else ""
                    place = way.beats[index] if place == "?" else place
                    found.append(Syllable(word.spelling, lexical, place, word.after_pause and not index))
                    index += 1
                    if index == way.slurred:
                        found.append(Syllable(word.spelling, "0", "+", False))
        return found


class Scanner:
    """The patterns of some metres, end to end. A state is a pattern with a number of its places filled."""

    def __init__(self, meters: Sequence[Meter], placer: Placer, strict: bool = False) -> None:
        self.patterns = [(meter, pattern, cost) for meter in meters for pattern, cost in meter.patterns]
        self._placer, self._strict = placer, strict
        self._states = [
            (pattern, at, is_triple(meter)) for meter, pattern, _ in self.patterns for at in range(len(pattern) + 1)
        ]
        self._starts = np.flatnonzero([at == 0 for _, at, _ in self._states])
        self._opening = np.full(len(self._states), np.inf, np.float32)
        self._opening[self._starts] = [cost for _, _, cost in self.patterns]
        left = np.array([len(pattern) - at for pattern, at, _ in self._states])
        self._closing = np.where(strict & (left > 0), np.inf, left * placer.cost((("shortfall", 1),)))
        self._stretches = cache(self._find_stretches)
        self._arcs = lru_cache(maxsize=1 << 12)(self._find_arcs)
        self._placing = lru_cache(maxsize=1 << 16)(placer.place)

    def costs(self, words: Sequence[Word]) -> Floats:
        """What the line costs in each of `patterns`."""
        return np.asarray(np.minimum.reduceat(self._forward(words)[-1] + self._closing, self._starts))

    def scansions(self, words: Sequence[Word]) -> Iterator[Scansion]:
        """The best scansion in each pattern that can hold the line, cheapest first."""
        columns = self._forward(words)
        totals = columns[-1] + self._closing
        costs = np.minimum.reduceat(totals, self._starts)
        for index in np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()].tolist():
            meter, pattern, _ = self.patterns[index]
            start = int(self._starts[index])
            filled = int(totals[start : start + len(pattern) + 1].argmin())
            yield Scansion(meter, pattern, words, self._trace(words, columns, start + filled), len(pattern) - filled)

    def _forward(self, words: Sequence[Word]) -> list[Floats]:
        columns = [self._opening]
        for word in words:
            (_, stay), *moves = self._arcs(ways(word.spelling), word.after_pause)
            column = columns[-1] + stay
            for advance, costs in moves:
                np.minimum(column[advance:], columns[-1][:-advance] + costs, out=column[advance:])
            columns.append(column)
        return columns

    def _trace(self, words: Sequence[Word], columns: list[Floats], state: int) -> list[Placing]:
        placings = []
        for word, column in zip(reversed(words), reversed(columns[:-1]), strict=True):
            options = ways(word.spelling)
            arcs = self._arcs(options, word.after_pause)
            _, advance = min((column[state - n] + costs[state - n], n) for n, costs in arcs if n <= state)
            state -= advance
            stretches, indices = self._stretches(advance)
            placings.append(self._placing(options, word.after_pause, stretches[indices[state]], self._strict))
        return placings[::-1]

    def _find_arcs(self, word: tuple[Way, ...], after_pause: bool) -> list[tuple[int, Floats]]:
        """For each number of places that the word may fill, from none up, its cost from each state."""
        lengths = {len(way.beats) for way in word}
        advances = {max(0, n + slack) for n in lengths for slack in range(-_MOST_EXTRA, _MOST_MISSING + 1)}
        arcs = []
        for advance in sorted(advances | {0}):
            stretches, indices = self._stretches(advance)
            if stretches:
                costs = [self._placer.place(word, after_pause, stretch, self._strict).cost for stretch in stretches]
                arcs.append((advance, np.array([*costs, np.inf], np.float32)[indices]))
        return arcs

    def _find_stretches(self, length: int) -> tuple[list[Stretch], Ints]:
        """The stretches of this length, and which of them starts at each state: -1 where the pattern has no room."""
        numbers: dict[Stretch, int] = {}
        indices = [
            numbers.setdefault(
                Stretch(pattern[at : at + length] + END * (at + length == len(pattern)), triple), len(numbers)
            )
            if at + length <= len(pattern)
            else -1
            for pattern, at, triple in self._states[: max(0, len(self._states) - length)]
        ]
        return list(numbers), np.array(indices)
