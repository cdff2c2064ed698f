"""Scoring every word as a line's last, before any line is written.

The network writes from the right, so its first step scores all one-token words at once. Longer
words take a few more steps, spent on the likeliest endings.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rimeur.data.vocabulary import START
from rimeur.fsa.acceptor import ALL_LABELS, CLOSING, Rhythm, line_acceptor
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.trie import NO_ENTRY, Trie
from rimeur.nmt.bias import Bias
from rimeur.nmt.decoder import StepsOver
from rimeur.ragged import Floats, Ints, best_in_groups, reversed_rows

_UNREACHED = -30.0
"""The score of a word that the steps did not reach. It can still rhyme where nothing else does."""
_MOST_TOKENS = 9


def last_word_scores(
    steps_over: StepsOver,
    lexicon: Lexicon,
    bias: Bias,
    rhythms: Sequence[Rhythm],
    marks: Sequence[str],
    rhymed: Sequence[bool],
    followed: int,
) -> Floats:
    """[lines, sounds]: the model's log probability plus the bias, less the form's cost of ending so."""
    acceptors = [line_acceptor(rhythm, ALL_LABELS, True) for rhythm in rhythms]
    # One row for each length that a line may take, since the network is told it.
    lines = np.repeat(np.arange(len(rhythms)), [len(acceptor.starts) for acceptor in acceptors])
    lengths = np.concatenate([acceptor.remaining[acceptor.starts] for acceptor in acceptors])
    mark_tokens = np.array([lexicon.spell(mark)[0] if mark else 0 for mark in marks])[lines]
    by_word = _walk(steps_over, lexicon, bias, lines, lengths, mark_tokens, followed) + bias.word_values()[lines]

    readings = lexicon.readings
    first_readings = np.searchsorted(readings["sound"], np.arange(len(lexicon.sounds)))

    @cache
    def form_costs(rhythm: Rhythm, on_beat: bool) -> Floats:  # [lengths, sounds]
        acceptor = line_acceptor(rhythm, ALL_LABELS, True)
        costs = acceptor.cost[acceptor.starts, CLOSING][:, readings["label"]] + lexicon.reading_costs(on_beat)
        return np.minimum.reduceat(costs, first_readings, axis=1)

    by_sound = by_word[:, lexicon.sounds["word"]]
    return np.stack(
        [
            (by_sound[lines == line] - form_costs(*needs)).max(axis=0)
            for line, needs in enumerate(zip(rhythms, rhymed, strict=True))
        ]
    )


def _walk(
    steps_over: StepsOver, lexicon: Lexicon, bias: Bias, lines: Ints, lengths: Ints, marks: Ints, followed: int
) -> Floats:
    """[rows, words]: log probabilities after each row's mark, or straight after the start where it has none."""
    tokens = np.union1d(lexicon.spellings, [0])
    spellings = np.searchsorted(tokens, reversed_rows(lexicon.spellings))
    trie = Trie(np.zeros(len(spellings), dtype=np.int64), spellings, np.ones(len(spellings), dtype=np.int64), 1)
    steps, lures = steps_over(tokens), bias.lures(tokens)
    scores = np.full((len(lines), len(spellings)), _UNREACHED, dtype=np.float32)
    _, first_columns, first_nodes = trie.children(np.array([0]))
    whole, inner = trie.entry[first_nodes] != NO_ENTRY, trie.labels_below[first_nodes] != 0

    for rows in (np.flatnonzero(marks), np.flatnonzero(marks == 0)):
        if not len(rows):
            continue
        first = steps(lines[rows], None, np.full(len(rows), START), lengths[rows])
        if marks[rows[0]]:
            first = steps(lines[rows], np.arange(len(rows)), marks[rows], lengths[rows])
        table = first.cpu().numpy()
        scores[np.ix_(rows, trie.entry[first_nodes[whole]])] = table[:, first_columns[whole]].clip(min=_UNREACHED)
        parents = np.repeat(np.arange(len(rows)), inner.sum())
        columns, nodes = np.tile(first_columns[inner], len(rows)), np.tile(first_nodes[inner], len(rows))
        rows, score = rows[parents], table[parents, columns]
        lured = score + lures[lines[rows], columns]
        for depth in range(_MOST_TOKENS):
            (near,) = np.nonzero(lured > _UNREACHED / 2.5)
            kept = near[best_in_groups(lines[rows[near]], lured[near], max(1, followed // 3**depth))]
            if not len(kept):
                break
            table = steps(lines[rows[kept]], parents[kept], tokens[columns[kept]], lengths[rows[kept]]).cpu().numpy()
            parents, columns, nodes = trie.children(nodes[kept])
            rows, step = rows[kept][parents], table[parents, columns]
            score, lured = score[kept][parents] + step, lured[kept][parents] + step + lures[lines[rows], columns]
            ends = trie.entry[nodes] != NO_ENTRY
            scores[rows[ends], trie.entry[nodes[ends]]] = score[ends].clip(min=_UNREACHED)
            lured[trie.labels_below[nodes] == 0] = -np.inf
    return scores
