"""Rhyme groups against the words that end their lines: what kind of rhyme each makes, and which lines make none."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from rimeur.fsa.scheme import Groups
from rimeur.rhyme import english_likeness, english_scheme, english_syllables, french_rhyme, french_spelling
from rimeur.rhyme.english_likeness import IDENTICAL, KINDS, OLD, PERFECT, SLANT

_NEAREST_PARTNERS = 8
"""On each side. It keeps the work linear when a whole poem is on one rhyme."""


@dataclass(frozen=True)
class Ear:
    """How one language hears rhyme."""

    ending: Callable[[str], str]
    """The part of a line that the other functions take."""
    keys: Callable[[Sequence[Sequence[str]]], Sequence[Hashable]]
    kind: Callable[[str, str], str | None]
    last_word: Callable[[str], str]


def _english_kind(first: str, second: str) -> str | None:
    return english_likeness.rhyme_kind(first, second) if first and second else None


def _french_word(line: str) -> str:
    return "".join(french_spelling.line_words(line)[-1:])


def _french_kind(first: str, second: str) -> str | None:
    if french_rhyme.lines_rhyme(first, second):
        return IDENTICAL if _french_word(first) == _french_word(second) else PERFECT
    return OLD if french_rhyme.lines_rhyme(first, second, licence=True) else None


ENGLISH = Ear(english_syllables.last_word, english_scheme.rhyme_keys, _english_kind, str)
FRENCH = Ear(str, french_rhyme.rhyme_groups, _french_kind, _french_word)


def rhyme_kinds(ear: Ear, endings: Sequence[str], groups: Groups) -> list[str | None]:
    """The closest rhyme that each line makes within its group. One that only the scheme vouches for is slant."""
    kinds: list[str | None] = [None] * len(groups)
    for line, partners in _partners(groups):
        kinds[line] = min((ear.kind(endings[line], endings[other]) or SLANT for other in partners), key=KINDS.index)
    return kinds


def rhyme_faults(ear: Ear, endings: Sequence[str], groups: Groups, slant: bool) -> list[str | None]:
    """Blame the fewest lines: in each group, those that do not rhyme with the line that has the most partners."""
    words = [ear.last_word(ending) for ending in endings]

    def complaint(line: int, other: int) -> str | None:
        if words[line] == words[other] != "":
            return "only repeats"
        kind = ear.kind(endings[line], endings[other])
        if kind == SLANT and not slant:
            return "is only a slant rhyme for"
        return None if kind else "does not rhyme with"

    faults: list[str | None] = [None] * len(groups)
    support = {line: sum(not complaint(line, other) for other in partners) for line, partners in _partners(groups)}
    for members in _members(groups):
        anchor = max(members, key=support.__getitem__)
        kept = [line for line in members if line == anchor or not complaint(line, anchor)]
        for line in set(members).difference(kept):
            if all(complaint(line, other) for other in kept[:_NEAREST_PARTNERS]):
                faults[line] = f'"{words[line]}" {complaint(line, anchor)} "{words[anchor]}" (line {anchor + 1})'
    return faults


def _members(groups: Groups) -> list[list[int]]:
    members = defaultdict(list)
    for line, group in enumerate(groups):
        if group is not None:
            members[group].append(line)
    return list(members.values())


def _partners(groups: Groups) -> Iterator[tuple[int, list[int]]]:
    for members in _members(groups):
        for place, line in enumerate(members):
            near = members[max(0, place - _NEAREST_PARTNERS) : place + _NEAREST_PARTNERS + 1]
            yield line, [other for other in near if other != line]
