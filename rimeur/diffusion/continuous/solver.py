"""DDIM: one step from a noisy state toward its predicted x0."""

from dataclasses import dataclass

from torch import Tensor


@dataclass(frozen=True)
class Ddim:
    eta: float = 0.0
    """How much noise is drawn afresh: none at 0, and at 1 as much as in ancestral sampling."""

    def step(self, x_t: Tensor, x_0: Tensor, level: Tensor, next_level: Tensor, noise: Tensor) -> Tensor:
        implied_noise = (x_t - level.sqrt() * x_0) / (1 - level).sqrt()
        fresh = self.eta**2 * (1 - next_level) / (1 - level) * (1 - level / next_level)
        return (
            next_level.sqrt() * x_0
            + (1 - next_level - fresh).clamp(min=0).sqrt() * implied_noise
            + fresh.sqrt() * noise
        )
