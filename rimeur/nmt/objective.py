"""The translator's loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.batches import Batch
from rimeur.data.vocabulary import PAD
from rimeur.nmt.network import Network

_SAMPLED_TOKENS = 2560


def target_features(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """The decoder's features and the tokens they should predict, both [rows, length, ...]."""
    source, roles, previous, target, countdown, direction, style = (
        torch.from_numpy(array).to(network.token_bias.device) for array in batch
    )
    return network.decode(network.encode(source, roles), previous, countdown, direction, style)[0], target


class TranslationLoss(nn.Module):
    """Cross-entropy. In training on a CPU the softmax is sampled, since a full one would take half the time."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> tuple[Tensor, int]:
        features, target = target_features(self.network, batch)
        features, target = features[target != PAD], target[target != PAD]
        size = self.network.shape.vocabulary
        if self.training and not features.is_cuda and size > 2 * _SAMPLED_TOKENS:
            tokens, correction = self._sample(target, torch.from_numpy(batch.source))
            target = torch.searchsorted(tokens, target)
        else:
            tokens, correction = torch.arange(size, device=target.device), features.new_zeros(())
        bias = self.network.token_bias[tokens] + correction
        logits = functional.linear(features, self.network.token_vectors(tokens), bias)
        return functional.cross_entropy(logits, target), len(target)

    def _sample(self, target: Tensor, source: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens to score, and the log weights that keep their softmax's denominator unbiased."""
        # Tokens are numbered about in order of frequency, and the frequent ones are the likely rivals.
        weight = (torch.arange(self.network.shape.vocabulary) + 300.0) ** -0.6
        chance = (weight * _SAMPLED_TOKENS / weight.sum()).clamp(max=1.0)
        chance[target] = 1.0
        chance[source] = 1.0
        tokens = (torch.rand_like(chance) < chance).nonzero()[:, 0]
        return tokens, -chance[tokens].log()
