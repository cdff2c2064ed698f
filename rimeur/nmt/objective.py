"""The translator's loss."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.batches import Batch
from rimeur.data.vocabulary import PAD
from rimeur.nmt.network import Network
from rimeur.ragged import Ints

_SAMPLED_TOKENS = 2560


class TranslationLoss(nn.Module):
    """Cross-entropy. In training on a CPU the softmax is sampled, since a full one would take half the time."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> tuple[Tensor, int]:
        network = self.network
        source, roles, previous, target, countdown, direction, style = map(self._tensor, batch)
        features, _ = network.decode(network.encode(source, roles), previous, countdown, direction, style)
        # Found here, the places cost a GPU no wait.
        places = self._tensor(np.flatnonzero(batch.target != PAD))
        features, target = features.flatten(0, 1).index_select(0, places), target.take(places)
        weight: Tensor = network.tokens.weight
        bias: Tensor = network.token_bias
        if self.training and not features.is_cuda and len(bias) > 2 * _SAMPLED_TOKENS:
            tokens, correction = self._sample(target, source)
            target = torch.searchsorted(tokens, target)
            weight, bias = network.token_vectors(tokens), bias[tokens] + correction
        logits = functional.linear(features, weight, bias)
        with torch.autocast("cuda", enabled=False):  # It would copy every logit to float32.
            losses = functional.cross_entropy(logits, target, reduction="none")
        return losses.float().mean(), len(target)

    def _tensor(self, array: Ints) -> Tensor:
        device, tensor = self.network.token_bias.device, torch.from_numpy(array)
        return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor

    def _sample(self, target: Tensor, source: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens to score, and the log weights that keep their softmax's denominator unbiased."""
        # Tokens are numbered about in order of frequency, and the frequent ones are the likely rivals.
        weight = (torch.arange(self.network.shape.vocabulary) + 300.0) ** -0.6
        chance = (weight * _SAMPLED_TOKENS / weight.sum()).clamp(max=1.0)
        chance[target] = 1.0
        chance[source] = 1.0
        tokens = (torch.rand_like(chance) < chance).nonzero()[:, 0]
        return tokens, -chance[tokens].log()
