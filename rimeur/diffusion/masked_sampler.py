"""Sampling by masked diffusion: rhymes first, then a draft, then rounds of hiding words and finding better ones."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rimeur.diffusion.adapter import Adapter
from rimeur.diffusion.denoiser import Commission, Lines, Step
from rimeur.diffusion.masked_loss import COMMON_SYMBOLS
from rimeur.diffusion.masked_network import MaskedNetwork
from rimeur.diffusion.taste import Taste
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import ENDING, LAST_WORD, NO_SLOT, OPEN, canvas_of, lines_of
from rimeur.ragged import Floats, Ints

_TOPIC_WORDS, _RAREST_TOPIC = 2, 1500


@dataclass(frozen=True)
class MaskedSettings:
    spans: tuple[int, ...] = (5, 4, 3, 4, 3, 2)
    """Slots hidden in every line, for each round of revision. A round takes as many steps as its longest span."""
    rivals: int = 2
    """New versions of each line in a round."""
    strain: float = 2.0
    """How much a liberty with the metre counts against a version. Shorter lines are always likelier."""
    temperature: float = 0.55
    rhyme_temperature: float = 0.9


class MaskedSampler:
    def __init__(self, adapter: Adapter, settings: MaskedSettings | None = None) -> None:
        self._network, self.settings = MaskedNetwork(adapter, merged=True), settings or MaskedSettings()
        self.taste = Taste(adapter.symbols)

    @torch.inference_mode()
    def steps(self, commission: Commission, rng: np.random.Generator) -> Iterator[Step]:
        yield from _Writing(
            self._network.reading(commission.symbols), self.taste, self.settings, commission, rng
        ).steps()


class _Writing:
    def __init__(
        self,
        network: MaskedNetwork,
        taste: Taste,
        settings: MaskedSettings,
        commission: Commission,
        rng: np.random.Generator,
    ) -> None:
        self._network, self._taste, self._settings, self._rng = network, taste, settings, rng
        self._commission, self._projector = commission, commission.projector
        self._blank = self._projector.blank(rng)
        groups = self._projector.groups
        self._groups = [[n for n, own in enumerate(groups) if own == g] for g in dict.fromkeys(groups) if g is not None]
        # Without a topic of its own, every poem would drift to the same few.
        choices = np.arange(commission.symbols.writable)[:_RAREST_TOPIC]
        drawn = rng.choice(choices[min(COMMON_SYMBOLS, len(choices) // 2) :], _TOPIC_WORDS).tolist()
        self._topic = list(commission.topic) or ([] if (self._blank[:, :ENDING] >= 0).any() else drawn)
        if 1.25 * (self._blank != NO_SLOT).sum() + len(self._topic) > network.most_slots:
            raise RimeurError(f"the poem is too long: this model holds about {network.most_slots * 3 // 4} words")

    def steps(self) -> Iterator[Step]:
        canvas = self._blank.copy()
        for lines in self._groups:  # A group at a time, so that each suits those before it.
            if (canvas[lines, LAST_WORD] == OPEN).any():
                guess, filled, _ = self._predict(canvas[None], self._settings.rhyme_temperature)
                canvas[lines, LAST_WORD] = filled[0, lines, LAST_WORD]
                yield Step(lines_of(filled[0]), lines_of(guess[0]))
        yield from self._denoise(canvas[None], np.zeros((1, len(canvas))))
        if (canvas == OPEN).any():
            raise RimeurError(f"the form cannot be met in line {np.nonzero(canvas == OPEN)[0][0] + 1}")
        poem = lines_of(canvas)
        for span in self._settings.spans:
            poem = self._revised(poem, span)
            yield Step(poem, poem)

    def _revised(self, poem: Lines, span: int) -> Lines:
        """Hide a span of each line, fill it in several ways and at several lengths, and keep the likeliest."""
        # Each line takes its best version alone, so only one line of a rhyme group may change its last word.
        rhyming = {line for lines in self._groups for line in self._rng.permutation(lines)[1:].tolist()}
        sizes = [list(map(len, lines_of(self._projector.blank(self._rng)))) for _ in range(self._settings.rivals)]
        versions = [
            self._reopened(line, blank, span, [len(line), *own_sizes], number in rhyming)
            if poem.count(line) == 1  # Some forms repeat a line.
            else [line] * (len(sizes) + 1)
            for number, (line, blank, *own_sizes) in enumerate(zip(poem, lines_of(self._blank), *sizes, strict=True))
        ]
        width = max(len(version) for line in versions for version in line)
        canvases = np.stack([canvas_of(lines, width) for lines in zip(*versions, strict=True)])
        totals = np.zeros(canvases.shape[:2])
        deque(self._denoise(canvases, totals, canvas_of(poem, width)), maxlen=0)
        totals -= self._settings.strain * np.stack([self._projector.strain(canvas) for canvas in canvases])
        return lines_of(canvases[totals.argmax(axis=0), np.arange(len(poem))])

    def _reopened(self, line: list[int], blank: list[int], span: int, sizes: list[int], keeps_rhyme: bool) -> Lines:
        """The line with one span open, which grows or shrinks by a slot toward each of `sizes`."""
        span = min(len(line), span)
        start = int(np.clip(self._rng.integers(1 - span, len(line)), 0, len(line) - span))
        pinned = {place: symbol for place, symbol in enumerate(blank, -len(blank)) if symbol != OPEN}
        is_elastic = pinned.keys() <= {ENDING}
        pinned |= {LAST_WORD: line[LAST_WORD]} if keeps_rhyme else {}
        versions = []
        for size in sizes:
            change = int(np.sign(size - len(line))) * is_elastic
            version = [*line[:start], *[OPEN] * (span + change), *line[start + span :]]
            versions.append([pinned.get(place, symbol) for place, symbol in enumerate(version, -len(version))])
        # With no word open, nothing would hold a shortened line to the metre.
        return [version if OPEN in version[:ENDING] else versions[0] for version in versions]

    def _denoise(self, canvases: Ints, totals: NDArray[np.float64], standing: Ints | None = None) -> Iterator[Step]:
        """Fill the canvases in place, each line's surest slot first, and add up each line's score in `totals`.

        The first canvas is made to take the `standing` poem's words, so that it is scored like its rivals.
        """
        while (waiting := (canvases == OPEN) & np.isfinite(totals)[..., None]).any():
            (live,) = np.nonzero(waiting.any(axis=(1, 2)))
            guess, filled, scores = self._predict(canvases[live], self._settings.temperature)
            if standing is not None and live[0] == 0:
                filled[0] = standing
            is_open = canvases[live] == OPEN
            sureness = np.full(filled.shape, -np.inf)
            chosen = filled[is_open]
            sureness[is_open] = np.where(chosen == OPEN, -np.inf, scores[np.arange(len(chosen)), chosen])
            poems, lines = np.nonzero(waiting[live].any(axis=2))
            columns = sureness[poems, lines].argmax(axis=1)
            totals[live[poems], lines] += sureness[poems, lines, columns]
            canvases[live[poems], lines, columns] = filled[poems, lines, columns]
            yield Step(lines_of(filled[0]), lines_of(guess[0]))

    def _predict(self, canvases: Ints, temperature: float) -> tuple[Ints, Ints, Floats]:
        """The network's own best guess, a draw in form, and the open slots' scores."""
        syllables = np.tile(self._projector.syllables, (len(canvases), 1))
        logits = self._network(canvases, syllables, [self._topic] * len(canvases))
        scores = logits.log_softmax(dim=1).cpu().numpy()
        guess = canvases.copy()
        guess[canvases == OPEN] = scores.argmax(axis=1)
        self._taste.adjust(scores, canvases, self._commission.topic)
        # The best line under Gumbel noise is a draw. Windows on one run of noise cost less than fresh noise.
        windows = sliding_window_view(self._rng.gumbel(size=4 * scores.shape[1]).astype(np.float32), scores.shape[1])
        noisy = windows[self._rng.integers(len(windows), size=len(scores))]
        noisy *= temperature
        noisy += scores
        return guess, self._projector.project(canvases, noisy), scores
