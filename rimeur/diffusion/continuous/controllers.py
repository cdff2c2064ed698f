"""The paper's metrical controllers: each predicts one thing about every slot from the noisy state."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.diffusion.continuous.classes import UNCLASSED
from rimeur.diffusion.continuous.predictors import Predictor, log_chance
from rimeur.diffusion.continuous.shape import ContinuousShape
from rimeur.diffusion.continuous.transformer import Transformer
from rimeur.training.devices import fast_dtype

Targets = Mapping[str, Tensor]
"""For some controllers, the class wanted in each slot, [n, slots]."""


class Controller(Transformer):
    def __init__(self, shape: ContinuousShape, symbols: int, count: int) -> None:
        width, layers = shape.controller_width, shape.controller_layers
        super().__init__(shape.length, shape.embedding, width, layers, shape.heads, count)
        self.count = count
        self.classes: Tensor
        self.register_buffer("classes", torch.zeros(symbols, dtype=torch.int32))


class Misfit(nn.Module):
    """How far a state is from its targets, by each controller's cross-entropy, summed over the slots.

    A controller corrects the chance that the slot's own state gives to the symbols of each class.
    """

    def __init__(self, controllers: Mapping[str, Controller], predictor: Predictor) -> None:
        super().__init__()
        self.controllers = nn.ModuleDict(controllers)
        self._scores_alone = predictor.scores_alone  # The predictor is not held as a module, to stay frozen.
        device = predictor.bias.device
        self._members = {
            name: (controller.classes[:, None] == torch.arange(controller.count, device=device)).to(fast_dtype(device))
            for name, controller in controllers.items()
        }

    def forward(self, x_t: Tensor, level: Tensor, targets: Targets) -> dict[str, Tensor]:
        chances = self._scores_alone(x_t, level).softmax(dim=-1)
        losses = {}
        for name, classes in targets.items():
            wanted, members = classes != UNCLASSED, self._members[name].to(chances.dtype)
            # Rhyme has many classes and few slots, and the others the reverse.
            alone = chances[wanted] @ members if name == "rhyme" else (chances @ members)[wanted]
            scores = log_chance(alone) + self.controllers[name](x_t, level, wanted)
            losses[name] = functional.cross_entropy(scores, classes[wanted].long(), reduction="sum")
        return losses
