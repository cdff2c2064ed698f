"""Muon (Jordan et al., 2024): momentum, made nearly orthogonal before it is applied.

`torch.optim.Muon` takes the same steps, but one matrix at a time and always in bfloat16. On a CPU that must emulate
bfloat16 a step then takes over a minute.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from rimeur.training.devices import fast_dtype

_MOMENTUM = 0.95
_QUINTIC, _ITERATIONS = (3.4445, -4.775, 2.0315), 5
_ADAM_STEP_SIZE = 0.2
"""The usual root mean square of AdamW's steps. Matching it lets the two share a learning rate."""


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": 0.0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        alike = defaultdict(list)
        for matrix in group["params"]:
            if matrix.grad is not None:
                alike[matrix.shape].append(matrix)
                if not self.state[matrix]:
                    self.state[matrix]["momentum_buffer"] = torch.zeros_like(matrix)
        for shape, matrices in alike.items():
            gradients, momenta = [m.grad for m in matrices], [self.state[m]["momentum_buffer"] for m in matrices]
            torch._foreach_lerp_(momenta, gradients, 1 - _MOMENTUM)
            ahead = torch.stack(gradients).lerp_(torch.stack(momenta), _MOMENTUM)
            steps = _orthogonalised(ahead).to(ahead.dtype).contiguous().unbind()
            torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_add_(matrices, steps, alpha=-group["lr"] * _ADAM_STEP_SIZE * max(shape) ** 0.5)


def _orthogonalised(stack: Tensor) -> Tensor:  # [matrices, rows, columns]
    """Newton-Schulz iteration, which brings every singular value near 1."""
    if stack.shape[1] > stack.shape[2]:
        return _orthogonalised(stack.mT).mT
    linear, cubic, quintic = _QUINTIC
    x = (stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)).to(fast_dtype(stack.device))
    for _ in range(_ITERATIONS):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x
