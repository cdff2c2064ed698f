"""A draft scanned against its form, and laid out for the page to draw."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

from rimeur.api.plan import make_plan
from rimeur.api.scan import scan_line, scan_poem, syllable_spans
from rimeur.errors import RimeurError
from rimeur.fsa.form import Form
from rimeur.fsa.rhyme_check import ENGLISH, rhyme_faults, rhyme_kinds
from rimeur.fsa.scheme import numbered, scheme_letters
from rimeur.poem import Line, Poem
from rimeur.web.draft import MOST_LINES, Draft, DraftLine, Shape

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


def sheet(draft: Draft) -> dict[str, Any]:
    """Both languages, stanza by stanza. A form that does not fit is reported, and the work is shown without it."""
    _, problem = _form(draft.poem(), draft.shape)
    french = _scan_french(draft.poem())
    stanzas = [
        {
            "headings": list(map(_typeset, own.headings)),
            "rows": [{"french": left, "english": right} for left, right in rows],
        }
        for own, english in zip(french.stanzas, scanned(draft).stanzas, strict=True)
        for rows in [zip(_cells(own.lines, own.scheme), _cells(english.lines, english.scheme), strict=True)]
    ]
    return {"stanzas": stanzas, "problem": problem}


def scanned(draft: Draft) -> Poem:
    """The English as the shared record, with each line's faults of metre and rhyme."""
    form, _ = _form(draft.poem(), draft.shape)
    endings = [ENGLISH.ending(line.text) for line in draft.lines]
    groups = numbered([group if ending else None for group, ending in zip(form.groups, endings, strict=True)])
    faults = rhyme_faults(ENGLISH, endings, groups, form.slant)
    rhyming = numbered([None if fault else group for group, fault in zip(groups, faults, strict=True)])
    kinds = rhyme_kinds(ENGLISH, endings, rhyming)
    lines = map(_scanned_line, draft.lines, [meter.name if meter else None for meter in form.meters], kinds, faults)
    letters = iter(scheme_letters(form.groups))
    return Poem(
        tuple(
            replace(stanza, lines=tuple(islice(lines, count)), scheme="".join(islice(letters, count)) or None)
            for stanza in draft.poem().stanzas
            for count in [len(stanza.lines)]
        )
    )


def line_pieces(text: str, meter: str | None) -> list[Piece]:
    return _pieces(text, _scan_line(text, meter).stress)


@lru_cache(maxsize=4 * MOST_LINES)
def _pieces(text: str, stress: str | None) -> list[Piece]:
    """`text` cut at the edges of its syllables and of its last word."""
    syllables = dict(zip(syllable_spans(text, stress), stress, strict=False)) if stress else {}
    digits = {start: digit for (start, _), digit in syllables.items()}
    first, last = [(0, 0), *(word.span() for word in _WORD.finditer(text))][-1]
    cuts = sorted({0, first, last, len(text)}.union(*syllables))
    shown = _typeset(text)
    return [Piece(shown[start:end], digits.get(start), first <= start < last) for start, end in pairwise(cuts)]


def _typeset(text: str) -> str:
    """Curled apostrophes and quotation marks, one character for one."""
    return re.sub(r'"([^"]*)"', r"“\1”", re.sub(r"(?<=\w)'", "’", text))


def _scanned_line(line: DraftLine, meter: str | None, rhyme_kind: str | None, rhyme_fault: str | None) -> Line:
    if not line.is_written:
        return Line(line.text, line.source, meter=meter)
    found = _scan_line(line.text, meter)
    faults = (*found.faults, rhyme_fault) if rhyme_fault else found.faults
    return replace(found, source=line.source, lost=line.lost, rhyme_kind=rhyme_kind, faults=faults)


def _cells(lines: tuple[Line, ...], scheme: str | None) -> Iterator[dict[str, Any]]:
    for line, letter in zip(lines, scheme or "", strict=True):
        notes = [
            line.syllables and f"{line.syllables} syllable{'s' * (line.syllables > 1)}",
            line.meter and line.meter.replace("-", " "),
            *line.licences,
            line.rhyme_kind and f"{line.rhyme_kind} rhyme",
        ]
        lost = [f"the metre left no room for {', '.join(line.lost)}"] if line.lost else []
        yield {
            "text": line.text,
            "pieces": _pieces(line.text, line.stress),
            "letter": letter.strip("x"),
            "notes": list(filter(None, notes)),
            "faults": [*map(_typeset, line.faults), *lost],
        }


@lru_cache(maxsize=4)
def _form(french: Poem, shape: Shape) -> tuple[Form, str | None]:
    try:
        return make_plan(french, shape.options()).form, None
    except RimeurError as error:
        return Form.free(len(french.lines)), str(error)


@lru_cache(maxsize=4)
def _scan_french(poem: Poem) -> Poem:
    return scan_poem(poem, language="fr")
