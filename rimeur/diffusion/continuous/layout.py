"""A commission laid out as the model sees a poem: its slots in one row, and then padding."""

from itertools import chain

import numpy as np

from rimeur.data.symbols import PADDING, UNKNOWN
from rimeur.diffusion.continuous.classes import AFTER_POEM, IN_LINE, LINE_END, UNCLASSED, format_classes
from rimeur.diffusion.continuous.network import ContinuousDenoiser
from rimeur.diffusion.denoiser import Commission, Lines
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import NO_SLOT, OPEN, canvas_of, lines_of
from rimeur.ragged import Floats, Ints


class Layout:
    def __init__(self, network: ContinuousDenoiser, commission: Commission, rng: np.random.Generator) -> None:
        self._own, self._projector = network.symbols, commission.projector
        self._kinds = np.array(format_classes(commission.symbols))
        self._classes = {name: each.classes.cpu().numpy() for name, each in network.controllers.items()}
        self._canvas = commission.projector.blank(rng)
        self._lines = lines_of(self._canvas)
        if commission.like and len(commission.like) != len(self._lines):
            raise RimeurError(f"the poem to follow has {len(commission.like)} lines, and the form {len(self._lines)}")
        is_exact = commission.control == "exact"
        if not is_exact:
            self._lines = list(map(_loosened, self._lines, commission.like or self._lines))

        self._ends = np.cumsum([len(line) for line in self._lines]) - 1
        size, length = int(self._ends[-1]) + 1, network.shape.length
        if size > length:
            raise RimeurError(f"this poem takes {size} words and marks, and the continuous model holds {length}")
        slots = network.shape.trimmed(size) if is_exact and network.shape.padded_share < 1 else length
        self.kept: Ints = np.pad(list(chain(*self._lines)), (0, slots - size), constant_values=OPEN)
        self.format = np.where(np.arange(slots) < size, IN_LINE, AFTER_POEM)
        self.format[self._ends] = LINE_END
        self.bars = self._bars(is_exact)
        """[slots, the model's symbols]. Added to scores, it leaves what each slot may hold."""

    def read(self, symbols: Ints) -> Ints:
        """As the model knows them."""
        return np.where(symbols < len(self._own), symbols, self._own.ids[UNKNOWN])

    def poem(self, row: Ints) -> Lines:
        """The lines of a row of symbols, broken wherever it has endings. Kept slots are restored."""
        row = np.where(self.kept == OPEN, row, self.kept)
        row = np.append(row[self._kinds[row] != AFTER_POEM], np.argmax(self._kinds == LINE_END))
        lines = np.split(row, np.flatnonzero(self._kinds[row] == LINE_END) + 1)
        return [line.tolist() for line in lines if len(line) > 1]

    def projected(self, scores: Floats) -> Lines:
        """The best poem in form under `scores` [slots, the model's symbols]."""
        is_open = np.flatnonzero(self._canvas[self._canvas != NO_SLOT] == OPEN)
        (filled,) = self._projector.project(self._canvas[None], scores[is_open, : self._own.writable])
        if len(unfilled := np.nonzero(filled == OPEN)[0]):
            raise RimeurError(f"the form cannot be met: the model has no words for line {unfilled[0] + 1}")
        return lines_of(filled)

    def row(self, poem: Lines) -> Ints:
        """A poem in these slots, as the model knows it. Lines of other lengths are set against their ends."""
        width = max(map(len, [*poem, *self._lines]))
        symbols = canvas_of(poem, width)[canvas_of(self._lines, width) != NO_SLOT]
        symbols[symbols == NO_SLOT] = self._own.ids[UNKNOWN]
        return np.pad(self.read(symbols), (0, len(self.kept) - len(symbols)), constant_values=self._own.ids[PADDING])

    def targets(self, poem: Lines | None) -> dict[str, Ints]:
        """The format, and with a poem to follow, its tones and each group's commonest rhyme."""
        if poem is None:
            return {"format": self.format}
        row = np.where(self.kept == OPEN, self.row(poem), self.read(self.kept))
        targets = {name: classes[row] for name, classes in self._classes.items()}
        heard, rhymes = targets["rhyme"], np.full_like(self.format, UNCLASSED)
        for group in set(self._projector.groups) - {None}:
            slots = self._ends[[each == group for each in self._projector.groups]] - 1
            votes = (heard[slots] != UNCLASSED) * np.where(self.kept[slots] == OPEN, 1, len(slots))
            rhymes[slots] = np.bincount(heard[slots], votes).argmax()
        return targets | {"format": self.format, "rhyme": rhymes}

    def _bars(self, is_exact: bool) -> Floats:
        """Without exact control, the format is only imposed as far as it takes to begin, and to keep a line apart."""
        kinds, is_kept = self._kinds[: len(self._own)], self.kept != OPEN
        allowed = np.tile((np.arange(len(kinds)) < self._own.writable) | (kinds == AFTER_POEM), (len(is_kept), 1))
        imposed = np.full(len(is_kept), is_exact)
        imposed[0] = True
        for end, line in zip(self._ends, self._lines, strict=True):
            if max(line) != OPEN:
                imposed[max(0, end - len(line)) : end + 1] = True
                allowed[:end, kinds == AFTER_POEM] = False
        allowed[imposed] &= kinds == self.format[imposed, None]
        allowed[is_kept] = np.arange(len(kinds)) == self.read(self.kept[is_kept])[:, None]
        return np.where(allowed, 0, -np.inf).astype(np.float32)


def _loosened(line: list[int], like: list[int]) -> list[int]:
    """A line with no kept word is left to the model, even if the form knows its ending."""
    return line if any(symbol != OPEN for symbol in line[:-1]) else [OPEN] * len(like)
