"""The best filling of a canvas that keeps a cipai's tones, rhymes and repeats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from rimeur.errors import RimeurError
from rimeur.fsa.canvas import LAST_WORD, OPEN, canvas_of
from rimeur.fsa.cipai import TONE_SIGNS, Cipai
from rimeur.ragged import Floats, Ints
from rimeur.rhyme.chinese import NO_TONE, RHYME_NUMBERS, TONE_CLASSES, readings, simplified, usual_readings

Kept = Mapping[int, Sequence[str | None]]
"""The characters of some lines, counted from 0. None is an open slot."""
Doubles = NDArray[np.float64]

# Each cost outweighs any sum of those before it: form comes before scores, and what is written before fresh rhymes.
_WORST_SCORE = -1e5
_SHARED_RHYME = 1e8
_MISSED_RHYME = 1e11
_TOO_FEW = "the vocabulary has too few characters for the tones and rhymes of this cipai"


class _Sounds:
    """What the symbols sound like, as tables."""

    def __init__(self, symbols: Sequence[str], writable: int) -> None:
        self.ids = {symbol: number for number, symbol in enumerate(symbols)}
        self.tone_bars = np.full((TONE_CLASSES, writable), -np.inf, np.float32)
        """Added to scores, it leaves the characters of a tone."""
        self.fits = np.zeros((len(symbols), TONE_CLASSES, RHYME_NUMBERS))
        """How well a written character suits a rhyme: best in the tone asked for, and by a usual reading."""
        rhyming = np.zeros((TONE_CLASSES, RHYME_NUMBERS, writable), bool)
        for number, symbol in enumerate(symbols):
            for tone, rhyme, usual in readings(symbol):
                self.fits[number, :, rhyme] = self.fits[number, :, rhyme].clip(min=1)
                self.fits[number, tone, rhyme] = 1.2 if usual else 1.1
            for tone, rhyme, _ in usual_readings(symbol) if number < writable else ():
                self.tone_bars[[NO_TONE, tone], number] = 0
                # 閒 would only repeat 闲.
                rhyming[tone, rhyme, number] = simplified(symbol) == symbol or simplified(symbol) not in self.ids
        self.fits[..., 0] = rhyming[:, 0] = 0

        # Every rhyme's characters, end to end. Symbol 0 stands in each, barred if foreign, so that none is empty.
        listed = rhyming.max(axis=0)
        listed[:, 0] = True
        rhymes, self.members = np.nonzero(listed)
        self.bounds = np.searchsorted(rhymes, np.arange(RHYME_NUMBERS + 1))
        self.member_bars = np.where(rhyming[:, rhymes, self.members], 0, -np.inf)


_sounds_of = lru_cache(maxsize=2)(_Sounds)


class _Group(NamedTuple):
    cells: Ints
    """The rhyme slots in the flat canvas, without their repeats."""
    tones: Ints


class _Choice(NamedTuple):
    score: float
    characters: Ints


class CipaiProjector:
    def __init__(self, cipai: Cipai, symbols: Sequence[str], writable: int, kept: Kept | None = None) -> None:
        """A symbol is a character, an ending such as "。/", or a special. Only the first `writable` have scores."""
        self.syllables = [len(line.tones) for line in cipai.lines]
        self.groups = [line.group for line in cipai.lines]
        self._sounds = _sounds_of(tuple(symbols), writable)
        self._blank = _blank(cipai, self._sounds.ids, kept or {})
        self._tones = canvas_of([[*map(TONE_SIGNS.index, line.tones), NO_TONE] for line in cipai.lines]).ravel()

        cells = np.arange(self._blank.size).reshape(self._blank.shape)
        originals = cells.copy()
        for number, line in enumerate(cipai.lines):
            if line.repeat:
                tail = slice(-1 - line.repeat.length, -1)
                originals[number, tail] = originals[line.repeat.line, tail]
        self._repeats = cells[originals != cells]
        self._originals = originals[originals != cells]
        np.maximum.at(self._tones, self._originals, self._tones[self._repeats])

        rhymes = defaultdict(list)
        for line, cell in zip(cipai.lines, cells[:, LAST_WORD], strict=True):
            if line.group is not None and not line.repeat:
                rhymes[line.group].append(cell)
        self._rhymes = [_Group(np.array(group), self._tones[group]) for group in rhymes.values()]
        self._rhyme_cells = np.array([cell for group in rhymes.values() for cell in group], np.int64)

    def blank(self, rng: np.random.Generator) -> Ints:
        return self._blank.copy()

    def project(self, canvases: Ints, scores: Floats) -> Ints:
        filled = canvases.reshape(len(canvases), -1).copy()  # [n, cells]
        rows = np.cumsum(filled == OPEN).reshape(filled.shape) - 1
        scores = self._pool_repeats(filled, rows, scores)

        for n in np.flatnonzero((filled[:, self._rhyme_cells] == OPEN).any(axis=1)):
            self._fill_rhymes(filled[n], rows[n], scores)
        rest = filled == OPEN
        filled[rest] = self._best_in_tone(scores, rows[rest], self._tones[np.nonzero(rest)[1]])

        repeats = canvases.reshape(filled.shape)[:, self._repeats]
        filled[:, self._repeats] = np.where(repeats == OPEN, filled[:, self._originals], repeats)
        return filled.reshape(canvases.shape)

    def strain(self, canvas: Ints) -> Floats:
        return np.zeros(len(canvas), np.float32)

    def _pool_repeats(self, filled: Ints, rows: Ints, scores: Floats) -> Floats:
        """Let each original speak for its repeats: it takes what one of them holds, or else adds their scores."""
        scores = scores.copy() if (filled[:, self._repeats] == OPEN).any() else scores
        for repeat, original in zip(self._repeats, self._originals, strict=True):
            waiting = filled[:, original] == OPEN
            filled[waiting, original] = filled[waiting, repeat]
            waiting = filled[:, original] == OPEN
            if waiting.any():
                scores[rows[waiting, original]] += scores[rows[waiting, repeat]]
        return scores

    def _best_in_tone(self, scores: Floats, rows: Ints, tones: Ints) -> Ints:
        bars = self._sounds.tone_bars
        best: Ints = scores.argmax(axis=1)[rows]
        for tone, bar in enumerate(bars):
            wrong = np.flatnonzero((tones == tone) & (bar[best] < 0))
            if len(wrong):
                if bar.max() < 0:
                    raise RimeurError(_TOO_FEW)
                barred = scores[rows[wrong]]
                barred += bar
                found = barred.argmax(axis=1)
                best[wrong] = np.where(bar[found] < 0, bar.argmax(), found)  # Where all in the tone score -inf.
        return best

    def _fill_rhymes(self, canvas: Ints, rows: Ints, scores: Floats) -> None:
        sounds = self._sounds
        slots, values, misses = [], [], []
        for cells, tones in self._rhymes:
            waiting = canvas[cells] == OPEN
            slots.append(cells[waiting])
            member_scores = np.fmax(scores[rows[cells[waiting]]][:, sounds.members], _WORST_SCORE)
            values.append(member_scores + sounds.member_bars[tones[waiting]])  # [open slots, members]
            fit = sounds.fits[canvas[cells[~waiting]], tones[~waiting]].sum(axis=0)
            misses.append(_MISSED_RHYME * (fit.max() - fit))

        used = np.zeros(len(sounds.fits), bool)
        written = canvas[self._rhyme_cells]
        used[written[written != OPEN]] = True
        for cells, table, rhyme in zip(slots, values, self._best_rhymes(values, np.array(misses), used), strict=True):
            choice = self._best_characters(table, rhyme, used)
            if choice.score == -np.inf:
                raise RimeurError(_TOO_FEW)
            canvas[cells] = choice.characters
            used[choice.characters] = True

    def _best_rhymes(self, values: Sequence[Doubles], misses: Doubles, used: NDArray[np.bool_]) -> list[int]:
        """Each group's rhyme.

        A rhyme scores at most the sum of its slots' best characters. That bound gives way to the
        true score only where it wins, until all the winners are true.
        """
        starts = self._sounds.bounds[:-1]
        totals = np.array([np.maximum.reduceat(table, starts, axis=1).sum(axis=0) for table in values])
        sharing = np.repeat(np.arange(len(values)) * _SHARED_RHYME, RHYME_NUMBERS)
        bounded = set(product(range(len(values)), range(RHYME_NUMBERS)))
        totals[:, 0] = -np.inf
        while True:
            try:
                _, columns = linear_sum_assignment(sharing - np.tile(totals - misses, len(values)))
            except ValueError:
                raise RimeurError(_TOO_FEW) from None
            rhymes: list[int] = (columns % RHYME_NUMBERS).tolist()
            unsure = bounded.intersection(enumerate(rhymes))
            if not unsure:
                return rhymes
            bounded -= unsure
            for group, rhyme in unsure:
                totals[group, rhyme] = self._best_characters(values[group], rhyme, used).score

    def _best_characters(self, values: Doubles, rhyme: int, used: NDArray[np.bool_]) -> _Choice:
        """A different unused character of the rhyme for each row of `values`."""
        span = slice(*self._sounds.bounds[rhyme : rhyme + 2])
        members = self._sounds.members[span]
        table = np.where(used[members], -np.inf, values[:, span])
        slots, columns = linear_sum_assignment(table.clip(min=-_SHARED_RHYME), maximize=True)
        return _Choice(table[slots, columns].sum() if len(slots) == len(table) else -np.inf, members[columns])


def _blank(cipai: Cipai, ids: Mapping[str, int], kept: Kept) -> Ints:
    lines = [[OPEN] * len(line.tones) + [ids[f"{line.mark}/"]] for line in cipai.lines]
    for number, characters in kept.items():
        if not 0 <= number < len(lines) or len(characters) != len(lines[number]) - 1:
            raise RimeurError(f"the pattern has no line {number + 1} of {len(characters)} characters")
        lines[number][:-1] = [OPEN if character is None else ids[character] for character in characters]
    return canvas_of(lines)
