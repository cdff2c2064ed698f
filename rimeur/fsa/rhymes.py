"""The one rhyme chooser: given each line's scored endings, which sound a group takes and with which words."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from rimeur.fsa.lexicon import Lexicon
from rimeur.ragged import Floats
from rimeur.rhyme.english_rhyme import clash

_ASSIGNMENT_BEAM = 10
_CLASSES_TRIED = 80
_SPARE_WORDS = 10
# What it costs to take a sound already heard within so many lines.
_REPEATED_RHYME = ((4, 1000.0), (11, 30.0))
_CHANCE_RHYME = ((3, 6.0),)


@dataclass(frozen=True)
class Bundle:
    """Lines that share a rhyme sound: one group, several that a refrain joins, or an unrhymed line alone."""

    lines: tuple[int, ...]
    partners: frozenset[tuple[int, int]] = frozenset()
    """The pairs of lines, earlier first, that must rhyme with each other."""


class Option(NamedTuple):
    score: float
    sound: int


class Choice(NamedTuple):
    score: float
    rhyme_class: str
    options: tuple[Option, ...]
    """One for each line of the bundle."""


def bundles(groups: Sequence[int | None], originals: Sequence[int]) -> list[Bundle]:
    """Bundles in order of appearance. A repeated line is stood for by `originals[line]`, its first occurrence."""
    members: dict[int, set[int]] = defaultdict(set)
    for line, group in enumerate(groups):
        if group is not None:
            members[group].add(originals[line])
    joined = {line: {line} for line in originals}
    partners: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for lines in members.values():
        union = set().union(*(joined[line] for line in lines))
        joined.update(dict.fromkeys(union, union))
        for line in lines:
            partners[line].update((other, line) for other in lines if other < line)
    return [
        Bundle(tuple(sorted(lines)), frozenset().union(*(partners[line] for line in lines)))
        for first, lines in sorted(joined.items())
        if first == min(lines)
    ]


class RhymeChooser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._class_names = list(lexicon.classes)
        self._sound_words: list[int] = lexicon.sounds["word"].tolist()
        classes = lexicon.sounds["rhyme_class"]
        self._by_class = np.argsort(classes, kind="stable")
        self._bounds = np.searchsorted(classes[self._by_class], np.arange(len(lexicon.classes) + 1))

    def promising(self, bundle: Bundle, scores: Floats, classes: int, choices: int) -> list[list[Choice]]:
        """The best `classes` of all, from `scores` [lines, sounds], with about `choices` ways to end the lines in all.

        A class scores at most the sum of its lines' best words, so classes are tried in that order
        until none can enter the list.
        """
        scores = scores[:, self._by_class]
        upper = np.maximum.reduceat(scores, self._bounds[:-1], axis=1).sum(axis=0)
        if bundle.partners:
            upper[np.diff(self._bounds) < 2] = -np.inf
        found: list[list[Choice]] = []
        for tried, rhyme_class in enumerate(np.argsort(-upper, kind="stable")[: np.isfinite(upper).sum()].tolist()):
            if len(found) == classes and (
                tried >= classes + _CLASSES_TRIED or upper[rhyme_class] <= found[-1][0].score
            ):
                break
            members = slice(self._bounds[rhyme_class], self._bounds[rhyme_class + 1])
            options = [self._best(row, members, len(bundle.lines)) for row in scores]
            if in_class := self._assign(bundle, rhyme_class, options):
                found = heapq.nlargest(classes, [*found, in_class])
        bar = min(heapq.nlargest(choices, (choice.score for choice in chain(*found))), default=0.0)
        return [[best, *(choice for choice in others if choice.score >= bar)] for best, *others in found]

    def ranked(self, bundle: Bundle, options: Mapping[int, Iterable[Option]]) -> list[Choice]:
        """The best choice in each class that the lines' options allow, best first."""
        by_class: dict[int, list[list[Option]]] = defaultdict(lambda: [[] for _ in bundle.lines])
        for place, line in enumerate(bundle.lines):
            for option in options[line]:
                by_class[int(self._lexicon.sounds["rhyme_class"][option.sound])][place].append(option)
        choices = (self._assign(bundle, rhyme_class, lists) for rhyme_class, lists in by_class.items())
        return sorted((found[0] for found in choices if found), reverse=True)

    def _assign(self, bundle: Bundle, rhyme_class: int, options: Sequence[Sequence[Option]]) -> list[Choice]:
        """The best ways to take one option a line, with no two partners on words that only repeat a sound."""
        name = self._class_names[rhyme_class]
        beam = [Choice(0.0, name, ())]
        for line, line_options in zip(bundle.lines, options, strict=True):
            rivals = [place for place, other in enumerate(bundle.lines) if (other, line) in bundle.partners]
            longer = sorted(
                ((c.score + option.score, c, option) for c in beam for option in line_options), reverse=True
            )
            true_rhymes = (
                Choice(score, name, (*choice.options, option))
                for score, choice, option in longer
                if not any(self.clash(option.sound, choice.options[place].sound) for place in rivals)
            )
            beam = list(islice(true_rhymes, _ASSIGNMENT_BEAM))
        return beam

    def _best(self, scores: Floats, members: slice, lines: int) -> list[Option]:
        in_class = scores[members]
        # Many words of a class share an onset, so a long group needs far more words than lines.
        best = np.argsort(-in_class, kind="stable")[: _SPARE_WORDS + lines * lines // 2]
        best = best[np.isfinite(in_class[best])]
        return list(map(Option, in_class[best].tolist(), self._by_class[members][best].tolist()))

    def clash(self, first: int, second: int) -> bool:
        words, sounds = self._lexicon.words, self._lexicon.pronunciations
        return clash(words[self._sound_words[first]], sounds[first], words[self._sound_words[second]], sounds[second])


class RhymeLedger:
    """The sounds settled so far, so that each group's rhyme is fresh and unrhymed lines stay unrhymed."""

    def __init__(self, originals: Sequence[int]) -> None:
        self._occurrences: dict[int, list[int]] = defaultdict(list)
        for line, original in enumerate(originals):
            self._occurrences[original].append(line)
        self._settled: dict[int, tuple[str, bool]] = {}

    def lines_of(self, bundle: Bundle) -> list[int]:
        """The bundle's lines and their repeats."""
        return sorted(line for original in bundle.lines for line in self._occurrences[original])

    def settle(self, bundle: Bundle, choice: Choice) -> None:
        self._settled.update(dict.fromkeys(self.lines_of(bundle), (choice.rhyme_class, bool(bundle.partners))))

    def costs(self, bundle: Bundle) -> dict[str, float]:
        """What it costs the bundle to take each sound that other lines near it have taken."""
        lines = set(self.lines_of(bundle))
        costs: dict[str, float] = defaultdict(float)
        reach = _REPEATED_RHYME[-1][0]
        for line, distance in product(lines, range(-reach, reach + 1)):
            if line + distance not in lines and (heard := self._settled.get(line + distance)):
                rhyme_class, rhymed = heard
                tiers = _REPEATED_RHYME if rhymed and bundle.partners else _CHANCE_RHYME
                costs[rhyme_class] = max([costs[rhyme_class], *(c for within, c in tiers if abs(distance) <= within)])
        return costs
