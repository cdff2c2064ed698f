"""Making a trained network as fast as its device allows. It can then no longer be trained or saved."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.training.devices import fast_dtype
from rimeur.training.storage import in_int8


def has_fast_int8(device: torch.device) -> bool:
    return device.type == "cpu" and torch.backends.mkldnn.is_available() and torch.cpu._is_vnni_supported()


def speed_up(network: nn.Module, device: torch.device) -> None:
    """Products in int8 with the rest in float32, where the CPU has instructions for it; or else all in `fast_dtype`."""
    if not has_fast_int8(device):
        network.to(device, fast_dtype(device))
        return
    for module in list(network.to(device).modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear):
                setattr(module, name, _Int8Linear(child.weight, child.bias))
            elif isinstance(child, nn.LSTM):
                setattr(module, name, _Int8Lstm(child))


def fast_linear(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    """A layer to follow a network that has been sped up."""
    if has_fast_int8(weight.device):
        return _Int8Linear(weight, bias)
    return partial(functional.linear, weight=weight, bias=bias)


class _Int8Linear(nn.Module):
    """Each row of the input has its own scale, so its result does not depend on the rest of the batch."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        whole, scale = in_int8(weight.detach())
        self._weight, self._scale = whole.T, scale.T
        self._bias = torch.zeros(len(weight)) if bias is None else bias.detach()

    def forward(self, x: Tensor) -> Tensor:
        whole, scale = in_int8(x.flatten(0, -2))
        sums = torch._int_mm(whole, self._weight)
        product = sums.view(torch.float32).copy_(sums).mul_(scale)
        return torch.addcmul(self._bias, product, self._scale, out=product).unflatten(0, x.shape[:-1])


class _Int8Lstm(nn.Module):
    """Stands in for an `nn.LSTM` of one layer and one direction, with its rows first."""

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        entering, recurring, *biases = lstm.parameters()
        self._entering, self._recurring = _Int8Linear(entering, biases[0] + biases[1]), _Int8Linear(recurring, None)
        self._width = lstm.hidden_size

    def forward(self, x: Tensor, state: tuple[Tensor, Tensor] | None = None) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        hidden, cell = (None, x.new_zeros(len(x), self._width)) if state is None else (state[0][0], state[1][0])
        outputs = []
        for gates in self._entering(x.transpose(0, 1)):
            if hidden is not None:
                gates += self._recurring(hidden)
            # tanh(x) is 2 sigmoid(2x) - 1, which takes a third of the time.
            gates[:, 2 * self._width : 3 * self._width] *= 2
            entry, memory, news, outlet = gates.sigmoid_().chunk(4, dim=1)
            cell = (cell * memory).addcmul_(entry, news, value=2).sub_(entry)
            outputs.append(hidden := (2 * cell).sigmoid_().mul_(2).sub_(1).mul_(outlet))
        return torch.stack(outputs, dim=1), (outputs[-1][None], cell[None])
