"""Passages of verse as symbol arrays on disk, and batches drawn from them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rimeur.files import replacing

_POOL = 2048


class Passage(NamedTuple):
    lines: list[list[int]]
    syllables: list[int]


class Passages:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._symbols, self._syllables = arrays["symbols"], arrays["syllables"]
            self._line_bounds, self._bounds = (
                np.append(0, arrays[name].cumsum(dtype=np.int64)) for name in ("line_lengths", "lengths")
            )
        self.sizes = np.diff(self._line_bounds[self._bounds])

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> Passage:
        lines = range(self._bounds[index], self._bounds[index + 1])
        symbols = [self._symbols[self._line_bounds[line] : self._line_bounds[line + 1]].tolist() for line in lines]
        return Passage(symbols, self._syllables[lines].tolist())


def write_passages(path: Path, passages: Iterable[Passage]) -> bool:
    """Say whether there were any."""
    symbols: list[int] = []
    line_lengths, syllables, lengths = [], [], []
    for passage in passages:
        symbols += (symbol for line in passage.lines for symbol in line)
        line_lengths += [len(line) for line in passage.lines]
        syllables += passage.syllables
        lengths.append(len(passage.lines))
    with replacing(path) as scratch:
        np.savez_compressed(
            scratch,
            symbols=np.array(symbols, np.uint16),
            line_lengths=np.array(line_lengths, np.uint16),
            syllables=np.array(syllables, np.uint16),
            lengths=np.array(lengths, np.uint16),
        )
    return bool(lengths)


def passage_batches(
    corpora: Sequence[tuple[Passages, float]], batch_symbols: int, seed: int, position: tuple[int, int]
) -> Iterator[tuple[list[Passage], tuple[int, int]]]:
    """Batches of like length without end, each with the position from which the stream goes on after it."""
    first_epoch, skipped = position
    for epoch in count(first_epoch):
        rng = np.random.default_rng([seed, epoch])
        drawn = [
            (int(corpus.sizes[index]), number, int(index))
            for number, (corpus, weight) in enumerate(corpora)
            for index in np.resize(rng.permutation(len(corpus)), max(1, round(len(corpus) * weight)))
        ]
        rng.shuffle(drawn)
        pools = (sorted(drawn[start : start + _POOL]) for start in range(0, len(drawn), _POOL))
        batches = [batch for pool in pools for batch in _cut(pool, batch_symbols)]
        rng.shuffle(batches)
        for place in range(skipped * (epoch == first_epoch), len(batches)):
            yield [corpora[number][0][index] for _, number, index in batches[place]], (epoch, place + 1)


def _cut(pool: list[tuple[int, int, int]], batch_symbols: int) -> Iterator[list[tuple[int, int, int]]]:
    batch = []
    for entry in pool:
        batch.append(entry)
        if len(batch) * entry[0] >= batch_symbols:
            yield batch
            batch = []
    if batch:
        yield batch
