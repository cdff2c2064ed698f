"""Sharing a line's beam among its last words, so that effort goes where a whole rhyme group may win."""

from collections.abc import Sequence

import numpy as np

from rimeur.ragged import Floats, Ints, best_in_groups, padded

Plan = Sequence[int]
"""The searches, one for each open line of a rhyme group, whose last words rhyme with each other."""


class Race:
    def __init__(self, lines: Ints, plans: Sequence[Sequence[Plan]], protected: Sequence[int]) -> None:
        """Search i writes `lines[i]`. Each group has rival `plans`. The `protected` searches always finish."""
        self._lines = lines
        self._members = padded([[search + 1 for search in plan] for rivals in plans for plan in rivals]) - 1
        self._groups = np.repeat(np.arange(len(plans)), [len(rivals) for rivals in plans])
        self._protected = np.isin(np.arange(len(lines)), protected)

    def admitted(self, best: Floats, searches: Ints, behind: Floats, places: int, margin: float) -> Ints:
        """Which hypotheses go on, at most about `places` a line, in their first order.

        `best` is each search's outlook, and `behind` how far a hypothesis trails the leader of its own
        search. To that is added how far the search's best plan trails its group's best.
        """
        totals = np.append(best, np.float32(0))[self._members].sum(axis=1)
        winning = np.full(self._groups[-1] + 1, np.finfo(np.float32).min)
        np.maximum.at(winning, self._groups, totals)
        deficits = np.full(len(best) + 1, np.inf, dtype=np.float32)
        np.minimum.at(deficits, self._members, (winning[self._groups] - totals)[:, None])
        trailing = deficits[searches] + behind
        admitted = self._protected[searches] & (behind == 0)
        nearest = best_in_groups(self._lines[searches], -trailing, places)
        admitted[nearest[trailing[nearest] <= margin]] = True
        return np.flatnonzero(admitted)
