from copy import deepcopy

import pytest
import torch
from torch import nn

from rimeur.training import inference


@pytest.fixture(params=[True, False], ids=["int8", "float32"])
def layers(request, monkeypatch):
    monkeypatch.setattr(inference, "has_fast_int8", lambda device: request.param)
    torch.manual_seed(0)
    exact = nn.ModuleList([nn.Linear(32, 24), nn.LSTM(32, 16, batch_first=True)]).requires_grad_(False)
    fast = deepcopy(exact)
    inference.speed_up(fast, torch.device("cpu"))
    return exact, fast


def test_fast_layers_agree_with_exact_ones(layers):
    (linear, lstm), (fast_linear, fast_lstm) = layers
    x = torch.randn(5, 7, 32)
    assert isinstance(fast_linear, nn.Linear) != inference.has_fast_int8(None)
    assert torch.allclose(fast_linear(x), linear(x), atol=0.03)
    _, state = fast_lstm(x[:, :4])
    assert torch.allclose(fast_lstm(x[:, 4:], state)[0], lstm(x)[0][:, 4:], atol=0.02)
    parents = torch.tensor([3, 0, 3])
    assert torch.allclose(fast_lstm(x[parents, 4:], state, parents)[0], lstm(x)[0][parents, 4:], atol=0.02)


def test_a_row_is_rounded_without_regard_to_the_others(layers):
    linear = layers[1][0]
    x = torch.randn(3, 32) * torch.tensor([[1.0], [1000.0], [0.0]])
    assert torch.allclose(linear(x)[:1], linear(x[:1]), atol=1e-6 if inference.has_fast_int8(None) else 1e-5)
    assert torch.allclose(linear(x)[2], layers[0][0].bias)
