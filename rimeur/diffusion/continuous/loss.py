"""The losses of the two stages: the denoiser's, and then the controllers'."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.passages import Passage
from rimeur.diffusion.continuous.classes import LINE_END
from rimeur.diffusion.continuous.controllers import Controller, Misfit
from rimeur.diffusion.continuous.predictors import Prediction, Predictor, log_chance
from rimeur.diffusion.continuous.schedule import SqrtSchedule, noised
from rimeur.diffusion.continuous.shape import ContinuousShape

_ERROR_STRIDE = 4
"""The x0 error is estimated from every fourth slot: a mean over all symbols is dear."""


class Noisy(NamedTuple):
    symbols: Tensor
    x_0: Tensor
    x_t: Tensor
    level: Tensor
    size: int
    """The number of symbols, without padding."""


class Noiser(NamedTuple):
    shape: ContinuousShape
    schedule: SqrtSchedule
    padding: int

    def __call__(self, passages: Sequence[Passage], table: Tensor) -> Noisy:
        """A passage longer than the model loses its end."""
        rows = [list(chain(*passage.lines))[: self.shape.length] for passage in passages]
        is_whole = torch.rand(()) < self.shape.padded_share
        slots = self.shape.length if is_whole else self.shape.trimmed(max(map(len, rows)))
        symbols = torch.tensor([row + [self.padding] * (slots - len(row)) for row in rows], device=table.device)
        x_0, level = functional.embedding(symbols, table), self.schedule.drawn_levels(len(rows)).to(table.device)
        return Noisy(symbols, x_0, noised(x_0, level, torch.randn_like(x_0)), level, sum(map(len, rows)))


class DenoiserLoss(nn.Module):
    """x0 error + rounding cross-entropy + prior term."""

    def __init__(self, predictor: Predictor, noiser: Noiser) -> None:
        super().__init__()
        self.predictor, self._noiser = predictor, noiser

    def forward(self, passages: Sequence[Passage]) -> tuple[Tensor, int]:
        symbols, x_0, x_t, level, size = self._noiser(passages, self.predictor.table())
        first, last = self._noiser.schedule.level(torch.tensor([0, self._noiser.schedule.T], device=x_0.device))
        prediction = self.predictor(x_t, level)
        some = slice(int(torch.randint(min(_ERROR_STRIDE, x_0.shape[1]), ())), None, _ERROR_STRIDE)
        error = functional.mse_loss(self.predictor.x_0(Prediction(*(p[:, some] for p in prediction))), x_0[:, some])
        scores = self.predictor.rounding_to_learn(prediction, noised(x_0, first, torch.randn_like(x_0)))
        # On a CPU, cross_entropy takes three times as long as this, and log_softmax in bfloat16 ten.
        rounding = -log_chance(scores.softmax(dim=-1).gather(-1, symbols[..., None])).mean()
        prior = (last * x_0.square()).mean()
        return (error + rounding + prior) * symbols.numel() / size, size


class ControllerLoss(nn.Module):
    """The controllers share no weights, so the sum of their losses trains each by itself."""

    def __init__(self, controllers: dict[str, Controller], predictor: Predictor, noiser: Noiser) -> None:
        super().__init__()
        self.misfit, self._controllers = Misfit(controllers, predictor), controllers
        self._table, self._noiser = predictor.table, noiser

    def forward(self, passages: Sequence[Passage]) -> tuple[Tensor, int]:
        symbols, _, x_t, level, size = self._noiser(passages, self._table().detach())
        targets = {name: controller.classes[symbols] for name, controller in self._controllers.items()}
        targets["rhyme"] *= targets["format"].roll(-1, dims=1) == LINE_END
        return torch.stack(list(self.misfit(x_t, level, targets).values())).sum() / size, size
