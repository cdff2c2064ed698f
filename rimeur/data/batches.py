"""Mixing corpora into batches. A batch depends only on the seed and its place in the stream."""

import math
import zlib
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rimeur.data.arrays import Examples, Part, Records
from rimeur.data.inputs import (
    HIDDEN_COUNT,
    MOST_SYLLABLES,
    TOKENS_AFTER,
    TOKENS_BEFORE,
    Direction,
    Role,
    Style,
    sources,
)
from rimeur.data.vocabulary import END, PAD, START
from rimeur.ragged import Ints

_POOL_ROWS_A_BATCH_TOKEN = 24
"""Enough rows are sorted at once for about 300 batches, which then need little padding."""
_COUNTDOWN_SHARE, _VERSE_COUNTDOWN_SHARE = 0.6, 0.95
_CONTEXT_SHARE = 0.75


class Tasks(NamedTuple):
    """How each of some examples is set."""

    direction: Ints
    style: Ints
    has_context: NDArray[np.bool_]
    has_countdown: NDArray[np.bool_]


class Batch(NamedTuple):
    source: Ints  # [rows, source length]
    roles: Ints
    previous: Ints  # [rows, target length]
    target: Ints
    countdown: Ints
    direction: Ints  # [rows]
    style: Ints

    @classmethod
    def of(cls, records: Records, tasks: Tasks) -> "Batch":
        """Either all the tasks are into French, or none."""
        backwards = tasks.direction == Direction.RIGHT_TO_LEFT
        if tasks.direction[0] == Direction.INTO_FRENCH:
            english = records.table(Part.ENGLISH)
            source, written = sources(english, np.full_like(english, Role.WORD)), records.table(Part.FRENCH)
            syllables = np.zeros_like(written)
        else:
            around = (records.table(part) * tasks.has_context[:, None] for part in (Part.BEFORE, Part.AFTER))
            source = sources(records.table(Part.FRENCH), records.table(Part.ROLES), *around)
            written, syllables = (records.table(part, backwards) for part in (Part.ENGLISH, Part.SYLLABLES))
        target = np.pad(written, [(0, 0), (0, 1)])
        target[np.arange(len(target)), np.count_nonzero(written, axis=1)] = END
        previous = np.pad(written, [(0, 0), (1, 0)], constant_values=START)
        remaining = syllables.sum(axis=1, keepdims=True) - np.pad(syllables.cumsum(axis=1), [(0, 0), (1, 0)])
        # Only from the right does a token show that its word is whole, and so how many syllables remain.
        told = (tasks.has_countdown & backwards)[:, None] & (target != PAD)
        countdown = np.where(told, remaining.clip(max=MOST_SYLLABLES), HIDDEN_COUNT)
        return cls(*source, previous, target, countdown, tasks.direction, tasks.style)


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
        self._direction_shares = np.array(direction_shares) / sum(direction_shares)
        self._batch_tokens = batch_tokens
        self._seed = zlib.crc32(seed.encode())
        rows_a_pass = sum(len(corpus) * weight for corpus, weight in corpora)
        self._passes_per_pool = min(1.0, _POOL_ROWS_A_BATCH_TOKEN * batch_tokens / rows_a_pass)

    def batches(self, position: tuple[int, int] = (0, 0)) -> Iterator[tuple[Batch, tuple[int, int]]]:
        """Yield each batch with the position from which the stream goes on after it."""
        first_pool, skipped = position
        for pool in count(first_pool):
            rng = np.random.default_rng([self._seed, pool])
            records = Records.joined([corpus.at(self._drawn(len(corpus), w, pool)) for corpus, w in self._corpora])
            tasks = self._tasks(records.styles, rng)
            batches = list(self._alike(records, tasks))
            rng.shuffle(batches)
            for place in range(skipped * (pool == first_pool), len(batches)):
                rows = batches[place]
                yield Batch.of(records.take(rows), Tasks._make(column[rows] for column in tasks)), (pool, place + 1)

    def _drawn(self, size: int, weight: float, pool: int) -> Ints:
        """Walk each pass in strides coprime to the size: a shuffle that needs no memory."""
        a_pool = size * weight * self._passes_per_pool
        epochs, places = np.divmod(np.arange(int(pool * a_pool), int((pool + 1) * a_pool)), size)
        for epoch in np.unique(epochs):
            rng = np.random.default_rng([self._seed, size, int(epoch)])
            offset, stride = rng.integers(size), int(size * rng.uniform(0.2, 0.8))
            while math.gcd(stride, size) != 1:
                stride += 1
            places[epochs == epoch] = (offset + places[epochs == epoch] * stride) % size
        return places

    def _tasks(self, styles: Ints, rng: np.random.Generator) -> Tasks:
        rows, is_back_translated = len(styles), np.isin(styles, (Style.BACK_TRANSLATED, Style.UNSCANNED))
        direction = rng.choice(len(Direction), rows, p=self._direction_shares)
        # The network's own French is no model for it.
        into_english = rng.choice([Direction.RIGHT_TO_LEFT, Direction.LEFT_TO_RIGHT], rows)
        direction = np.where(is_back_translated & (direction == Direction.INTO_FRENCH), into_english, direction)
        # The search asks for the metrical style, so half of the iambic ones are shown as that.
        shown = np.where((styles == Style.BACK_TRANSLATED) & (rng.random(rows) < 0.5), Style.METRICAL, styles)
        counted = np.where(is_back_translated | (styles == Style.METRICAL), _VERSE_COUNTDOWN_SHARE, _COUNTDOWN_SHARE)
        return Tasks(direction, shown, rng.random(rows) < _CONTEXT_SHARE, rng.random(rows) < counted)

    def _alike(self, records: Records, tasks: Tasks) -> Iterator[Ints]:
        """Sources lengthen and shorten by turns, so a batch that spans two target lengths needs little padding."""
        french, english = records.lengths(Part.FRENCH), records.lengths(Part.ENGLISH)
        around = records.lengths(Part.BEFORE).clip(max=TOKENS_BEFORE) + records.lengths(Part.AFTER).clip(
            max=TOKENS_AFTER
        )
        with_context = french + around * tasks.has_context
        into_french = tasks.direction == Direction.INTO_FRENCH
        for chosen, source, target in ((~into_french, with_context, english), (into_french, english, french)):
            (rows,) = np.nonzero(chosen)
            if len(rows):
                # A very long source among many short rows would pad them all.
                band = np.maximum(target[rows] // 2, source[rows] // 8)
                rows = rows[np.lexsort((source[rows] * (-1) ** band, band))]
                tokens = np.cumsum(target[rows] + 1)
                batch_of = (tokens - 1) * max(1, round(tokens[-1] / self._batch_tokens)) // tokens[-1]
                yield from np.split(rows, np.flatnonzero(np.diff(batch_of)) + 1)
