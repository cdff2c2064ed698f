"""Learned embeddings, the rounding head that is tied to them, and two ways to predict x0 from a noisy state."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.symbols import PADDING, UNKNOWN, Symbols
from rimeur.diffusion.continuous.shape import ContinuousShape
from rimeur.diffusion.continuous.transformer import Transformer

_RADIUS = 4.0
"""That of the paper's 16 numbers of unit variance. Words then drown gradually over the whole schedule, at any width."""


def log_chance(chances: Tensor) -> Tensor:
    """Finite, even where a chance has underflowed."""
    return (chances.float() + 1e-30).log()


def _as_evidence(x_t: Tensor, level: Tensor) -> Tensor:
    """Its product with an embedding is that symbol's log likelihood, but for a term in the embedding's length."""
    return x_t * level.sqrt() / (1 - level)


class Prediction(NamedTuple):
    output: Tensor
    """The Transformer's, [n, slots, embedding]."""
    scores: Tensor
    """The rounding head's, [n, slots, symbols]."""


class Predictor(nn.Module, ABC):
    def __init__(self, shape: ContinuousShape, symbols: Symbols) -> None:
        super().__init__()
        size = shape.embedding
        self.embeddings = nn.Embedding(len(symbols), size)
        self.transformer = Transformer(shape.length, size, shape.width, shape.layers, shape.heads, size)
        # Symbols are listed commonest first, so Zipf's law is a good first guess.
        ranks = torch.arange(len(symbols)) + 3.0
        ranks[[symbols.ids[UNKNOWN], symbols.ids[PADDING]]] = 2
        self.bias = nn.Parameter(-ranks.log())

    @abstractmethod
    def table(self) -> Tensor:
        """Each symbol's x0."""

    @abstractmethod
    def forward(self, x_t: Tensor, level: Tensor) -> Prediction: ...

    @abstractmethod
    def x_0(self, prediction: Prediction) -> Tensor: ...

    @abstractmethod
    def rounding_to_learn(self, prediction: Prediction, nearly_clean: Tensor) -> Tensor:
        """The scores that the rounding cross-entropy is taken of."""

    def scores_alone(self, x_t: Tensor, level: Tensor) -> Tensor:
        """What each slot holds, by Bayes' rule from its own state alone. Only `x_t` gets a gradient."""
        with torch.no_grad():
            table = self.table()
            halves = table.square().sum(dim=1) / 2
            # Their mean changes no probability, and would swamp the bias in bfloat16.
            offsets = self.bias - level / (1 - level) * (halves - halves.mean())
        scores = functional.linear(_as_evidence(x_t, level), table.detach())
        return scores.add_(offsets.to(scores.dtype))


class DirectPredictor(Predictor):
    """The paper's: the Transformer maps the state to x0."""

    def table(self) -> Tensor:
        return self.embeddings.weight

    def forward(self, x_t: Tensor, level: Tensor) -> Prediction:
        output = self.transformer(x_t, level)
        return Prediction(output, self._rounding(output))

    def x_0(self, prediction: Prediction) -> Tensor:
        return prediction.output.float()

    def rounding_to_learn(self, prediction: Prediction, nearly_clean: Tensor) -> Tensor:
        return self._rounding(nearly_clean)

    def _rounding(self, vectors: Tensor) -> Tensor:
        return functional.linear(vectors, self.table(), self.bias)


class MeanPredictor(Predictor):
    """x0 is the mean embedding under the rounding scores, to which the Transformer adds only what context tells.

    A small network is spared learning where each of thousands of symbols lies.
    """

    def __init__(self, shape: ContinuousShape, symbols: Symbols) -> None:
        super().__init__(shape, symbols)
        nn.init.normal_(self.embeddings.weight, std=0.1)  # Only directions count, and short vectors turn faster.

    def table(self) -> Tensor:
        return _RADIUS * functional.normalize(self.embeddings.weight)

    def forward(self, x_t: Tensor, level: Tensor) -> Prediction:
        table, evidence = self.table(), _as_evidence(x_t, level)
        with torch.no_grad():
            chances = functional.linear(evidence, table, self.bias).softmax(dim=-1)
        output = self.transformer(chances @ table, level)
        # The evidence must pass a gradient, or nothing stops the x0 error from drawing the embeddings together.
        return Prediction(output, functional.linear(evidence + output, table, self.bias))

    def x_0(self, prediction: Prediction) -> Tensor:
        return (prediction.scores.softmax(dim=-1) @ self.table().detach()).float()

    def rounding_to_learn(self, prediction: Prediction, nearly_clean: Tensor) -> Tensor:
        return prediction.scores


PREDICTORS: dict[str, type[Predictor]] = {"direct": DirectPredictor, "mean": MeanPredictor}
