"""Format, stress and rhyme of an English poem as percentages: against a form, or as PoetryDiffusion scores a sonnet.

A line or a rhyme that holds a word outside CMUdict counts as wrong, and so does one that is missing.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from rimeur.evaluation.form_check import rhymes, scans

SONNET_LINES = 14
SONNET_SCHEMES = ("ABABCDCDEFEFGG", "ABABBCBCCDCDEE", "ABBAABBACDCCDC", "ABBAABBACDECDE", "ABABCBCDCDEDEE")


class VerseScores(NamedTuple):
    format: float
    stress: float
    rhyme: float


def check_verse(lines: Sequence[str], meters: Sequence[str], groups: Sequence[Hashable]) -> VerseScores:
    """`groups` gives each line's rhyme, or None for an unrhymed line."""
    stress = percent(n < len(lines) and scans(lines[n], meter) for n, meter in enumerate(meters))
    return VerseScores(format_score(len(lines), len(meters)), stress, rhyme_score(lines, groups))


def format_score(lines: int, wanted: int = SONNET_LINES) -> float:
    return 100 * max(0, 1 - abs(lines - wanted) / wanted)


def rhyme_score(lines: Sequence[str], groups: Sequence[Hashable]) -> float:
    """The share of the pairs of lines in one group that rhyme."""
    pairs = [(a, b) for a, b in combinations(range(len(groups)), 2) if groups[a] is not None and groups[a] == groups[b]]
    return percent(b < len(lines) and rhymes(lines[a], lines[b]) for a, b in pairs)


def sonnet_rhyme_score(lines: Sequence[str]) -> float:
    return max(rhyme_score(lines, scheme) for scheme in SONNET_SCHEMES)


def percent(results: Iterable[bool]) -> float:
    """100 where nothing is asked."""
    return 100 * fmean([*results] or [True])
