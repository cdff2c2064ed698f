"""The paper's guidance: the controllers' gradient moves the state toward the form."""

from dataclasses import dataclass

import torch
from torch import Tensor

from rimeur.diffusion.continuous.controllers import Misfit, Targets


@dataclass(frozen=True)
class Guidance:
    """A weight of 1 moves the state as far as conditioning on the target would in ancestral sampling."""

    format: float = 2.0
    tone: float = 1.5
    rhyme: float = 2.0
    updates: int = 3

    def move(self, misfit: Misfit, targets: Targets, x_t: Tensor, last_level: Tensor, level: Tensor) -> Tensor:
        """`x_t` has just been brought from `last_level` to `level`."""
        rate = (1 - last_level / level) / self.updates
        for _ in range(self.updates):
            with torch.enable_grad():
                x_t = x_t.detach().requires_grad_()
                losses = [getattr(self, name) * loss for name, loss in misfit(x_t, level, targets).items()]
                (gradient,) = torch.autograd.grad(losses, x_t)
            x_t = x_t.detach() - rate * gradient
        return x_t
