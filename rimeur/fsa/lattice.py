"""The best metrical line under a table of scores: Viterbi over an acceptor, for many lines at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rimeur.fsa.acceptor import ALL_LABELS, CLOSING, INNER, Acceptor, line_acceptor
from rimeur.fsa.meter import Meter
from rimeur.ragged import Floats, Ints


class LineAcceptors:
    """A poem's acceptors side by side, each reading its line from the right."""

    def __init__(self, meters: Sequence[Meter]) -> None:
        parts = {meter: line_acceptor(meter, ALL_LABELS, True) for meter in meters}
        self.acceptor = Acceptor.side_by_side(list(parts.values()))
        owners = np.repeat(np.arange(len(parts)), [len(part.starts) for part in parts.values()])
        own = np.array([list(parts).index(meter) for meter in meters])[:, None] == owners
        self.start_costs = np.where(own, np.float32(0), np.float32(np.inf))  # [lines, starts]


class Lattice:
    """Row i is a version of line `lines[i]`, set against the right edge, less its last word."""

    def __init__(self, acceptors: LineAcceptors, lines: Ints, scores: Floats, used: NDArray[np.bool_]) -> None:
        """`scores` is [rows, columns, labels], and `used` says where a row has a slot."""
        self._acceptor = acceptor = acceptors.acceptor
        self._scores = scores
        # For each column: the best that the columns before it can add, from each state.
        self._values = [np.tile(-acceptor.final_cost, (len(lines), 1))]
        for column in range(scores.shape[1]):
            onward = self._values[-1][:, acceptor.target[:, INNER]] - acceptor.cost[:, INNER]
            onward += scores[:, column, None]
            self._values.append(np.where(used[:, column, None], onward.max(axis=2), self._values[-1]))
        self._used = used
        closed = (
            self._values[-1][:, acceptor.target[acceptor.starts, CLOSING]] - acceptor.cost[acceptor.starts, CLOSING]
        )
        self._closed = closed - acceptors.start_costs[lines, :, None]  # [rows, starts, labels]
        self.by_last_label: Floats = self._closed.max(axis=1)
        """[rows, labels]: the best score of the rest of the line, for each reading of its last word."""

    def labels(self, last_labels: Ints) -> Ints:
        """[rows, columns]: the readings along each row's best path."""
        acceptor, rows = self._acceptor, np.arange(len(last_labels))
        starts = acceptor.starts[self._closed[rows, :, last_labels].argmax(axis=1)]
        states = acceptor.target[starts, CLOSING, last_labels]
        labels = np.zeros(self._used.shape, dtype=np.int64)
        for column in reversed(range(len(labels.T))):
            targets = acceptor.target[states, INNER]
            onward = self._values[column][rows[:, None], targets] - acceptor.cost[states, INNER]
            labels[:, column] = (onward + self._scores[:, column]).argmax(axis=1)
            states = np.where(self._used[:, column], targets[rows, labels[:, column]], states)
        return labels
