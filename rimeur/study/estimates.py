"""The statistics. Each takes clusters: for every stanza or poem, the values that its judges gave it.

Judgements of one stanza are alike, so it is stanzas that are taken to be independent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from nltk.metrics import AnnotationTask, binary_distance, interval_distance
from scipy import stats

Clusters = Sequence[Sequence[float]]

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None
    """None for a single cluster, which shows nothing of the spread."""


@dataclass(frozen=True)
class SignTest:
    wins: int
    losses: int
    ties: int
    p_value: float


@dataclass(frozen=True)
class Agreement:
    alpha: float | None
    """Krippendorff's alpha. None where every answer is the same."""
    exact: float
    """The share of pairs of judges who gave a page the same answer."""


def mean(clusters: Clusters, lowest: float, highest: float) -> Estimate:
    """The mean judgement, with a cluster-robust t interval that stays on the scale."""
    value = float(np.concatenate(clusters).mean())
    if len(clusters) < 2:
        return Estimate(value, None)
    margin = _critical_t(len(clusters)) * _standard_error(clusters, value)
    return Estimate(value, (max(lowest, value - margin), min(highest, value + margin)))


def share(clusters: Clusters) -> Estimate:
    """The share of true judgements, with Korn and Graubard's interval: Clopper-Pearson at the effective sample size.

    Unlike a bootstrap, it does not shrink to a point when all judges agree.
    """
    pooled = np.concatenate(clusters)
    value = float(pooled.mean())
    if len(clusters) < 2:
        return Estimate(value, None)
    size = float(len(clusters))
    if 0 < value < 1:
        size = value * (1 - value) / _standard_error(clusters, value) ** 2
        size *= (_critical_t(len(pooled)) / _critical_t(len(clusters))) ** 2
    hits, misses = size * value, size * (1 - value)
    low = stats.beta.ppf(_TAIL, hits, misses + 1) if hits else 0
    high = stats.beta.isf(_TAIL, hits + 1, misses) if misses else 1
    return Estimate(value, (float(low), float(high)))


def sign_test(clusters: Clusters) -> SignTest:
    """Two-sided, over votes of 1, 0 and -1. A cluster goes to the side with more votes."""
    wins, losses = sum(sum(votes) > 0 for votes in clusters), sum(sum(votes) < 0 for votes in clusters)
    p_value = float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return SignTest(wins, losses, len(clusters) - wins - losses, p_value)


def agreement(clusters: Clusters, *, ordinal: bool) -> Agreement | None:
    """None where no cluster has two judgements."""
    clusters = [values for values in clusters if len(values) > 1]
    if not clusters:
        return None
    exact = float(np.mean([one == other for values in clusters for one, other in combinations(values, 2)]))
    pooled = np.concatenate(clusters)
    if len(set(pooled)) == 1:
        return Agreement(None, exact)
    # Krippendorff's ordinal distance is the interval distance between mid-ranks.
    rank = dict(zip(pooled, stats.rankdata(pooled), strict=True))
    labels = [(seat, unit, rank[value]) for unit, values in enumerate(clusters) for seat, value in enumerate(values)]
    return Agreement(float(AnnotationTask(labels, interval_distance if ordinal else binary_distance).alpha()), exact)


def _standard_error(clusters: Clusters, pooled_mean: float) -> float:
    """Cluster-robust, and never less than if every judgement were independent."""
    pooled = np.concatenate(clusters)
    residuals = [sum(values) - pooled_mean * len(values) for values in clusters]
    clustered = np.std(residuals, ddof=1) * np.sqrt(len(clusters)) / len(pooled)
    return float(max(clustered, pooled.std() / np.sqrt(len(pooled))))


def _critical_t(count: int) -> float:
    return float(stats.t.isf(_TAIL, count - 1))
