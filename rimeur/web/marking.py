"""Lines scanned against a form, and cut into the pieces that the page marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

from rimeur.api.scan import scan_line, syllable_spans
from rimeur.fsa.form import Form
from rimeur.fsa.rhyme_check import ENGLISH, rhyme_faults, rhyme_kinds
from rimeur.fsa.scheme import numbered, scheme_letters
from rimeur.poem import Line, Poem, Stanza
from rimeur.web.draft import MOST_LINES

_WORD = re.compile(r"\w+(?:['’]\w{1,2}\b)?")

# The whole draft is scanned at each keystroke, and all but one of its lines are as they were.
_scan_line = lru_cache(maxsize=2 * MOST_LINES)(scan_line)


@dataclass(frozen=True)
class Piece:
    """A run of characters. The page joins them, and so never counts characters in its own way."""

    text: str
    stress: str | None
    """0 or 1 for a syllable."""
    rhymes: bool


def scanned_english(poem: Poem, form: Form) -> Poem:
    """With its scheme, and each line's faults of metre and rhyme. An unwritten line has none, and causes none."""
    endings = [ENGLISH.ending(line.text) for line in poem.lines]
    groups = numbered([group if ending else None for group, ending in zip(form.groups, endings, strict=True)])
    faults = rhyme_faults(ENGLISH, endings, groups, form.slant)
    rhyming = numbered([None if fault else group for group, fault in zip(groups, faults, strict=True)])
    kinds = rhyme_kinds(ENGLISH, endings, rhyming)
    lines = map(_scanned_line, poem.lines, [meter.name if meter else None for meter in form.meters], kinds, faults)
    letters = iter(scheme_letters(form.groups))
    stanzas = with_lines(poem, list(lines)).stanzas
    return Poem(tuple(replace(each, scheme="".join(islice(letters, len(each.lines))) or None) for each in stanzas))


def with_lines(poem: Poem, lines: Sequence[Line]) -> Poem:
    """The poem's stanzas, holding other lines."""
    supply = iter(lines)
    return Poem(tuple(replace(stanza, lines=tuple(islice(supply, len(stanza.lines)))) for stanza in poem.stanzas))


def line_pieces(text: str, meter: str | None) -> list[Piece]:
    return word_pieces(text, _scan_line(text, meter).stress)


@lru_cache(maxsize=4 * MOST_LINES)
def word_pieces(text: str, stress: str | None) -> list[Piece]:
    """`text` cut at the edges of its syllables and of its last word."""
    syllables = dict(zip(syllable_spans(text, stress), stress, strict=False)) if stress else {}
    digits = {start: digit for (start, _), digit in syllables.items()}
    first, last = [(0, 0), *(word.span() for word in _WORD.finditer(text))][-1]
    cuts = sorted({0, first, last, len(text)}.union(*syllables))
    shown = typeset(text)
    return [Piece(shown[start:end], digits.get(start), first <= start < last) for start, end in pairwise(cuts)]


def cells(stanza: Stanza, cut: Callable[[str, str | None], list[Piece]] = word_pieces) -> Iterator[dict[str, Any]]:
    """What the page draws of each line."""
    for line, letter in zip(stanza.lines, stanza.scheme or "x" * len(stanza.lines), strict=True):
        notes = [
            line.syllables and f"{line.syllables} syllable{'s' * (line.syllables > 1)}",
            line.meter and line.meter.replace("-", " "),
            *line.licences,
            line.rhyme_kind and f"{line.rhyme_kind} rhyme",
        ]
        lost = [f"the metre left no room for {', '.join(line.lost)}"] if line.lost else []
        yield {
            "text": line.text,
            "pieces": cut(line.text, line.stress),
            "letter": letter.strip("x"),
            "notes": list(filter(None, notes)),
            "faults": [*map(typeset, line.faults), *lost],
        }


def typeset(text: str) -> str:
    """Curled apostrophes and quotation marks, one character for one."""
    return re.sub(r'"([^"]*)"', r"“\1”", re.sub(r"(?<=\w)'", "’", text))


def _scanned_line(line: Line, meter: str | None, rhyme_kind: str | None, rhyme_fault: str | None) -> Line:
    if not line.text.strip():
        return Line(line.text, line.source, meter=meter)
    found = _scan_line(line.text, meter)
    faults = (*found.faults, rhyme_fault) if rhyme_fault else found.faults
    return replace(found, source=line.source, lost=line.lost, rhyme_kind=rhyme_kind, faults=faults)
