"""A scanned poem for the terminal: marks above the words, and notes beside and below them."""

import re
from collections.abc import Iterator
from itertools import count

from rimeur.api.scan import syllable_spans
from rimeur.poem import Line, Poem

_MARKS = {"0": "x", "1": "/"}
_VOWEL = re.compile(r"(?i)(?!^y[aeiou])(?<!q)[aeiouyàâäéèêëîïôöùûü]")
_WIDEST_COLUMN = 64


def report(poem: Poem) -> str:
    width = min(max((len(line.text) for line in poem.lines), default=0), _WIDEST_COLUMN)
    digits = len(str(len(poem.lines)))
    numbers = count(1)
    blocks: list[str] = []
    for stanza in poem.stanzas:
        blocks += stanza.headings
        lettered = zip(stanza.lines, stanza.scheme or "", strict=True)
        if rows := [
            row for line, letter in lettered for row in _rows(line, f"{next(numbers):{digits}} {letter}  ", width)
        ]:
            blocks.append("\n".join(rows))
    return "\n\n".join(
        [*blocks, f"rhyme scheme: {' '.join(stanza.scheme for stanza in poem.stanzas if stanza.scheme)}"]
    )


def _rows(line: Line, label: str, width: int) -> Iterator[str]:
    margin = " " * len(label)
    if line.stress:
        yield margin + _marks(line.text, line.stress)
    notes = [line.meter or f"{line.syllables} syllable{'s' * (line.syllables != 1)}", *line.licences]
    if line.rhyme_kind not in (None, "perfect"):
        notes.append(f"{line.rhyme_kind} rhyme")
    yield f"{label}{line.text:{width}}  {', '.join(notes)}"
    for note in dict.fromkeys((*line.departures, *line.faults)):
        yield f"{margin}  {'!' if note in line.faults else '-'} {note}"


def _marks(text: str, stress: str) -> str:
    """A mark over the first vowel of each syllable."""
    row = ""
    for (start, end), digit in zip(syllable_spans(text, stress), stress, strict=False):
        vowel = _VOWEL.search(text[start:end])
        row = row.ljust(start + (vowel.start() if vowel else 0)) + _MARKS[digit]
    return row
