"""Writing a poem by DDIM: unaided, under the controllers' guidance, or guided and projected onto the form."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from rimeur.data.symbols import PADDING, UNKNOWN
from rimeur.diffusion.continuous.controllers import Misfit
from rimeur.diffusion.continuous.guidance import Guidance
from rimeur.diffusion.continuous.layout import Layout
from rimeur.diffusion.continuous.network import ContinuousDenoiser
from rimeur.diffusion.continuous.solver import Ddim
from rimeur.diffusion.continuous.topic import Topic
from rimeur.diffusion.denoiser import Commission, Lines, Step
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import OPEN
from rimeur.training.devices import fast_autocast


@dataclass(frozen=True)
class ContinuousSampler:
    network: ContinuousDenoiser
    step_count: int = 200
    solver: Ddim = field(default_factory=Ddim)
    guidance: Guidance = field(default_factory=Guidance)
    projection_stride: int = 5
    """Under exact control, the steps from one projection to the next."""
    aiming_from: float = 0.3
    """The share of the steps after which a projection sets the targets. Earlier, it finds the same rhymes each time."""
    clamping_from: float = 0.55
    """The same, for clamping x0 to it. Earlier, the poem fills with the commonest words."""

    def steps(self, commission: Commission, rng: np.random.Generator) -> Iterator[Step]:
        if commission.control not in self.network.controls:
            raise RimeurError(f"unknown control {commission.control!r}: use {', '.join(self.network.controls)}")
        draft = _Draft(self, commission, rng)
        levels = self.network.schedule.rising_levels(self.step_count).to(draft.device)
        for number, level in enumerate(levels):
            is_last = number == len(levels) - 1
            is_due = is_last or number % self.projection_stride == 0
            # Neither context may stay open across a yield.
            with torch.no_grad(), fast_autocast(draft.device):
                step = draft.predict(level, is_due, progress=number / len(levels))
                if not is_last:
                    draft.advance(level, levels[number + 1])
            yield step


class _Draft:
    """One poem on its way."""

    def __init__(self, sampler: ContinuousSampler, commission: Commission, rng: np.random.Generator) -> None:
        network = sampler.network
        self._sampler, self._commission, self._rng = sampler, commission, rng
        self._predictor, self._misfit = network.predictor, Misfit(network.controllers, network.predictor)
        self._table = network.predictor.table().detach()
        self.device = self._table.device
        self._layout = layout = Layout(network, commission, rng)
        self._bars = self._tensor(layout.bars)
        meaningless = (network.symbols.ids[UNKNOWN], network.symbols.ids[PADDING])
        words = [word for word in commission.topic if word < len(network.symbols) and word not in meaningless]
        self._topic = Topic(words, self._table, network.symbols.writable)
        self._held = layout.read(layout.kept)
        """The symbols that x0 is clamped to, or OPEN."""
        self._poem: Lines = []
        self._aim(commission.like)
        self._x_t = self._x_0 = self._noise()

    def predict(self, level: Tensor, is_due: bool, progress: float) -> Step:
        layout, control = self._layout, self._commission.control
        is_aiming = progress >= self._sampler.aiming_from and self._commission.like is None
        prediction = self._predictor(self._x_t, level)
        scores = self._topic.leaned(prediction.scores[0] + self._bars)
        best = scores.cpu().numpy().argmax(axis=1)
        guess, clamped = layout.poem(best), self._held
        if control == "exact" and is_due:
            self._poem = self._projected(prediction.scores[0], scores)
            if progress >= self._sampler.clamping_from:
                clamped = layout.row(self._poem)
                # Until the next projection, only what it overruled stays clamped.
                self._held = np.where((clamped != best) | (layout.kept != OPEN), clamped, OPEN)
            if is_aiming:
                self._aim(self._poem)
        elif control == "guidance" and is_aiming and "rhyme" not in self._targets:
            self._aim(self._projected(prediction.scores[0], scores))
        x_0, symbols = self._predictor.x_0(prediction._replace(scores=scores[None])), self._tensor(clamped)
        self._x_0 = torch.where(symbols[:, None] == OPEN, x_0, self._table[symbols])
        return Step(self._poem or guess, guess)

    def advance(self, level: Tensor, next_level: Tensor) -> None:
        x_t = self._sampler.solver.step(self._x_t, self._x_0, level, next_level, self._noise())
        if self._commission.control != "none":
            moved = self._sampler.guidance.move(self._misfit, self._targets, x_t, level, next_level)
            x_t = torch.where(self._tensor(self._layout.kept == OPEN)[:, None], moved, x_t)
        self._x_t = x_t

    def _projected(self, unbarred: Tensor, scores: Tensor) -> Lines:
        """The projector has its own bars, and is spared infinities."""
        finite = torch.where(scores.isfinite(), scores, unbarred)
        return self._layout.projected(finite.log_softmax(dim=1).cpu().numpy())

    def _aim(self, poem: Lines | None) -> None:
        self._targets = {name: self._tensor(classes)[None] for name, classes in self._layout.targets(poem).items()}

    def _noise(self) -> Tensor:
        return self._tensor(self._rng.standard_normal((1, len(self._bars), self._table.shape[1]), np.float32))

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device)
