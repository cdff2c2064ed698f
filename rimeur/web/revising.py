"""What the model does for a draft: the lines that are not locked, and other versions of one line."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Protocol

from rimeur.api.plan import Plan, make_plan
from rimeur.errors import RimeurError
from rimeur.fsa.rhyme_check import ENGLISH
from rimeur.poem import Line, Poem, Stanza
from rimeur.rhyme.english_likeness import IDENTICAL, PERFECT
from rimeur.web.draft import Draft
from rimeur.web.excerpt import excerpt
from rimeur.web.marking import Piece, line_pieces
from rimeur.words import MARKS, french_words

_ALTERNATIVES, _OTHER_RHYMES = 4, 2
_LINES_OF_CONTEXT = 3


class Translating(Protocol):
    def stanzas(self, plan: Plan) -> Iterator[Stanza]: ...


@dataclass(frozen=True)
class Version:
    number: int
    text: str
    lost: tuple[str, ...]
    pieces: list[Piece]


Offer = list[Version]
"""Lines to be taken together."""


class Reviser:
    def __init__(self, translator: Future[Translating]) -> None:
        self._translator = translator
        self._turn = Lock()

    def translate_rest(self, draft: Draft) -> Iterator[Offer]:
        """The lines that are not locked, a stanza at a time."""
        kept = {number for number, line in enumerate(draft.lines, 1) if line.is_kept}
        numbers = count(1)
        for stanza in self._stanzas(draft.plan(kept)):
            yield [_version(n, line) for line, n in zip(stanza.lines, numbers, strict=False) if n not in kept]

    def alternatives(self, draft: Draft, number: int) -> list[Offer]:
        """Other versions of one line, which rhyme with its partners as they stand."""
        group = _group(draft, number)
        unwritten = {partner for partner in group if not draft.lines[partner - 1].is_written}
        passage, skipped = self._rewrite(draft, group, {number} | unwritten, _ALTERNATIVES)
        line = passage.lines[number - skipped - 1]
        others = [other for other in (line, *line.alternatives) if other.text != draft.lines[number - 1].text]
        return [[_version(number, other)] for other in others[:_ALTERNATIVES]]

    def other_rhymes(self, draft: Draft, number: int) -> list[Offer]:
        """The line and its partners on other sounds; none if a partner is locked."""
        group = _group(draft, number)
        if len(group) == 1 or any(draft.lines[partner - 1].is_kept for partner in group - {number}):
            return []
        passage, skipped = self._rewrite(draft, group, group, _OTHER_RHYMES)
        rhymes = [dict(enumerate(passage.lines, 1))]
        for stanza in passage.stanzas:
            rhymes += [dict(zip(r.numbers, r.lines, strict=True)) for r in stanza.other_rhymes]
        offers = [
            [_version(n, lines[n - skipped]) for n in sorted(group)] for lines in rhymes if number - skipped in lines
        ]
        return [offer for offer in offers if _moves_partners(draft, offer, number)][:_OTHER_RHYMES]

    def _rewrite(self, draft: Draft, group: set[int], freed: set[int], alternatives: int) -> tuple[Poem, int]:
        """The passage around a rhyme group with the `freed` lines written anew, and how many lines precede it."""
        # A refrain that is kept once is kept everywhere, so its repeats are set free with it.
        wordings = [[w for w in french_words(line.source.lower()) if w not in MARKS] for line in draft.lines]
        free_wordings = [wordings[number - 1] for number in freed]
        kept = {number for number, wording in enumerate(wordings, 1) if wording not in free_wordings}
        start = max(0, min(group) - 1 - _LINES_OF_CONTEXT)
        plan = excerpt(draft.plan(kept, alternatives), start, max(group) + _LINES_OF_CONTEXT)
        return Poem(tuple(self._stanzas(plan))), start

    def _stanzas(self, plan: Plan) -> Iterator[Stanza]:
        with self._turn:
            yield from self._translator.result().stanzas(plan)


def _group(draft: Draft, number: int) -> set[int]:
    if not 1 <= number <= len(draft.lines):
        raise RimeurError(f"there is no line {number}: the poem has lines 1 to {len(draft.lines)}")
    groups = make_plan(draft.poem(), draft.shape.options()).form.groups
    own = groups[number - 1]
    return {number} | {other for other, group in enumerate(groups, 1) if own is not None and group == own}


def _version(number: int, line: Line) -> Version:
    return Version(number, line.text, line.lost, line_pieces(line.text, line.meter))


def _moves_partners(draft: Draft, offer: Offer, asked: int) -> bool:
    """Whether the offer takes the asked line's partners to a new sound."""
    pairs = [(draft.lines[new.number - 1], new) for new in offer if new.number != asked]
    kinds = {ENGLISH.kind(ENGLISH.ending(old.text), ENGLISH.ending(new.text)) for old, new in pairs}
    return not kinds <= {IDENTICAL, PERFECT}
