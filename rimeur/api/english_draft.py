"""The draft of a new English poem: what it keeps of each line, and its headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rimeur.api.scan import scan_line
from rimeur.data.symbols import SymbolLine, english_line
from rimeur.errors import RimeurError
from rimeur.fsa.meter import Meter
from rimeur.layout import arrange
from rimeur.reading import MAX_LINE_CHARACTERS, MAX_LINES, visible
from rimeur.rhyme.english import pronunciations
from rimeur.words import MARKS

GAP_MARK = re.compile(r"(?<![^\s])(?:\?+|…|\.{3,})(?=[\s,.;:!]|$)|_+")
GAP_SYMBOL = "?gap"
_SPACED_MARK = re.compile(r"(?<=\w)[\u00a0\u202f](?=[!?;:])")
_ANY_LINE = "And here a line of verse will come to stand,"


@dataclass(frozen=True)
class EnglishDraft:
    """Lines are numbered from 0."""

    rows: dict[int, str] = field(default_factory=dict)
    """Those that hold something to keep."""
    headings: tuple[tuple[int, str], ...] = ()
    """Each with the line that it stands above."""


def read_english_draft(text: str, meters: Sequence[Meter]) -> EnglishDraft:
    # A word processor set to French puts a no-break space before a question mark, which is then no gap.
    typed = [visible(_SPACED_MARK.sub("", row)) for row in text.rstrip().splitlines()]
    if len(typed) > MAX_LINES or max(map(len, typed), default=0) > MAX_LINE_CHARACTERS:
        raise RimeurError(
            f"the draft is past the limit of {MAX_LINES:,} rows or {MAX_LINE_CHARACTERS:,} characters a row"
        )
    rows: list[str] = []
    headings = []
    likely = _likely_headings(typed)
    for row, below in pairwise([*typed, _ANY_LINE]):
        is_apart = row.startswith("[") or not below
        if row in likely and is_apart and scan_line(row, meters[len(rows) % len(meters)].name).faults:
            headings.append((len(rows), row))
        elif row:
            rows.append(row)
    if len(rows) > len(meters):
        raise RimeurError(f"the draft has {len(rows)} lines and the form has {len(meters)}")
    return EnglishDraft({n: row for n, row in enumerate(rows) if _kept_words(n, row)}, tuple(headings))


def kept_symbols(row: str) -> SymbolLine:
    """A gap is read as a word, so that the marks around it are read as they would be."""
    stand_in = "xgapx"
    return [GAP_SYMBOL if name == stand_in else name for name in english_line(GAP_MARK.sub(f" {stand_in} ", row))]


def _likely_headings(typed: list[str]) -> set[str]:
    """What would be a heading above verse, were the draft finished."""
    finished = [_ANY_LINE if GAP_MARK.search(row) else row for row in typed]
    stanzas = arrange([*finished, _ANY_LINE, _ANY_LINE]).stanzas
    return {heading for stanza in stanzas for heading in stanza.headings}


def _kept_words(number: int, row: str) -> list[str]:
    words = [name for name in kept_symbols(row)[:-1] if name not in (*MARKS, GAP_SYMBOL)]
    if unsayable := [word for word in words if not pronunciations(word.lower())]:
        raise RimeurError(f"line {number + 1} of the draft has {unsayable[0]!r}: use English, with numbers in words")
    return words
