"""The metrical controller: which tokens may come next in a line, and at what cost.

It walks an acceptor and a word trie together without ever composing them. Every method takes a
whole beam at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rimeur.fsa.acceptor import ALL_LABELS, CLOSING, INNER, Acceptor, Rhythm, line_acceptor
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.readings import LABEL_COUNT, label_masks
from rimeur.fsa.trie import NO_ENTRY, Trie
from rimeur.ragged import Floats, Ints, joined_rows, padded, reversed_rows, stacked

BETWEEN_WORDS = 0
NO_WORD = -1


@dataclass(frozen=True)
class Target:
    """One line to write."""

    rhythm: Rhythm
    last_words: Ints
    last_costs: Floats  # [last words, labels]
    mark: str = ""
    """The punctuation that follows the last word."""


class Places(NamedTuple):
    """How far each hypothesis has come."""

    target: Ints
    state: Ints
    node: Ints

    def take(self, rows: Ints) -> "Places":
        return Places(*(array[rows] for array in self))


class Moves(NamedTuple):
    """The ways in which tokens can be taken. One token may end a word in several readings, or go on with it."""

    origin: Ints
    places: Places
    cost: Floats
    word: Ints
    """The word that the move completes, or NO_WORD."""
    label: Ints


class Controller:
    """Speaks in columns, which index `tokens`: the few tokens that its words use, in rising order."""

    def __init__(
        self, lexicon: Lexicon, inner_words: Ints, targets: Sequence[Target], right_to_left: bool, end_token: int
    ) -> None:
        sizes = [len(target.last_words) for target in targets]
        closing = lexicon.spellings[np.concatenate([target.last_words for target in targets])]
        marks = np.repeat(padded([lexicon.spell(target.mark) if target.mark else [] for target in targets]), sizes, 0)
        spellings = stacked(lexicon.spellings[inner_words], joined_rows(closing, marks))
        self.tokens = np.union1d(spellings, [0, end_token])
        self.end = int(np.searchsorted(self.tokens, end_token))
        spellings = np.searchsorted(self.tokens, reversed_rows(spellings) if right_to_left else spellings)

        self._words = np.concatenate([inner_words, *(target.last_words for target in targets)])
        self._costs = np.concatenate([lexicon.word_costs(inner_words), *(target.last_costs for target in targets)])
        roots = np.repeat(np.arange(len(targets) + 1), [len(inner_words), *sizes])
        self._trie = Trie(roots, spellings, label_masks(self._costs), len(targets) + 1)
        self._kinds = np.where(self._trie.root == BETWEEN_WORDS, INNER, CLOSING)
        self._join_acceptors(targets, right_to_left)

        # Most hypotheses stand between words, where only the state's labels matter: one row for each such set.
        distinct, self._opening_row = np.unique(self._fits[:, INNER], return_inverse=True)
        _, columns, children = self._trie.children(np.array([BETWEEN_WORDS]))
        self.openings = np.full((len(distinct), len(self.tokens)), -np.inf, dtype=np.float32)
        self.openings[:, columns] = np.where(distinct[:, None] & self._trie.labels[children], 0, -np.inf)

    def start(self) -> Places:
        return self._starts

    def remaining(self, places: Places) -> Ints:
        """Syllables not yet in a whole word, or UNCOUNTED in a free line."""
        return self._acceptor.remaining[places.state]

    def end_costs(self, places: Places) -> Floats:
        """The cost of ending the line here; infinite where it is not whole."""
        return np.where(places.node == BETWEEN_WORDS, self._acceptor.final_cost[places.state], np.float32(np.inf))

    def allowed(self, places: Places) -> tuple[Ints, Ints, Ints]:
        """The tokens after which a line can still be finished, in two parts.

        First, for each hypothesis that may begin an inner word, its row of `openings`, which is 0 at
        the allowed columns; for the others, -1. Then all other allowed tokens, as hypotheses and columns.
        """
        may_open = (places.node == BETWEEN_WORDS) & (self._fits[places.state, INNER] != 0)
        rows, nodes = self._walks(places)
        owners, columns, children = self._trie.children(nodes[nodes != BETWEEN_WORDS])
        rows = rows[nodes != BETWEEN_WORDS][owners]
        fitting = (self._fits[places.state[rows], self._kinds[children]] & self._trie.labels[children]) != 0
        return np.where(may_open, self._opening_row[places.state], -1), rows[fitting], columns[fitting]

    def advance(self, places: Places, columns: Ints) -> Moves:
        """Every move that hypothesis i can make with `columns[i]`."""
        origins, nodes = self._walks(places)
        nodes = self._trie.child(nodes, columns[origins])
        origins, nodes = origins[nodes >= 0], nodes[nodes >= 0]
        states, kinds, entries = places.state[origins], self._kinds[nodes], self._trie.entry[nodes]

        (going,) = np.nonzero(self._fits[states, kinds] & self._trie.labels_below[nodes])
        (whole,) = np.nonzero(entries != NO_ENTRY)
        costs = self._costs[entries[whole]] + self._acceptor.cost[states[whole], kinds[whole]]
        rows, labels = np.nonzero(np.isfinite(costs))
        whole = whole[rows]

        def both(inside: Ints | int, after: np.ndarray) -> np.ndarray:
            return np.concatenate([np.broadcast_to(inside, len(going)).astype(after.dtype), after])

        origins = both(origins[going], origins[whole])
        next_states = both(states[going], self._acceptor.target[states[whole], kinds[whole], labels])
        next_places = Places(places.target[origins], next_states, both(nodes[going], np.zeros_like(whole)))
        words = both(NO_WORD, self._words[entries[whole]])
        return Moves(origins, next_places, both(0, costs[rows, labels]), words, both(LABEL_COUNT, labels))

    def _walks(self, places: Places) -> tuple[Ints, Ints]:
        """Each hypothesis at its node, and again at its target's own root if the last word may come next."""
        (closing,) = np.nonzero((places.node == BETWEEN_WORDS) & (self._fits[places.state, CLOSING] != 0))
        rows = np.concatenate([np.arange(len(places.node)), closing])
        return rows, np.concatenate([places.node, places.target[closing] + 1])

    def _join_acceptors(self, targets: Sequence[Target], right_to_left: bool) -> None:
        closing_labels = self._trie.labels[1 : len(targets) + 1]
        # From the right the last word comes first, so one acceptor serves every rhyme: unfit starts are dropped.
        keys = [
            (target.rhythm, ALL_LABELS if right_to_left else int(labels))
            for target, labels in zip(targets, closing_labels, strict=True)
        ]
        parts = {key: line_acceptor(*key, right_to_left) for key in keys}
        self._acceptor = Acceptor.side_by_side(list(parts.values()))
        self._fits = label_masks(self._acceptor.cost)
        bounds = np.cumsum([len(part.starts) for part in parts.values()])
        starts = dict(zip(parts, np.split(self._acceptor.starts, bounds), strict=False))
        owners = np.repeat(np.arange(len(keys)), [len(starts[key]) for key in keys])
        states = np.concatenate([starts[key] for key in keys])
        (live,) = np.nonzero(self._fits[states, INNER] | (self._fits[states, CLOSING] & closing_labels[owners]))
        self._starts = Places(owners, states, np.zeros_like(states)).take(live)
