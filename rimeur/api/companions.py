"""The files that go with a poem: a draft, a crib, a form and a glossary."""

import re
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.poem import Poem
from rimeur.reading import read_text, visible
from rimeur.record import from_json

_OPEN_LINE = re.compile(r"[?_.…*\- ]+")
_FORM_ROW = re.compile(r"(.+?)[\s,;]+([A-Za-z])")
_GLOSSARY_SEPARATOR = re.compile(r"\t|=|→|;|,|:")


def read_draft(path: Path, french: Poem) -> dict[int, str]:
    """English line for line with the French, by line number. A line that is only `?` is left open."""
    rows = _rows(path, french)
    return {number: row for number, row in enumerate(rows, 1) if not _OPEN_LINE.fullmatch(row)}


def read_form(path: Path, french: Poem) -> tuple[str, str]:
    """A metre and a rhyme letter for each line, as a list of metres and a scheme."""
    meters, letters = [], []
    for number, row in enumerate(_rows(path, french), 1):
        if not (match := _FORM_ROW.fullmatch(row)):
            raise RimeurError(f"{path}, line {number} of the form: expected a metre and a letter, as in '01010101 A'")
        meters.append(match[1])
        letters.append(match[2])
    return ",".join(meters), "".join(letters)


def read_glossary(path: Path) -> dict[str, str]:
    """Rows of French, then a tab, `=` or comma, then English. `#` begins a comment."""
    glossary = {}
    for number, row in enumerate(read_text(path).splitlines(), 1):
        if visible(row) and not visible(row).startswith("#"):
            cells = [cell for cell in (visible(cell).strip('"') for cell in _GLOSSARY_SEPARATOR.split(row)) if cell]
            if cells and len(cells) != 2:
                raise RimeurError(f"{path}, line {number}: expected French and one English, as in 'gouffre = abyss'")
            if cells:
                glossary[cells[0]] = cells[1]
    return glossary


def _rows(path: Path, french: Poem) -> list[str]:
    """One row for each French line. The French poem's headings may stand among them, as they do in a translation."""
    text = read_text(path)
    if text.lstrip().startswith("{"):
        rows = [line.text for poem in from_json(text) for line in poem.lines]
    else:
        rows = list(filter(None, map(visible, text.splitlines())))
    headings = {heading for stanza in french.stanzas for heading in stanza.headings}
    if len(rows) != len(french.lines):
        rows = [row for row in rows if row not in headings]
    if len(rows) != len(french.lines):
        raise RimeurError(
            f"{path} has {len(rows)} lines and the French has {len(french.lines)}: "
            "give one for each, with ? for a line left open"
        )
    return rows
