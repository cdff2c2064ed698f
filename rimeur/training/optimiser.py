"""Muon for the hidden matrices and AdamW for everything else, as one optimiser."""

from typing import Any

import torch
from torch import Tensor, nn

from rimeur.training.muon import Muon


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        self._named = dict(model.named_parameters())
        tables = {id(module.weight) for module in model.modules() if isinstance(module, nn.Embedding)}
        matrices = [p for p in self._named.values() if p.ndim == 2 and id(p) not in tables]
        embeddings = [p for p in self._named.values() if id(p) in tables]
        others = [p for p in self._named.values() if p.ndim != 2]
        for table in embeddings:
            table.grad = torch.zeros_like(table)  # Sparse gradients add into it, and it stays dense.
        groups: list[dict[str, Any]] = [{"params": embeddings}, {"params": others, "decays": False}]
        self._parts: list[torch.optim.Optimizer] = [
            Muon(matrices),
            torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True),
        ]

    def confine(self, trained: nn.Module) -> None:
        """Freeze what `trained` does not hold. Even a gradient of zeros would bring decay and momentum."""
        for parameter in set(self._named.values()) - set(trained.parameters()):
            parameter.grad = None

    def step(self, learning_rate: float, weight_decay: float) -> None:
        for part in self._parts:
            for group in part.param_groups:
                group["lr"], group["weight_decay"] = learning_rate, weight_decay * group.get("decays", True)
            part.step()
            part.zero_grad(set_to_none=False)

    def tensors(self) -> dict[str, Tensor]:
        return {
            f"{name}/{key}": value
            for part in self._parts
            for name, parameter in self._named.items()
            for key, value in part.state.get(parameter, {}).items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        for path, value in tensors.items():
            name, key = path.split("/")
            parameter = self._named[name]
            for part in self._parts:
                if any(parameter is p for group in part.param_groups for p in group["params"]):
                    part.state[parameter][key] = value.to(parameter.device)
