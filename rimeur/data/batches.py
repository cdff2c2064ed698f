"""Mixing corpora into batches. A batch depends only on the seed and its place in the stream."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rimeur.data.arrays import Example, Examples
from rimeur.data.inputs import HIDDEN_COUNT, MOST_SYLLABLES, Direction, Role, Style, source
from rimeur.data.vocabulary import END, START
from rimeur.ragged import padded

_POOL_SIZE = 50_000
_COUNTDOWN_SHARE, _VERSE_COUNTDOWN_SHARE = 0.6, 0.95
_VERSE = (Style.METRICAL, Style.BACK_TRANSLATED)
_CONTEXT_SHARE = 0.75


class Row(NamedTuple):
    """One example, set for one direction."""

    source: list[int]
    roles: list[int]
    target: list[int]
    countdown: list[int]
    direction: Direction
    style: Style


class Batch(NamedTuple):
    source: NDArray[np.int64]  # [rows, source length]
    roles: NDArray[np.int64]
    previous: NDArray[np.int64]  # [rows, target length]
    target: NDArray[np.int64]
    countdown: NDArray[np.int64]
    direction: NDArray[np.int64]  # [rows]
    style: NDArray[np.int64]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Batch":
        return cls(
            padded([row.source for row in rows]),
            padded([row.roles for row in rows]),
            padded([[START, *row.target[:-1]] for row in rows]),
            padded([row.target for row in rows]),
            padded([row.countdown for row in rows]),
            np.array([row.direction for row in rows]),
            np.array([row.style for row in rows]),
        )


def make_row(example: Example, direction: Direction, *, context: bool, countdown: bool) -> Row:
    english, syllables = example.english
    if direction is Direction.INTO_FRENCH:
        tokens, roles = source((english, [Role.WORD] * len(english)))
        target = example.french[0]
    else:
        tokens, roles = source(example.french, *((example.before, example.after) if context else ()))
        target = english[::-1] if direction is Direction.RIGHT_TO_LEFT else english
    # Only from the right does a token show that its word is whole, and so how many syllables remain.
    if countdown and direction is Direction.RIGHT_TO_LEFT:
        remaining = [min(n, MOST_SYLLABLES) for n in accumulate(syllables, initial=0)][::-1]
    else:
        remaining = [HIDDEN_COUNT] * (len(target) + 1)
    return Row(tokens, roles, [*target, END], remaining, direction, example.style)


class Mixture:
    """An endless stream over corpora, each passed through `weight` times as often as one of weight 1."""

    def __init__(
        self,
        corpora: Sequence[tuple[Examples, float]],
        direction_shares: Sequence[float],
        batch_tokens: int,
        seed: str,
    ) -> None:
        self._corpora = corpora
        self._direction_shares = direction_shares
        self._batch_tokens = batch_tokens
        self._seed = seed
        self._passes_per_pool = min(1.0, _POOL_SIZE / sum(len(c) * weight for c, weight in corpora))

    def batches(self, position: tuple[int, int] = (0, 0)) -> Iterator[tuple[Batch, tuple[int, int]]]:
        """Yield each batch with the position from which the stream goes on after it."""
        first_pool, skipped = position
        for pool in count(first_pool):
            for place, rows in enumerate(self._pool(pool)):
                if pool > first_pool or place >= skipped:
                    yield Batch.of(rows), (pool, place + 1)

    def _pool(self, pool: int) -> list[list[Row]]:
        rng = random.Random(f"{self._seed} {pool}")
        rows = []
        for corpus, weight in self._corpora:
            draws = len(corpus) * weight * self._passes_per_pool
            for index in self._shuffled(len(corpus), range(int(pool * draws), int((pool + 1) * draws))):
                rows.append(self._random_row(corpus[index], rng))
        rows.sort(key=_likeness)
        batches: list[list[Row]] = []
        for _, alike in groupby(rows, key=_writes_french):
            tokens = self._batch_tokens
            for row in alike:
                if tokens >= self._batch_tokens:
                    batches.append([])
                    tokens = 0
                batches[-1].append(row)
                tokens += len(row.target)
        rng.shuffle(batches)
        return batches

    def _shuffled(self, size: int, draws: range) -> Iterator[int]:
        """Walk each pass in strides coprime to the size: a shuffle that needs no memory."""
        for epoch, in_epoch in groupby(draws, key=lambda draw: draw // size):
            rng = random.Random(f"{self._seed} {size} {epoch}")
            offset, stride = rng.randrange(size), int(size * rng.uniform(0.2, 0.8))
            while math.gcd(stride, size) != 1:
                stride += 1
            yield from ((offset + draw * stride) % size for draw in in_epoch)

    def _random_row(self, example: Example, rng: random.Random) -> Row:
        direction = rng.choices(list(Direction), self._direction_shares)[0]
        share = _VERSE_COUNTDOWN_SHARE if example.style in _VERSE else _COUNTDOWN_SHARE
        if example.style is Style.BACK_TRANSLATED:
            if direction is Direction.INTO_FRENCH:  # The network's own French is no model for it.
                direction = rng.choice([Direction.RIGHT_TO_LEFT, Direction.LEFT_TO_RIGHT])
            # The search asks for the metrical style, so half of these lines are shown as that.
            example = replace(example, style=rng.choice(_VERSE))
        return make_row(example, direction, context=rng.random() < _CONTEXT_SHARE, countdown=rng.random() < share)


def _writes_french(row: Row) -> bool:
    return row.direction is Direction.INTO_FRENCH


def _likeness(row: Row) -> tuple[bool, int, int]:
    """Sources lengthen and shorten by turns, so a batch that spans two target lengths needs little padding."""
    band = len(row.target) // 2
    return _writes_french(row), band, len(row.source) * (-1) ** band
