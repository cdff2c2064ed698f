"""The paper's square-root noise schedule. A level is alpha-bar: the share of a state's variance that is signal."""

from dataclasses import dataclass

import torch
from torch import Tensor

_LOWEST_LEVEL = 1e-6
"""The formula dips just below zero at T."""


@dataclass(frozen=True)
class SqrtSchedule:
    T: int = 2000

    def level(self, t: Tensor) -> Tensor:
        return (1 - (t / self.T + 1e-4).sqrt()).clamp(min=_LOWEST_LEVEL)

    def drawn_levels(self, count: int) -> Tensor:
        """[count, 1, 1]. Each time is uniform on 1 to T, and together they are evenly spread, to steady the loss."""
        shares = (torch.rand(()) + torch.randperm(count)) / count
        return self.level((shares * self.T).floor() + 1).view(-1, 1, 1)

    def rising_levels(self, steps: int) -> Tensor:
        """[steps, 1, 1, 1], at even times from T down to T / steps."""
        return self.level(torch.arange(steps, 0, -1) * self.T / steps).view(-1, 1, 1, 1)


def noised(x_0: Tensor, level: Tensor, noise: Tensor) -> Tensor:
    return level.sqrt() * x_0 + (1 - level).sqrt() * noise
