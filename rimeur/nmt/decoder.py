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
        chosen = self._tensor(columns)
        output = fast_linear(self._network.token_vectors(chosen), self._network.token_bias[chosen])
        task = self._tensor(np.array([[direction], [style]]))
        states: list[LstmState] = []

        def step(lines: Ints, parents: Ints | None, tokens: Ints, remaining: Ints) -> Tensor:
            nonlocal states
            told = (remaining >= 0) & (direction is Direction.RIGHT_TO_LEFT)
            countdown = self._tensor(np.where(told, remaining.clip(max=MOST_SYLLABLES), HIDDEN_COUNT))
            memory = self._memory.shared_by(self._tensor(lines))
            past = (None, None) if parents is None else (states, self._tensor(parents))
            features, states = self._network.decode(
                memory, self._tensor(tokens)[:, None], countdown[:, None], task[0], task[1], *past
            )
            return output(features[:, 0]).log_softmax(dim=-1, dtype=torch.float32)

        return step

    def scores(
        self, direction: Direction, style: Style, lines: Ints, targets: Sequence[list[int]], columns: Ints
    ) -> Floats:
        """The log probability of each whole target, given its line. `columns` must hold all their tokens.

        Targets that begin alike are read once as far as they agree.
        """
        steps = self.steps(direction, style, columns)
        wanted = padded([[START, *target, END] for target in targets])
        totals = np.zeros(len(targets), dtype=np.float32)
        rows = lines.copy()  # Where each target stood in the last step; at first, which line it is of.
        for place in range(wanted.shape[1] - 1):
            (going,) = np.nonzero(wanted[:, place + 1] != PAD)
            _, own, shared = np.unique(rows[going] << 32 | wanted[going, place], return_index=True, return_inverse=True)
            own = going[own]
            table = steps(lines[own], rows[own] if place else None, wanted[own, place], np.full(len(own), -1))
            totals[going] += table.cpu().numpy()[shared, np.searchsorted(columns, wanted[going, place + 1])]
            rows[going] = shared
        return totals

    def _tensor(self, array: Ints) -> Tensor:
        return torch.from_numpy(array).to(self._network.token_bias.device)
