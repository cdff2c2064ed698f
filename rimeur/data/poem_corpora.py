"""Reading poems as lines of symbols, and cutting them into passages to train on."""

import random
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from rimeur.data.corpus import read_poem_fields
from rimeur.data.symbols import SymbolLine, chinese_lines, english_line, poem_texts
from rimeur.files import stream_lines
from rimeur.words import LINE_BREAK, MARKS, SENTENCE_ENDS

POEM_LAYOUTS = ("poems", "sonnets", "songci")
_SENTENCE_ENDINGS = {mark + LINE_BREAK for mark in SENTENCE_ENDS}
_TELLING_LENGTH = 14
"""Letters, or half as many characters: a shorter line is shared by chance."""

SymbolPoem = list[SymbolLine]


@dataclass(frozen=True)
class PoemCorpus:
    path: Path
    layout: str = "poems"
    lines: tuple[int, int] | None = None
    """The fewest and the most lines of a passage. Without it, poems are taken whole."""
    syllables: tuple[int, int] | None = None
    """Only passages whose lines all have a length in this range."""
    limit: int | None = None
    """The most poems to read, chosen at random."""

    def poems(self) -> Iterator[SymbolPoem]:
        if self.layout == "poems":
            texts = [list(chain(*stanzas)) for (stanzas,) in read_poem_fields(self.path, "stanzas")]
        else:
            rows = filter(str.strip, stream_lines(self.path))
            texts = [text.rpartition("|")[2].splitlines() for row in rows for text in poem_texts(row)]
        if self.limit is not None:
            texts = random.Random(0).sample(texts, min(self.limit, len(texts)))
        for text in texts:
            lines = chinese_lines(text[0]) if self.layout == "songci" else map(english_line, text)
            yield [line for line in lines if len(line) > 1]


def telling_lines(poem: SymbolPoem) -> set[str]:
    """Its longer lines, bare of marks and capitals, by which a copy is known."""
    bare = ("".join(word for word in line[:-1] if word not in MARKS).lower().replace("'", "") for line in poem)
    return {text for text in bare if len(text) * (1 if text.isascii() else 2) >= _TELLING_LENGTH}


def without_leaks(poems: Iterable[SymbolPoem], held_out: Container[str]) -> Iterator[SymbolPoem]:
    """The poems that share no line with those held out."""
    return (poem for poem in poems if not any(line in held_out for line in telling_lines(poem)))


def passages_of(poem: SymbolPoem, fewest: int, most: int) -> Iterator[SymbolPoem]:
    """Passages that begin where a sentence does, and end with one if they can."""
    breaks = [0, *(place for place, line in enumerate(poem, 1) if line[-1] in _SENTENCE_ENDINGS)]
    reached = 0
    for start in breaks:
        if start >= reached and start + fewest <= len(poem):
            ends = [end for end in breaks if start + fewest <= end <= start + most]
            reached = max(ends, default=start + most)
            yield poem[start:reached]
