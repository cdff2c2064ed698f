"""Choosing a poet's symbols: the commonest ordinary words or characters of its corpus, and no slur."""

from collections import Counter
from collections.abc import Callable, Iterable

from rimeur.data.symbols import PADDING, UNKNOWN, SymbolLine, Symbols
from rimeur.nmt.english_words import is_open_word
from rimeur.words import LINE_BREAK

_MARKS = {"english": ["/", ",/", "./", ";/", ":/", "!/", "?/", ","], "chinese": ["，/", "。/"]}
_CHINESE_SLURS = frozenset("虏蛮夷狄戎胡鞑倭羯獠")
"""Old words of contempt for other peoples."""


def choose_symbols(
    lines: Iterable[SymbolLine], language: str, can_write: Callable[[str], bool], writable: int, readable: int
) -> Symbols:
    # A line's first word has a capital whatever it is.
    counts = Counter(name for line in lines for name in line[language == "english" :])
    usual = {name.lower(): name for name, _ in reversed(counts.most_common())}
    names = list(dict.fromkeys(name.lower() for name, _ in counts.most_common()))
    is_open = is_open_word if language == "english" else _is_open_character
    words = (name for name in names if LINE_BREAK not in name and is_open(usual[name]) and can_write(name))
    own = dict.fromkeys([*_MARKS[language], *words][:writable])
    others = [name for name in names if name not in own][:readable]
    return Symbols([*own, UNKNOWN, PADDING, *others], len(own))


def _is_open_character(name: str) -> bool:
    return "一" <= name <= "鿿" and name not in _CHINESE_SLURS
