"""Corpora as token arrays on disk. Training maps them, so its memory does not grow with them."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rimeur.data.corpus import Pair
from rimeur.data.inputs import TOKENS_AFTER, TOKENS_BEFORE, Style, french_tokens
from rimeur.data.vocabulary import Vocabulary
from rimeur.files import replacing
from rimeur.ragged import Ints, spans

MOST_TOKENS = 72
_HEADER_LENGTH = 5
_LENGTH_PLACES = (1, 2, 3, 3, 4, 4)
"""Where in the header each part's length stands."""


class Part(IntEnum):
    """What follows a record's header, which holds its style and four lengths."""

    BEFORE = 0
    AFTER = 1
    FRENCH = 2
    ROLES = 3
    ENGLISH = 4
    SYLLABLES = 5
    """A word's count stands on its first token."""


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


@dataclass(frozen=True)
class Records:
    """Examples in memory."""

    values: NDArray[np.uint16]
    starts: Ints

    @classmethod
    def joined(cls, pieces: Sequence["Records"]) -> "Records":
        offsets = accumulate((len(piece.values) for piece in pieces), initial=0)
        starts = [piece.starts + offset for piece, offset in zip(pieces, offsets, strict=False)]
        return cls(np.concatenate([piece.values for piece in pieces]), np.concatenate(starts))

    def take(self, rows: Ints) -> "Records":
        return Records(self.values, self.starts[rows])

    @property
    def styles(self) -> Ints:
        return self.values[self.starts].astype(np.int64)

    def lengths(self, part: Part) -> Ints:
        return self.values[self.starts + _LENGTH_PLACES[part]].astype(np.int64)

    def table(self, part: Part, backwards: NDArray[np.bool_] | bool = False) -> Ints:
        """A row for each example, with zeros after the shorter ones."""
        first = self.starts + _HEADER_LENGTH + sum(self.lengths(earlier) for earlier in Part if earlier < part)
        lengths = self.lengths(part)[:, None]
        columns = np.arange(lengths.max())
        places = first[:, None] + np.where(np.reshape(backwards, (-1, 1)), lengths - 1 - columns, columns)
        return np.where(columns < lengths, self.values.take(places, mode="clip"), 0).astype(np.int64)


class Examples:
    def __init__(self, path: Path) -> None:
        self._ends = np.memmap(path.with_suffix(".index"), dtype=np.int64, mode="r")
        self._tokens = np.memmap(path.with_suffix(".tokens"), dtype=np.uint16, mode="r")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def at(self, indices: Ints) -> Records:
        starts, ends = self._ends[indices], self._ends[indices + 1]
        return Records(self._tokens[spans(starts, ends)[1]], np.cumsum(ends - starts) - (ends - starts))
