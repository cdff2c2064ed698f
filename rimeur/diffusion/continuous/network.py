"""The weights of the paper's method: a predictor of x0 with its embeddings, and the controllers."""

from typing import Self, cast

import torch
from torch import nn

from rimeur.data.symbols import PADDING, Symbols
from rimeur.diffusion.continuous.classes import class_counts, symbol_classes
from rimeur.diffusion.continuous.controllers import Controller
from rimeur.diffusion.continuous.loss import ControllerLoss, DenoiserLoss, Noiser
from rimeur.diffusion.continuous.predictors import PREDICTORS
from rimeur.diffusion.continuous.schedule import SqrtSchedule
from rimeur.diffusion.continuous.shape import ContinuousShape
from rimeur.diffusion.denoiser import Denoiser, Sampler


class ContinuousDenoiser(Denoiser):
    Shape = ContinuousShape
    parts = ("denoiser", "controllers")
    controls = ("none", "guidance", "exact")
    shape: ContinuousShape

    def __init__(self, shape: ContinuousShape, symbols: Symbols, language: str) -> None:
        super().__init__()
        self.shape, self.symbols, self.schedule = shape, symbols, SqrtSchedule()
        self.predictor = PREDICTORS[shape.prediction](shape, symbols)
        counts = class_counts(language, shape.rhymes)
        self.control = nn.ModuleDict({name: Controller(shape, len(symbols), count) for name, count in counts.items()})

    @classmethod
    def new(cls, shape: ContinuousShape, symbols: Symbols, language: str) -> Self:
        network = cls(shape, symbols, language)
        for name, classes in symbol_classes(symbols, language, shape.rhymes).items():
            network.controllers[name].classes.copy_(torch.tensor(classes))
        return network

    @property
    def controllers(self) -> dict[str, Controller]:
        return cast("dict[str, Controller]", dict(self.control.items()))

    def objective(self, part: str) -> nn.Module:
        noiser = Noiser(self.shape, self.schedule, self.symbols.ids[PADDING])
        if part == "denoiser":
            return DenoiserLoss(self.predictor, noiser)
        return ControllerLoss(self.controllers, self.predictor, noiser)

    def sampler(self) -> Sampler:
        from rimeur.diffusion.continuous.sampler import ContinuousSampler

        return ContinuousSampler(self)
