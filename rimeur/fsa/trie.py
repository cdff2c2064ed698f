"""Token tries as arrays. Several share one set of arrays, each under its own root."""

import numpy as np

from rimeur.ragged import Ints, find, spans

NO_ENTRY = -1
_TOKEN_RANGE = 1 << 32


class Trie:
    """Each node knows the labels of the words at and below it, so that no walk enters a dead end.

    Nodes are numbered roots first and then level by level, which leaves the edges sorted.
    """

    def __init__(self, roots: Ints, spellings: Ints, label_masks: Ints, root_count: int) -> None:
        """Entry i is spelt `spellings[i]`, padded with 0, under `roots[i]`."""
        self._root_count = root_count
        nodes = roots.copy()
        levels, passed, level_roots = [], [], [np.arange(root_count)]
        node_count = root_count
        for tokens in spellings.T:
            (going,) = np.nonzero(tokens)
            passed.append((nodes[going], label_masks[going]))
            keys = nodes[going] * _TOKEN_RANGE + tokens[going]
            edges, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
            level_roots.append(roots[going[first]])
            nodes[going] = node_count + inverse
            node_count += len(edges)
            levels.append(edges)
        self._edges = np.concatenate(levels)
        self.root = np.concatenate(level_roots)
        self._first_edges = np.searchsorted(self._edges, np.arange(node_count + 1) * _TOKEN_RANGE)
        self.entry = np.full(node_count, NO_ENTRY)
        self.entry[nodes] = np.arange(len(nodes))
        self.labels_below = np.zeros(node_count, dtype=np.int64)
        np.bitwise_or.at(self.labels_below, *map(np.concatenate, zip(*passed, strict=True)))
        self.labels = self.labels_below.copy()
        self.labels[nodes] |= label_masks

    def children(self, nodes: Ints) -> tuple[Ints, Ints, Ints]:
        """For every edge from these nodes: the index of its node, its token, and the child."""
        owners, edges = spans(self._first_edges[nodes], self._first_edges[nodes + 1])
        return owners, self._edges[edges] % _TOKEN_RANGE, edges + self._root_count

    def child(self, nodes: Ints, tokens: Ints) -> Ints:
        """Where each token leads, or -1."""
        edges = find(self._edges, nodes * _TOKEN_RANGE + tokens)
        return np.where(edges < 0, -1, edges + self._root_count)
