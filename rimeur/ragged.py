"""Array helpers for rows of unequal length, so that the search needs no loop over hypotheses."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


def padded(rows: Sequence[Sequence[int]]) -> Ints:
    """One table, with zeros after the shorter rows."""
    return padded_flat(list(chain.from_iterable(rows)), np.fromiter(map(len, rows), np.int64))


def padded_flat(values: Sequence[int] | Ints, lengths: Ints) -> Ints:
    """The same for rows that are laid end to end."""
    table = np.zeros((len(lengths), lengths.max()), dtype=np.int64)
    table[np.arange(table.shape[1]) < lengths[:, None]] = values
    return table


def stacked(upper: Ints, lower: Ints) -> Ints:
    """Two padded tables as one."""
    table = np.zeros((len(upper) + len(lower), max(upper.shape[1], lower.shape[1])), dtype=np.int64)
    table[: len(upper), : upper.shape[1]] = upper
    table[len(upper) :, : lower.shape[1]] = lower
    return table


def joined_rows(left: Ints, right: Ints) -> Ints:
    """Two padded tables side by side, with the zeros of each row moved to its end."""
    table = np.concatenate([left, right], axis=1)
    return np.take_along_axis(table, np.argsort(table == 0, axis=1, kind="stable"), axis=1)


def reversed_rows(table: Ints) -> Ints:
    """Each row of a padded table backwards, its zeros still last."""
    places = np.count_nonzero(table, axis=1)[:, None] - 1 - np.arange(table.shape[1])
    return np.where(places >= 0, np.take_along_axis(table, places, axis=1), 0)


def spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For all ranges [start, end) laid end to end: which range each item is from, and the item."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(lengths))[owners]


def ranks(groups: Ints) -> Ints:
    """Each item's place within its group; `groups` is sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def best_in_groups(groups: Ints, scores: Floats, count: int) -> Ints:
    """The indices of each group's `count` highest scores, by group and then best first."""
    order = np.lexsort((-scores, groups))
    return order[ranks(groups[order]) < count]


def find(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted value is in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
