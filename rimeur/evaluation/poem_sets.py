"""Sets of poems to score: read from a file, and cut into the words or characters that the scores count."""

import re
from pathlib import Path

from rimeur.data.poem_corpora import SymbolPoem
from rimeur.data.symbols import chinese_lines, english_line, poem_texts
from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza
from rimeur.reading import parse_poem, read_text, visible
from rimeur.record import is_record, read_poems
from rimeur.rhyme.chinese import HAN, simplified
from rimeur.words import MARKS

Words = list[list[str]]
"""A poem's lines as words in lower case, or as characters, without marks."""


def read_poem_set(path: Path, parted: bool = True) -> list[Poem]:
    """A JSON record, a file in one of PoetryDiffusion's two formats, or text in which two blank lines part poems.

    Without `parted`, plain text is one poem unless it is Chinese.
    """
    text = read_text(path)
    if is_record(path, text):
        return read_poems(path)
    rows = [visible(row) for row in text.splitlines()]
    if "<eos>" in text:
        return [_bare_poem(poem.splitlines()) for poem in poem_texts(text)]
    if _is_chinese(text) and all("|" in row for row in rows if row):
        return [_bare_poem([verse], name) for name, _, verse in (row.rpartition("|") for row in rows if row)]
    if not (parted or _is_chinese(text)):
        return read_poems(path)
    text = "\n".join(rows).strip()
    # Where no two lines touch, the text is double-spaced and two blank lines only part stanzas.
    parts = re.split(r"\n{3,}", text) if re.search(r".\n.", text) else [text]
    try:
        return [parse_poem(part) for part in parts]
    except RimeurError as error:
        raise RimeurError(f"{path}: {error}") from None


def is_songci(poem: Poem) -> bool:
    return _is_chinese(str(poem))


def cipai_name(poem: Poem) -> str:
    """The cipai that a SongCi's record or title names, if any."""
    names = [*(line.meter for line in poem.lines), *(title for stanza in poem.stanzas for title in stanza.headings)]
    return next(filter(None, names), "")


def songci_text(poem: Poem) -> str:
    return "".join(line.text for line in poem.lines)


def symbol_lines(poem: Poem) -> SymbolPoem:
    if is_songci(poem):
        return chinese_lines(simplified(songci_text(poem)))
    return [symbols for line in poem.lines if len(symbols := english_line(line.text.lower())) > 1]


def poem_words(poem: Poem) -> Words:
    return [[word for word in line[:-1] if word not in MARKS] for line in symbol_lines(poem)]


def _is_chinese(text: str) -> bool:
    return len(re.findall(f"[{HAN}]", text)) > len(re.findall("[A-Za-z]+", text))


def _bare_poem(rows: list[str], title: str = "") -> Poem:
    """No row is taken for a heading."""
    lines = tuple(map(Line, filter(None, map(visible, rows))))
    return Poem((Stanza(lines, headings=(title,) if title else ()),))
