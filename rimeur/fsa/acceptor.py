"""Pynini acceptors for rhythm and rhyme, over words' readings, compiled to arrays.

A line is some inner words and pauses, then one closing word. The closing word has labels of its
own, so that it can be drawn from a rhyme class while the others come from the whole lexicon.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache

import numpy as np
import pynini
from numpy.typing import NDArray
from pywrapfst import Arc

from rimeur.fsa.meter import Meter
from rimeur.fsa.readings import LABEL_COUNT, PAUSE, READINGS

INNER, CLOSING = 0, 1
ALL_LABELS = (1 << LABEL_COUNT) - 1
UNCOUNTED = -1

Rhythm = Meter | int
"""A metre, or for a free line the most words that it may have."""


@dataclass(frozen=True)
class Acceptor:
    """A deterministic acceptor for each length of line. Every state lies on a path to a final one."""

    starts: NDArray[np.int64]
    target: NDArray[np.int64]  # [states, INNER or CLOSING, labels]
    cost: NDArray[np.float32]  # the same, infinite where there is no arc
    final_cost: NDArray[np.float32]  # [states]
    remaining: NDArray[np.int64]  # [states], syllables still to write, or UNCOUNTED

    @classmethod
    def side_by_side(cls, parts: Sequence["Acceptor"]) -> "Acceptor":
        offsets = np.cumsum([0, *(len(part.final_cost) for part in parts)])
        shifted = [
            cls(part.starts + offset, part.target + offset, part.cost, part.final_cost, part.remaining)
            for part, offset in zip(parts, offsets, strict=False)
        ]
        return cls(*(np.concatenate([getattr(part, field.name) for part in shifted]) for field in fields(cls)))


def beats_acceptor(patterns: Iterable[tuple[str, float]]) -> pynini.Fst:
    """The weighted acceptor over the bytes 0 and 1 that a metre's patterns describe."""
    either = pynini.union("0", "1")
    lines = []
    for pattern, cost in patterns:
        line = pynini.accep("", weight=cost)
        for place in pattern:
            line.concat(either if place == "?" else place)
        lines.append(line)
    return pynini.union(*lines).optimize()


@lru_cache(maxsize=512)
def line_acceptor(rhythm: Rhythm, closing_labels: int, right_to_left: bool) -> Acceptor:
    """Lines in `rhythm` whose closing word has one of the labels set in `closing_labels`."""
    rhyme = _rhyme_acceptor(closing_labels)
    if isinstance(rhythm, int):
        rhythms = {UNCOUNTED: (_any_of(_symbols(ALL_LABELS, INNER, CLOSING)) | _pause()) ** (1, rhythm)}
    else:
        lengths = sorted({len(pattern) for pattern, _ in rhythm.patterns})
        rhythms = {n: _rhythm_acceptor(p for p in rhythm.patterns if len(p[0]) == n) for n in lengths}
    parts = []
    for syllables, fst in rhythms.items():
        line = pynini.intersect(fst.rmepsilon().arcsort("olabel"), rhyme)
        line = pynini.determinize((pynini.reverse(line) if right_to_left else line).rmepsilon())
        parts.append(_compiled(line.connect().topsort(), syllables))
    return Acceptor.side_by_side(parts)


def _rhythm_acceptor(patterns: Iterable[tuple[str, float]]) -> pynini.Fst:
    return pynini.compose(_readings_to_beats(), beats_acceptor(patterns)).project("input")


def _rhyme_acceptor(closing_labels: int) -> pynini.Fst:
    word = _any_of(_symbols(ALL_LABELS, INNER))
    return ((word + _pause().ques).star + _any_of(_symbols(closing_labels, CLOSING))).optimize()


@cache
def _readings_to_beats() -> pynini.Fst:
    words = (pynini.cross(_any_of(_symbols(1 << label, INNER, CLOSING)), b) for label, b in enumerate(READINGS))
    return pynini.union(pynini.cross(_pause(), ""), *words).star.rmepsilon().arcsort("olabel")


def _symbols(labels: int, *kinds: int) -> list[int]:
    """Symbol 0 is epsilon; inner labels follow it, then closing ones."""
    words = [label for label in range(LABEL_COUNT) if labels >> label & 1 and label != PAUSE]
    return [1 + kind * LABEL_COUNT + label for kind in kinds for label in words]


def _pause() -> pynini.Fst:
    return _any_of([1 + PAUSE])


def _any_of(symbols: Iterable[int]) -> pynini.Fst:
    fst = pynini.Fst()
    start, end = fst.add_state(), fst.add_state()
    fst.set_start(start).set_final(end)
    for symbol in symbols:
        fst.add_arc(start, Arc(symbol, symbol, 0, end))
    return fst


def _compiled(fst: pynini.Fst, syllables: int) -> Acceptor:
    """`fst` is sorted, so its start is state 0 and every arc leads forward."""
    states = fst.num_states()
    target = np.zeros((states, 2 * LABEL_COUNT), dtype=np.int64)
    cost = np.full((states, 2 * LABEL_COUNT), np.inf, dtype=np.float32)
    remaining = np.full(states, syllables)
    for state in range(states):
        for arc in fst.arcs(state):
            target[state, arc.ilabel - 1], cost[state, arc.ilabel - 1] = arc.nextstate, float(arc.weight)
            label = (arc.ilabel - 1) % LABEL_COUNT
            if syllables != UNCOUNTED:
                remaining[arc.nextstate] = remaining[state] - (0 if label == PAUSE else len(READINGS[label]))
    final_cost = np.array([float(fst.final(state)) for state in range(states)], dtype=np.float32)
    shape = (states, 2, LABEL_COUNT)
    return Acceptor(np.arange(min(states, 1)), target.reshape(shape), cost.reshape(shape), final_cost, remaining)
