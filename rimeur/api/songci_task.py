"""A SongCi to write: its pattern, what is kept of a draft, and how its symbols are printed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rimeur.api.brief import Brief
from rimeur.data.symbols import SymbolLine, Symbols, chinese_lines
from rimeur.errors import RimeurError
from rimeur.fsa.cipai import Cipai, find_cipai
from rimeur.fsa.cipai_projector import CipaiProjector
from rimeur.fsa.cipai_text import cipai_poem, parse_cipai_draft
from rimeur.poem import Poem
from rimeur.reading import visible
from rimeur.rhyme.chinese import HAN, simplified


@dataclass(frozen=True)
class SongciTask:
    cipai: Cipai
    kept: dict[int, list[str | None]] = field(default_factory=dict)
    like: list[SymbolLine] | None = None
    language = "chinese"

    @staticmethod
    def topic_words(topic: str) -> list[str]:
        return re.findall(f"[{HAN}]", simplified(topic))

    @property
    def own_words(self) -> list[str]:
        return [character for line in self.kept.values() for character in line if character]

    def projector(self, symbols: Symbols) -> CipaiProjector:
        return CipaiProjector(self.cipai, symbols.names, symbols.writable, self.kept)

    def poem(self, lines: Sequence[list[int]], symbols: Symbols, projector: CipaiProjector) -> Poem:
        return cipai_poem(self.cipai, [[symbols.names[symbol] for symbol in line] for line in lines])


def is_songci(brief: Brief) -> bool:
    return brief.cipai is not None or bool(re.search(f"[{HAN}]", brief.like or ""))


def songci_tasks(brief: Brief) -> list[SongciTask]:
    if given := [name for name in ("meter", "rhyme", "form", "lines", "slant") if getattr(brief, name)]:
        raise RimeurError(f"a SongCi takes its whole form from its pattern: leave out {given[0]}")
    patterns: list[tuple[Cipai, list[SymbolLine] | None]]
    if brief.cipai is not None:
        patterns = [(find_cipai(brief.cipai, brief.variant), None)]
    else:
        patterns = [
            (Cipai.like(text), chinese_lines(simplified(text).rpartition("|")[2])) for text in _poems(brief.like or "")
        ]
    return [
        SongciTask(cipai, parse_cipai_draft(brief.keep, cipai) if brief.keep else {}, like) for cipai, like in patterns
    ]


def _poems(text: str) -> list[str]:
    """Rows of `cipai|text` are a poem each. Any other text is one poem, and an unpunctuated first row is its title."""
    rows = list(filter(None, map(visible, text.splitlines())))
    if all("|" in row for row in rows):
        return rows
    has_title = len(rows) > 1 and not re.search("[，。,.]", rows[0]) and re.search("[，。,.]", rows[1])
    return ["".join(rows[1:] if has_title else rows)]
