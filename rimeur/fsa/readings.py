"""How a word may lie on a metre's weak and strong places, and what each way costs.

A reading is a word's beats: "0101" is eternity with its last syllable promoted. Readings, with the
pause, are the alphabet of the acceptors, which therefore never see the vocabulary.
"""

import math
from functools import cache
from itertools import product

import numpy as np

from rimeur.ragged import Floats, Ints
from rimeur.rhyme.beats import beat_chance
from rimeur.rhyme.english import Pronunciation, stresses

ARTICLES = frozenset({"a", "an", "the"})

READINGS = tuple(
    beats
    for length in range(1, 9)
    for beats in map("".join, product("01", repeat=length))
    if "11" not in beats and "000" not in beats and beats != "00"
)
LABELS = {beats: label for label, beats in enumerate(READINGS)}
PAUSE = len(READINGS)
UNMETRICAL = PAUSE + 1
"""The label of a word that no metre can hold. All labels fit in the bits of one int64."""
LABEL_COUNT = UNMETRICAL + 1

_PROMOTION, _DEMOTION = 0.5, 0.4


def readings(word: str, pronunciation: Pronunciation) -> tuple[tuple[str, float], ...]:
    """Each reading of one pronunciation of a lower-case word, with its cost in nats."""
    pattern = stresses(pronunciation)
    if len(pattern) > 1:
        return _polysyllable_readings(pattern)
    if word in ARTICLES:
        return (("0", 0.0),)
    chance = beat_chance(word)
    log_odds = math.log(chance / (1 - chance))
    return ("0", max(0.0, log_odds)), ("1", max(0.0, -log_odds))


def label_masks(costs: Floats) -> Ints:
    """Costs by label, on the last axis, as one bit for each finite cost."""
    return np.asarray(np.isfinite(costs) @ (1 << np.arange(LABEL_COUNT)))


@cache
def _polysyllable_readings(pattern: str) -> tuple[tuple[str, float], ...]:
    fitting = (beats for beats in READINGS if len(beats) == len(pattern))
    costs = ((beats, sum(_syllable_cost(pattern, beats, place) for place in range(len(beats)))) for beats in fitting)
    return tuple((beats, cost) for beats, cost in costs if cost < math.inf)


def _syllable_cost(pattern: str, beats: str, place: int) -> float:
    beside = [i for i in (place - 1, place + 1) if 0 <= i < len(pattern)]
    match pattern[place], beats[place]:
        case "0", "1":
            return _PROMOTION if all(pattern[i] == "0" for i in beside) else math.inf
        case "1", "0":  # Only where two main stresses touch, as in fifteen.
            return _DEMOTION if any(pattern[i] == beats[i] == "1" for i in beside) else math.inf
        case "2", "0":
            return 0.0 if any(beats[i] == "1" for i in beside) else _DEMOTION
    return 0.0
