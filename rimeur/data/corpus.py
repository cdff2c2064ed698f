"""Reading parallel text as pairs of about a line's length, each with its French neighbours."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.files import stream_lines
from rimeur.words import MARKS, PAUSES, SENTENCE_ENDS, english_words, french_words

_SHORTEST_CLAUSE = 5
_STRONG_PAUSES = SENTENCE_ENDS | {";", ":"}


@dataclass(frozen=True)
class Pair:
    french: list[str]
    english: list[str]
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    note: str = ""
    """The file's third column: a metre or a part of speech."""


def read_pairs(path: Path) -> Iterator[Pair]:
    """Read `french<TAB>english[<TAB>note]` rows, leaving out those with no word on one side."""
    for number, row in enumerate(stream_lines(path), 1):
        if not row.strip():
            continue
        columns = row.split("\t")
        if len(columns) < 2:
            raise RimeurError(f"{path}, line {number}: expected French, a tab, then English")
        french, english = french_words(columns[0]), english_words(columns[1])
        if not MARKS.issuperset(french) and not MARKS.issuperset(english):
            yield Pair(french, english, note=columns[2] if len(columns) > 2 else "")


def read_poem_pairs(path: Path) -> Iterator[Pair]:
    """Read poems, one JSON object a line, whose `literal` English is shaped like their `stanzas`."""
    for french_stanzas, english_stanzas in read_poem_fields(path, "stanzas", "literal"):
        for french, english in zip(chain(*french_stanzas), chain(*english_stanzas), strict=False):
            yield Pair(french_words(french), english_words(english))


def read_poem_fields(path: Path, *names: str) -> Iterator[list[list[list[str]]]]:
    """The named fields, each a list of stanzas, of every poem in a JSON Lines file."""
    for number, row in enumerate(stream_lines(path), 1):
        try:
            if row.strip():
                poem = json.loads(row)
                yield [poem[name] for name in names]
        except (ValueError, KeyError, TypeError):
            raise RimeurError(f"{path}, line {number}: expected a JSON object with {' and '.join(names)}") from None


def with_neighbours(lines: Iterable[Pair]) -> Iterator[Pair]:
    """Give lines in poem order their neighbours. Rows that repeat one French line share them."""
    before: list[str] = []
    waiting: list[Pair] = []
    for french, versions in groupby(lines, key=lambda pair: pair.french):
        yield from (Pair(p.french, p.english, before, french, p.note) for p in waiting)
        before = waiting[0].french if waiting else []
        waiting = list(versions)
    yield from (Pair(p.french, p.english, before, [], p.note) for p in waiting)


def clauses(sentence: Pair) -> Iterator[Pair]:
    """Cut a sentence where both languages pause alike, as verse cuts a sentence into lines."""
    french, english = sentence.french, sentence.english
    cuts = [(0, 0)]
    for i, j in _shared_pauses(sentence, PAUSES) or _shared_pauses(sentence, _STRONG_PAUSES):
        if min(i - cuts[-1][0], len(french) - i) >= _SHORTEST_CLAUSE:
            cuts.append((i, j))
    cuts.append((len(french), len(english)))
    for (i, j), (next_i, next_j) in pairwise(cuts):
        yield Pair(french[i:next_i], english[j:next_j], french[:i], french[next_i:])


def _shared_pauses(sentence: Pair, marks: frozenset[str]) -> list[tuple[int, int]]:
    french, english = (
        [0, *(i + 1 for i, word in enumerate(side[:-1]) if word in marks), len(side)]
        for side in (sentence.french, sentence.english)
    )
    if len(french) != len(english):
        return []
    cuts = list(zip(french, english, strict=True))
    for (i, j), (next_i, next_j) in pairwise(cuts):
        shorter, longer = sorted((next_i - i, next_j - j))
        if longer > 1.4 * shorter + 1.5:
            return []
    return cuts[1:-1]
