"""The network as a search sees it: next-token scores for a beam, and scores for whole lines."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from rimeur.data.inputs import HIDDEN_COUNT, MOST_SYLLABLES, Direction, Style
from rimeur.data.vocabulary import END, PAD, START
from rimeur.nmt.network import LstmState, Network
from rimeur.ragged import Floats, Ints, padded
from rimeur.training.inference import fast_linear

_TOKENS_AT_ONCE = 512


class Steps(Protocol):
    def __call__(self, lines: Ints, parents: Ints | None, tokens: Ints, remaining: Ints) -> Tensor:
        """Log probabilities [rows, columns] after each row's parent has written a token.

        `lines` rises. `parents` index the last call's rows, and are None to start afresh.
        """


StepsOver = Callable[[Ints], Steps]
"""Makes steps whose columns are the given tokens."""


class Decoder:
    """Reads some sources once, to write or score their translations."""

    def __init__(self, network: Network, sources: tuple[Ints, Ints]) -> None:
        self._network = network
        self._memory = network.encode(*map(self._tensor, sources))

    def steps(self, direction: Direction, style: Style, columns: Ints) -> Steps:
        log_probabilities = self._output_layer(columns)
        task = self._tensor(np.array([[direction], [style]]))
        states: list[LstmState] = []

        def step(lines: Ints, parents: Ints | None, tokens: Ints, remaining: Ints) -> Tensor:
            nonlocal states
            if parents is None:
                states = []
            else:
                rows = self._tensor(parents)
                states = [(hidden.index_select(1, rows), cell.index_select(1, rows)) for hidden, cell in states]
            told = (remaining >= 0) & (direction is Direction.RIGHT_TO_LEFT)
            countdown = self._tensor(np.where(told, remaining.clip(max=MOST_SYLLABLES), HIDDEN_COUNT))
            memory = self._memory.shared_by(self._tensor(lines))
            features, states = self._network.decode(
                memory, self._tensor(tokens)[:, None], countdown[:, None], task[0], task[1], states
            )
            return log_probabilities(features[:, 0])

        return step

    def scores(
        self, direction: Direction, style: Style, lines: Ints, targets: Sequence[list[int]], columns: Ints
    ) -> Floats:
        """The log probability of each whole target, given its line. `columns` must hold all their tokens."""
        previous = self._tensor(padded([[START, *target] for target in targets]))
        wanted = padded([[*target, END] for target in targets])
        task = self._tensor(np.array([[direction], [style]]))
        memory = self._memory.shared_by(self._tensor(lines))
        features, _ = self._network.decode(memory, previous, torch.full_like(previous, HIDDEN_COUNT), task[0], task[1])
        rows, places = np.nonzero(wanted != PAD)
        log_probabilities = self._output_layer(columns)
        pieces = zip(
            features[self._tensor(rows), self._tensor(places)].split(_TOKENS_AT_ONCE),
            self._tensor(np.searchsorted(columns, wanted[rows, places])).split(_TOKENS_AT_ONCE),
            strict=True,
        )
        chosen = torch.cat([log_probabilities(piece).gather(1, tokens[:, None])[:, 0] for piece, tokens in pieces])
        return np.bincount(rows, chosen.cpu().numpy()).astype(np.float32)

    def _output_layer(self, columns: Ints) -> Callable[[Tensor], Tensor]:
        tokens = self._tensor(columns)
        layer = fast_linear(self._network.token_vectors(tokens), self._network.token_bias[tokens])
        return lambda features: layer(features).log_softmax(dim=-1, dtype=torch.float32)

    def _tensor(self, array: Ints) -> Tensor:
        return torch.from_numpy(array).to(self._network.token_bias.device)
