"""How sense and metre form, step by step, as a poem is denoised."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rimeur.evaluation.poem_sets import is_songci, poem_words
from rimeur.poem import Poem

Curves = dict[str, list[float]]
"""Percentages by name, one a step."""


@dataclass(frozen=True)
class Trace:
    sense: Curves
    metre: Curves

    @property
    def steps(self) -> int:
        return len(next(iter(self.sense.values())))


def trace_of(guesses: Sequence[Poem], finished: Poem, check: Callable[[Poem], Mapping[str, float]]) -> Trace:
    """Sense is how much of the finished poem each guess holds. It ignores line breaks, which belong to metre."""
    final, *drafts = ([word for line in poem_words(poem) for word in line] for poem in (finished, *guesses))
    unit = "character" if is_songci(finished) else "word"
    sense = {
        f"{unit}s": [_share(final, draft) for draft in drafts],
        f"{unit} pairs": [_share(pairwise(final), pairwise(draft)) for draft in drafts],
    }
    checks = list(map(check, guesses))
    return Trace(sense, {name: [each[name] for each in checks] for name in checks[0]})


def mean_trace(traces: Sequence[Trace]) -> Trace:
    """Poems may take different numbers of steps: each is stretched to the longest."""
    progress = np.linspace(0, 1, max(trace.steps for trace in traces))

    def mean(poems: list[Curves]) -> Curves:
        stretched: dict[str, list[NDArray[np.float64]]] = {}
        for name, values in (curve for curves in poems for curve in curves.items()):
            stretched.setdefault(name, []).append(np.interp(progress, np.linspace(0, 1, len(values)), values))
        return {name: np.mean(curves, axis=0).tolist() for name, curves in stretched.items()}

    return Trace(mean([trace.sense for trace in traces]), mean([trace.metre for trace in traces]))


def _share(wanted: Iterable[Hashable], found: Iterable[Hashable]) -> float:
    counts = Counter(wanted)
    return 100 * (counts & Counter(found)).total() / max(counts.total(), 1)
