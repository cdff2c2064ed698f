"""SongCi as text: a user's draft read against its cipai, and written lines as the shared record."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import accumulate, pairwise, zip_longest

from rimeur.errors import RimeurError
from rimeur.fsa.cipai import TONE_SIGNS, Cipai
from rimeur.fsa.scheme import scheme_letters
from rimeur.poem import Line, Poem, Stanza
from rimeur.rhyme.chinese import HAN, LEVEL, OBLIQUE, readings, simplified, tone_class

_MARKS = "，,。.！!；;：:"
_IGNORED = r"[\s、“”‘’\"'「」『』《》]"
_TONE_DIGITS = {LEVEL: "0", OBLIQUE: "1"}


def parse_cipai_draft(draft: str, cipai: Cipai) -> dict[int, list[str | None]]:
    """The characters to keep in each line, counted from 0. Lines that the draft does not reach are open."""
    lengths = [len(line.tones) for line in cipai.lines]
    name = cipai.name or "the pattern"
    lines: list[str] = []
    for row in _rows(draft, cipai):
        pieces = deque(re.findall(f"[^{_MARKS}]+", row))
        while pieces:
            if len(lines) == len(lengths):
                raise RimeurError(f"{name} has {len(lengths)} lines, but the draft goes on with {pieces[0][:20]}")
            length = lengths[len(lines)]
            line = _take_line(pieces, length)
            if line.strip("?") and len(line) != length:
                raise RimeurError(
                    f"line {len(lines) + 1} of {name} has {length} characters, but {line[:20]} has {len(line)}: "
                    "write ? for each open character, or alone for an open line"
                )
            lines.append(line)
    if not lines:
        raise RimeurError("the draft is empty")
    return {n: [None if c == "?" else c for c in line] for n, line in enumerate(lines) if line.strip("?")}


def cipai_poem(cipai: Cipai, lines: Sequence[Sequence[str]]) -> Poem:
    """Lines of symbols, each with its ending last. They may stray from the cipai, as unprojected ones do."""
    records = []
    for symbols, pattern in zip(lines, [line.tones for line in cipai.lines] + [""] * len(lines), strict=False):
        text = "".join(symbol.removesuffix("/") if len(symbol) <= 2 else "□" for symbol in symbols)
        characters = re.findall(f"[{HAN}□]", text)
        signs = pattern if len(pattern) == len(characters) else ""
        stress = "".join(_tone_digit(*pair) for pair in zip_longest(characters, signs, fillvalue=TONE_SIGNS[0]))
        records.append(Line(text, stress=stress, meter=cipai.name or None, syllables=len(characters)))
    headings = (cipai.name,) if cipai.name else ()
    if len(lines) != len(cipai.lines):
        return Poem((Stanza(tuple(records), headings=headings),))
    scheme = scheme_letters([line.group for line in cipai.lines])
    stanzas = pairwise([0, *accumulate(cipai.stanza_lengths)])
    return Poem(tuple(Stanza(tuple(records[a:b]), scheme[a:b], () if a else headings) for a, b in stanzas))


def _rows(draft: str, cipai: Cipai) -> list[str]:
    """The draft's rows without its title, with ? for every open character."""
    title = f"《?{re.escape(simplified(cipai.name))}》?"
    draft = re.sub(rf"\A\s*{title}[^\S\n]*(\||\n\s*\n)", "", simplified(draft))
    rows = [re.sub("[？_＿□]", "?", re.sub(_IGNORED, "", row)) for row in draft.splitlines()]
    for number, row in enumerate(rows, 1):
        if stray := re.search(f"[^{HAN}{_MARKS}?]", row):
            raise RimeurError(f"the draft has {stray[0]!r} in row {number}: use Chinese characters, and ? for a gap")
    return rows


def _take_line(pieces: deque[str], length: int) -> str:
    """The next line of a row that was cut at its marks."""
    line = pieces.popleft()
    if not line.strip("?"):
        return line
    # Editions often print a pause inside a line as a comma.
    for count, total in enumerate(accumulate(map(len, pieces), initial=len(line))):
        if total == length:
            return line + "".join(pieces.popleft() for _ in range(count))
    # A question mark straight after a full line is punctuation.
    if line[length : length + 1] == "?" and line[length - 1] != "?":
        if rest := line[length + 1 :]:
            pieces.appendleft(rest)
        return line[:length]
    return line


def _tone_digit(character: str, sign: str) -> str:
    """The tone that the pattern asks for if the character has it, else its main tone; ? if none is known."""
    asked = TONE_SIGNS.index(sign)
    has_it = any(reading.tone == asked for reading in readings(character))
    return _TONE_DIGITS.get(asked if has_it else tone_class(character), "?")
