"""Corpora as token arrays on disk. Training maps them, so its memory does not grow with them."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rimeur.data.corpus import Pair
from rimeur.data.inputs import TOKENS_AFTER, TOKENS_BEFORE, Style, Tagged, french_tokens
from rimeur.data.vocabulary import Vocabulary
from rimeur.files import replacing

MOST_TOKENS = 72
_HEADER_LENGTH = 5


@dataclass(frozen=True)
class Example:
    style: Style
    before: list[int]
    after: list[int]
    french: Tagged
    """Tokens and their roles."""
    english: Tagged
    """Tokens and syllables: a word's count stands on its first token."""


def write_examples(
    path: Path,
    pairs: Iterable[tuple[Pair, Style]],
    vocabulary: Vocabulary,
    syllable_count: Callable[[str], int],
) -> bool:
    """Write `path`.tokens and `path`.index, and say whether they hold anything."""
    end = 0
    with (
        replacing(path.with_suffix(".index")) as index_path,
        replacing(path.with_suffix(".tokens")) as tokens_path,
        index_path.open("wb") as index,
        tokens_path.open("wb") as tokens,
    ):
        array("q", [0]).tofile(index)
        for pair, style in pairs:
            french, roles = french_tokens(vocabulary, pair.french)
            english = vocabulary.encode(pair.english)
            if max(len(french), len(english)) > MOST_TOKENS:
                continue
            syllables: list[int] = []
            for word in pair.english:
                syllables += [syllable_count(word.lower())] + [0] * (len(vocabulary.spell(word)) - 1)
            before = vocabulary.encode(pair.before[-TOKENS_BEFORE:])
            after = vocabulary.encode(pair.after[:TOKENS_AFTER])
            header = [style, len(before), len(after), len(french), len(english)]
            record = array("H", header + before + after + french + roles + english + syllables)
            record.tofile(tokens)
            end += len(record)
            array("q", [end]).tofile(index)
    return end > 0


class Examples:
    def __init__(self, path: Path) -> None:
        self._ends = np.memmap(path.with_suffix(".index"), dtype=np.int64, mode="r")
        self._tokens = np.memmap(path.with_suffix(".tokens"), dtype=np.uint16, mode="r")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int) -> Example:
        record = self._tokens[self._ends[index] : self._ends[index + 1]].tolist()
        style, before, after, french, english = record[:_HEADER_LENGTH]
        parts = []
        start = _HEADER_LENGTH
        for length in (before, after, french, french, english, english):
            parts.append(record[start : start + length])
            start += length
        return Example(Style(style), parts[0], parts[1], (parts[2], parts[3]), (parts[4], parts[5]))
