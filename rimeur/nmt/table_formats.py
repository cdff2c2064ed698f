"""Reading the lexical tables of GIZA++ and Moses, made with French as the source."""

import html
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rimeur.errors import RimeurError
from rimeur.files import stream_lines
from rimeur.nmt.table_words import is_english_word, is_french_word
from rimeur.words import plain_characters

Translation = tuple[str, float, float]
"""An English word, P(English | French) and P(French | English)."""

_Conditional = dict[tuple[str, str], float]
"""(given word, other word) -> P(other | given)"""

_GIZA_FORWARD, _GIZA_BACKWARD = ".t3.final", ".actual.ti.final"
_MOSES_FORWARD, _MOSES_BACKWARD = ".f2e", ".e2f"
_GIZA_VOCABULARIES = ".trn.src.vcb", ".trn.trg.vcb"
_EMPTY_WORD = "NULL"


class TextTable(NamedTuple):
    translations: dict[str, list[Translation]]
    french_counts: dict[str, int]
    english_counts: dict[str, int]


def is_text_table(path: Path) -> bool:
    return _ending(path) is not None


def read_text_table(path: Path) -> TextTable:
    """Read a table, and the files that go with it.

    A direction that no file gives follows from the other by Bayes' rule. Without vocabulary files
    a word's count is its number of entries, which at least ranks common words above rare ones.
    """
    if not any(line.strip() for line in stream_lines(path)):
        raise RimeurError(f"{path} is empty")
    ending = _ending(path) or ""
    prefix, _, zipped = path.name.rpartition(ending)
    french: Mapping[str, int] = {}
    english: Mapping[str, int] = {}
    if ending in (_MOSES_FORWARD, _MOSES_BACKWARD):
        files = (path.with_name(prefix + way + zipped) for way in (_MOSES_FORWARD, _MOSES_BACKWARD))
        forward, backward = (
            {(given, other): p for other, given, p in _rows(file, _probability)} if file.exists() else {}
            for file in files
        )
    else:
        source, target = (path.with_name(prefix + name) for name in _GIZA_VOCABULARIES)
        if ending == _GIZA_FORWARD or (source.exists() and target.exists()):
            (french_ids, french), (english_ids, english) = _vocabulary(source), _vocabulary(target)
        if ending == _GIZA_FORWARD:
            forward, backward = _numbered_table(path, french_ids, english_ids), {}
        else:
            forward, backward = {}, {(given, other): p for given, other, p in _rows(path, _probability)}
    table = _completed(forward, backward, french, english)
    if not table.translations:
        raise RimeurError(f"{path} holds no translations")
    return table


def _completed(
    forward: _Conditional, backward: _Conditional, french: Mapping[str, int], english: Mapping[str, int]
) -> TextTable:
    pairs = {*forward, *((f, e) for e, f in backward)}
    french = {**Counter(f for f, _ in pairs), **french}
    english = {**Counter(e for _, e in pairs), **english}
    forward, french = _respelled(forward, french)
    backward, english = _respelled(backward, english)
    forward, backward = forward or _inverted(backward, english), backward or _inverted(forward, french)
    translations = defaultdict(list)
    for (f, e), p in sorted(forward.items()):
        if p and is_french_word(f) and is_english_word(e):
            translations[f].append((e, p, backward.get((e, f), 0.0)))
    return TextTable(
        dict(translations),
        {word: count for word, count in french.items() if is_french_word(word)},
        {word: count for word, count in english.items() if is_english_word(word)},
    )


def _respelled(table: _Conditional, counts: Mapping[str, int]) -> tuple[_Conditional, Counter[str]]:
    """Spell words our way. Where two spellings of a given word merge, each weighs by its count."""
    merged_counts: Counter[str] = Counter()
    for word, count in counts.items():
        merged_counts[_spelling(word)] += count
    merged: _Conditional = defaultdict(float)
    for (given, other), p in table.items():
        merged[_spelling(given), _spelling(other)] += p * (counts[given] / merged_counts[_spelling(given)])
    return merged, merged_counts


def _inverted(table: _Conditional, counts: Mapping[str, int]) -> _Conditional:
    totals: dict[str, float] = defaultdict(float)
    for (given, other), p in table.items():
        totals[other] += p * counts[given]
    return {(other, given): p * counts[given] / totals[other] for (given, other), p in table.items() if p}


@cache
def _spelling(token: str) -> str:
    return "" if token == _EMPTY_WORD else plain_characters(html.unescape(token)).lower()


def _ending(path: Path) -> str | None:
    name = path.name.removesuffix(".gz")
    return next(filter(name.endswith, (_GIZA_FORWARD, _GIZA_BACKWARD, _MOSES_FORWARD, _MOSES_BACKWARD)), None)


def _vocabulary(path: Path) -> tuple[dict[str, str], dict[str, int]]:
    rows = list(_rows(path, _count))
    words = {"0": _EMPTY_WORD} | {number: word for number, word, _ in rows}
    return words, {word: count for _, word, count in rows if count}


def _numbered_table(path: Path, french: Mapping[str, str], english: Mapping[str, str]) -> _Conditional:
    try:
        return {(french[f], english[e]): p for f, e, p in _rows(path, _probability)}
    except KeyError as error:
        raise RimeurError(f"{path} uses word number {error.args[0]}, which its .vcb files lack") from None


def _rows[Number: (int, float)](path: Path, number: Callable[[str], Number]) -> Iterator[tuple[str, str, Number]]:
    for place, line in enumerate(stream_lines(path), 1):
        if not line.strip():
            continue
        try:
            # Tokens may hold no-break spaces, at which split() would cut them.
            first, second, last = filter(None, line.replace("\t", " ").split(" "))
            yield first, second, number(last)
        except ValueError:
            expected = "count" if number is _count else "probability"
            raise RimeurError(f"{path}, line {place}: expected two columns, then a {expected}") from None


def _probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _count(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)
