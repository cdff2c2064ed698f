"""The cheapest way to lay one word on a stretch of a metre, where departing from it costs and does not fail."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from rimeur.fsa.readings import readings
from rimeur.rhyme.english import stresses
from rimeur.rhyme.english_stress import is_small_word
from rimeur.rhyme.english_syllables import SOUNDED, sayings

Charges = tuple[tuple[str, float], ...]
"""Names of weights, and how much of each is to pay."""

FITS, CLASHES, EXTRA, MISSING, OVERRUNS = "=x+->"
"""The steps of a placing. All but MISSING take a syllable; the first two, and MISSING, take a place."""
END = "$"
"""Follows the places of a stretch that ends the line."""


class Way(NamedTuple):
    """One reading of one way to say a word."""

    lexical: str
    beats: str
    change: str
    slurred: int | None
    charges: Charges
    pliant: bool
    """Whether the word has a reading for either place, so that it can never clash."""

    @property
    def heard(self) -> int:
        return len(self.beats) + (self.slurred is not None)


class Stretch(NamedTuple):
    places: str
    triple: bool


class Placing(NamedTuple):
    cost: float
    way: Way
    steps: str
    charges: Charges


@lru_cache(maxsize=1 << 16)
def ways(spelling: str) -> tuple[Way, ...]:
    found = []
    for rank, (sounds, change, slurred) in enumerate(sayings(spelling)):
        lexical = stresses(sounds)
        options = readings(spelling, sounds) or ((lexical.replace("2", "1"), 0.0),)
        for beats, cost in options:
            if len(beats) > 1:
                charges = [("polysyllable", cost)]
            else:
                size = "small" if is_small_word(spelling) else "full"
                charges = [(f"monosyllable on {beats}", cost), (f"{size} word on {beats}", beats == "1")]
            if rank:
                shorter = len(lexical) < len(stresses(sayings(spelling)[0].sounds))
                charges.append((change or ("shorter variant" if shorter else "other variant"), 1))
            paid = tuple((name, round(amount, 1)) for name, amount in charges if amount)
            found.append(Way(lexical, beats, change, slurred, paid, len(beats) == 1 and len(options) > 1))
    return tuple(found)


class Placer:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._aligned = lru_cache(maxsize=1 << 16)(self._align)
        self._way_charges = cache(self._charged)

    def cost(self, charges: Charges) -> float:
        return sum([self._weights[name] * amount for name, amount in charges])

    def place(self, word: tuple[Way, ...], after_pause: bool, stretch: Stretch, strict: bool) -> Placing:
        """With `strict`, any departure costs without limit."""
        best = Placing(math.inf, word[0], "", ())
        for way in word:
            cost, steps, charges = self._aligned(way.beats, stretch.places, stretch.triple, after_pause, way.pliant)
            own_cost, own_charges = self._way_charges(way.charges, stretch.triple)
            if cost + own_cost < best.cost and not (strict and (steps.strip(FITS) or way.change == SOUNDED)):
                best = Placing(cost + own_cost, way, steps, own_charges + charges)
        return best

    def _charged(self, charges: Charges, triple: bool) -> tuple[float, Charges]:
        named = tuple((_by_foot(name, triple), amount) for name, amount in charges)
        return self.cost(named), named

    def _align(
        self, beats: str, places: str, triple: bool, after_pause: bool, pliant: bool
    ) -> tuple[float, str, Charges]:
        if places == END:
            charges: Charges = (("overrun", len(beats)),)
            return self.cost(charges), OVERRUNS * len(beats), charges
        if not places:
            charges = tuple((_by_foot(f"extra {beat}", triple), 1) for beat in beats)
            return self.cost(charges), EXTRA * len(beats), charges
        options = []
        for step, name in _steps(beats[:1], places[0], after_pause, pliant):
            rest = beats[step != MISSING :], places[step != EXTRA :]
            cost, steps, later = self._aligned(*rest, triple, after_pause, pliant)
            charge = ((_by_foot(name, triple), 1),) if name else ()
            options.append((cost + self.cost(charge), step + steps, charge + later))
        return min(options, default=(math.inf, "", ()))


def _steps(beat: str, place: str, after_pause: bool, pliant: bool) -> Iterator[tuple[str, str]]:
    if not beat:
        return  # A gap is laid to the word after it.
    if place in (beat, "?"):
        yield FITS, ""
    elif not pliant:
        yield CLASHES, f"{beat} on {place}{' after a pause' * after_pause}"
    yield EXTRA, f"extra {beat}"
    yield MISSING, f"missing {'1' if place == '1' else '0'}"


def _by_foot(name: str, triple: bool) -> str:
    return f"{'triple' if triple else 'duple'}: {name}"
