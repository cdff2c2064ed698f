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
    """On a GPU, all in `fast_dtype`. On a CPU, float32, with products in int8 where it has instructions for them."""
    if device.type != "cpu":
        network.to(device, fast_dtype(device))
        return
    for module in list(network.to(device).modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear) and has_fast_int8(device):
                setattr(module, name, _Int8Linear(child.weight, child.bias))
            elif isinstance(child, nn.LSTM):
                setattr(module, name, SteppedLstm(child))


def fast_linear(weight: Tensor, bias: Tensor | None) -> Callable[[Tensor], Tensor]:
    """A layer to go with a network that has been sped up."""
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


class SteppedLstm(nn.Module):
    """Stands in for an `nn.LSTM` of one layer and one direction, with its rows first."""

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        entering, recurring, *biases = (parameter.detach() for parameter in lstm.parameters())
        self._entering, self._recurring = fast_linear(entering, biases[0] + biases[1]), fast_linear(recurring, None)
        self._width = lstm.hidden_size

    def forward(
        self, x: Tensor, state: tuple[Tensor, Tensor] | None = None, parents: Tensor | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Each row goes on from its parent's row of `state`. Rows with one parent share the work on it."""
        steps = self._entering(x.transpose(0, 1).contiguous())
        outputs: list[Tensor] = []
        cell = x.new_zeros(len(x), self._width)
        if state is not None:
            parents = torch.arange(len(x)) if parents is None else parents
            distinct, whose = parents.unique(return_inverse=True)
            steps[0] += self._recurring(state[0][0, distinct]).index_select(0, whose)
            cell = state[1][0].index_select(0, parents)
        for gates in steps:
            if outputs:
                gates += self._recurring(outputs[-1])
            # tanh(x) is 2 sigmoid(2x) - 1, which takes a third of the time.
            gates[:, 2 * self._width : 3 * self._width] *= 2
            entry, memory, news, outlet = gates.sigmoid_().chunk(4, dim=1)
            cell = (cell * memory).addcmul_(entry, news, value=2).sub_(entry)
            outputs.append((2 * cell).sigmoid_().mul_(2).sub_(1).mul_(outlet))
        return torch.stack(outputs, dim=1), (outputs[-1][None], cell[None])
