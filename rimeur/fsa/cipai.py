"""The patterns of SongCi: found by a cipai's name, or read from a poem."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rimeur.errors import RimeurError
from rimeur.files import stream_lines
from rimeur.fsa.scheme import numbered
from rimeur.rhyme.chinese import HAN, readings, simplified, tone_class

PATTERNS_FILE = Path(__file__).with_name("cipai_patterns.tsv.gz")
TONE_SIGNS = "中平仄"
"""Either, level and oblique, in the order of the tone classes."""
COMMA, FULL_STOP = "，", "。"

_STOPS, _PAUSES = "。.？?！!", "，,；;：:"
_LACUNAE = "U□■"
# Shorter patterns with two like halves, such as quatrains, are one stanza.
_SHORTEST_IN_TWO_STANZAS = 36


class Repeat(NamedTuple):
    """A line ends with the last `length` characters of the earlier `line`."""

    line: int
    length: int


@dataclass(frozen=True)
class CipaiLine:
    tones: str
    """One of `TONE_SIGNS` a character. A rhyme's tone is never left open."""
    mark: str
    group: int | None = None
    """Lines of one group end in one Cilin group, each in its own tone."""
    repeat: Repeat | None = None


@dataclass(frozen=True)
class Cipai:
    name: str
    lines: tuple[CipaiLine, ...]

    @property
    def stanza_lengths(self) -> tuple[int, ...]:
        """The pattern books here mark no stanzas, so a break is known only between two halves of one shape."""
        lengths = [len(line.tones) for line in self.lines]
        half = len(lengths) // 2
        halved = lengths[:half] == lengths[half:] and self.lines[half - 1].mark == FULL_STOP
        return (half, half) if halved and sum(lengths) >= _SHORTEST_IN_TWO_STANZAS else (len(lengths),)

    @classmethod
    def like(cls, text: str) -> "Cipai":
        """The pattern that a punctuated poem shows. Its cipai's name and a bar may stand before it."""
        name, _, poem = text.rpartition("|")
        if not re.search(f"[{HAN}]", poem):
            raise RimeurError(f"expected a poem in Chinese characters, not {text.strip()[:30]!r}")
        texts, marks = zip(*clauses(simplified(poem)), strict=True)
        if len(texts) < 2:
            raise RimeurError(f"{poem.strip()[:30]!r} has only one line: end each line with ， or 。")
        rhymes = _shown_rhymes([line[-1] for line in texts], marks)
        groups = numbered([rhymes[n][0] if n in rhymes else None for n in range(len(texts))])
        lines = []
        for n, (line, mark, group) in enumerate(zip(texts, marks, groups, strict=True)):
            tones, repeat = [*map(tone_class, line)], None
            if group is not None:
                tones[-1] = rhymes[n][1]
                repeat = shown_repeat(texts, n, [other for other in range(n) if groups[other] == group])
            lines.append(CipaiLine("".join(TONE_SIGNS[tone] for tone in tones), mark, group, repeat))
        return cls(name.strip(), tuple(lines))


def find_cipai(name: str, variant: int = 1) -> Cipai:
    """Variants count from the standard one, through the Qinding Cipu's and then Long Yusheng's."""
    book = _book()
    key = _key(name)
    owners = book.names.get(key)
    if not owners:
        nearest = [book.spellings[near] for near in get_close_matches(key, book.names, n=5, cutoff=0.3)]
        hint = f"the nearest names are {', '.join(nearest)}" if nearest else "give its Chinese name, as in 浣溪沙"
        raise RimeurError(f"unknown cipai {name[:30]!r}: {hint}")
    if len(owners) > 1:
        raise RimeurError(f"{name.strip()} is a name of several cipai: choose {' or '.join(owners)}")
    variants = book.variants[owners[0]]
    if not 1 <= variant <= len(variants):
        known = f"variants 1 to {len(variants)}" if len(variants) > 1 else "only variant 1"
        raise RimeurError(f"{owners[0]} has {known}, not {variant}")
    lines = (
        CipaiLine(tones, mark, group, Repeat(*repeat) if repeat else None)
        for tones, mark, group, repeat in json.loads(variants[variant - 1])
    )
    return Cipai(owners[0], tuple(lines))


def cipai_variants() -> dict[str, int]:
    """Every cipai's name, with how many variants it has."""
    return {name: len(variants) for name, variants in _book().variants.items()}


def clauses(poem: str) -> list[tuple[str, str]]:
    """Each line's characters and its mark, as a comma or a full stop. The pause 、 ends no line."""
    marks = _STOPS + _PAUSES
    bare = re.sub(f"[^{HAN}{_LACUNAE}{marks}]", "", poem) + FULL_STOP
    return [(line, FULL_STOP if mark in _STOPS else COMMA) for line, mark in re.findall(f"([^{marks}]+)(.)", bare)]


def shown_repeat(texts: Sequence[str], line: int, earlier: Sequence[int]) -> Repeat | None:
    """The nearest of the `earlier` lines that ends with the whole of this one, or else with its last character."""
    tails = (texts[line], texts[line][-1])
    return next((Repeat(n, len(tail)) for tail in tails for n in reversed(earlier) if texts[n].endswith(tail)), None)


def _shown_rhymes(endings: Sequence[str], marks: Sequence[str]) -> dict[int, tuple[int, int]]:
    """Lines' Cilin groups and tones. Full stops mark the rhymes; a line with a comma joins one that it matches."""
    tones: dict[int, dict[int, int]] = defaultdict(dict)
    for line, character in enumerate(endings):
        for reading in readings(character):
            if reading.rhyme and (reading.usual or marks[line] == FULL_STOP):
                tones[reading.rhyme].setdefault(line, reading.tone)
    found: dict[int, tuple[int, int]] = {}

    def stopped(rhyme: int) -> list[int]:
        return [line for line in tones[rhyme] if marks[line] == FULL_STOP and line not in found]

    while tones:
        rhyme = max(tones, key=lambda rhyme: len(stopped(rhyme)))
        heard = {tones[rhyme][line] for line in stopped(rhyme)}
        found = {line: (rhyme, tone) for line, tone in tones.pop(rhyme).items() if tone in heard} | found
    return found


class _Book(NamedTuple):
    variants: dict[str, list[str]]
    """Left as JSON until one is asked for."""
    names: dict[str, list[str]]
    """The cipai that each key stands for."""
    spellings: dict[str, str]


def _key(name: str) -> str:
    return "".join(re.findall(r"[^\W_]", simplified(name)))


@cache
def _book() -> _Book:
    """A row is a cipai's names, the true one first, and then each variant."""
    book = _Book({}, {}, {})
    for row in stream_lines(PATTERNS_FILE):
        names, *variants = row.split("\t")
        name, *aliases = names.split()
        book.variants[name] = variants
        for alias in aliases:
            book.names.setdefault(_key(alias), []).append(name)
            book.spellings[_key(alias)] = alias
    book.names.update({_key(name): [name] for name in book.variants})
    book.spellings.update({_key(name): name for name in book.variants})
    return book
