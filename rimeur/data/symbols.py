"""What a poem is made of for diffusion: words or characters, inner marks, and line endings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rimeur.words import LINE_BREAK, MARKS, PAUSES, english_words

UNKNOWN, PADDING = "<unk>", "<pad>"

SymbolLine = list[str]
"""Its last symbol is its ending: its mark, if it has one, and then a slash."""

_SPLIT_CLITIC = re.compile(r" ('(?:s|d|st|ll|ve|re|m|t)|n't)\b")
_CLAUSE = re.compile(r"([^，。？！；,.?!;\s]+)\s*([，。？！；,.?!;]?)")


@dataclass(frozen=True)
class Symbols:
    names: Sequence[str]
    writable: int
    """A poem may be written in the first so many. The others are only read."""

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def encode(self, line: Iterable[str]) -> list[int]:
        unknown = self.ids[UNKNOWN]
        return [self.ids.get(name.lower(), unknown) for name in line]

    def extended(self, names: Iterable[str]) -> "Symbols":
        """With a user's own words added at the end."""
        return Symbols(list(dict.fromkeys([*self.names, *(name.lower() for name in names)])), self.writable)


def is_ending(name: str) -> bool:
    return name.endswith(LINE_BREAK)


def poem_texts(text: str) -> list[str]:
    """The paper's sonnet files hold a poem a row, with <eos> after each line. Any other text is one poem."""
    if "<eos>" not in text:
        return [text]
    return [_SPLIT_CLITIC.sub(r"\1", row).replace("<eos>", "\n") for row in text.splitlines() if row.strip()]


def english_line(text: str) -> SymbolLine:
    """Words keep their capitals. A hyphen parts two words like a space."""
    words = [word for word in english_words(text) if word in PAUSES or word not in MARKS]
    mark = words.pop() if words and words[-1] in PAUSES else ""
    return [*words, mark + LINE_BREAK]


def chinese_lines(text: str) -> list[SymbolLine]:
    """A line is a clause. It ends on a comma, or on a full stop where the text has any stronger mark."""
    clauses = _CLAUSE.findall(text.replace("、", ""))
    return [[*clause, ("，" if mark in ("，", ",") else "。") + LINE_BREAK] for clause, mark in clauses]
