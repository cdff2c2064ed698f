"""The bias toward words that the French supports, as arrays for the search.

A word's bonus is paid once for each French word, so saying a thing twice earns nothing. Every
content word is charged a little, and only a supported one is refunded: that is what keeps filler out.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from rimeur.fsa.lexicon import Lexicon
from rimeur.ragged import Floats, Ints, find

_LARGEST_LURED_CHARGE = 20.0  # A barred word's token may still be part of an open word.

_LAST_RESORT = 1000.0  # Finite, or a hypothesis that began another line's word could not be finished.
_CONTENT_CHARGE = 0.4

FIRM = 8.0
"""A gain this large marks a word that the line should not do without: a name, a number, a user's wish."""

Gains = Mapping[str, Mapping[int, float]]
"""For one line: what each English word earns by standing for each numbered item of the source."""


class Bias:
    def __init__(
        self,
        lexicon: Lexicon,
        charges: Floats,
        gains: Sequence[Gains],
        repeat: float = 0.0,
        fines: Sequence[Mapping[str, float]] = (),
    ) -> None:
        """A word with an infinite charge is open, free of charge, only to lines that gain by it.

        A line pays its own `fines` too, for words that it does not gain by.
        """
        self._lexicon = lexicon
        self._line_count, self._word_count = len(gains), len(lexicon.words)
        # An entry waives an infinite charge, so a closed word must not get one for its fine.
        finable = {word for word in set().union(*fines) & lexicon.ids.keys() if charges[lexicon.ids[word]] < np.inf}
        losses: list[dict[str, Mapping[int, float]]] = [
            {word: {0: -min(own[word], _LAST_RESORT)} for word in own.keys() & finable} for own in fines
        ] or [{}] * len(gains)
        entries = sorted(
            (line * self._word_count + lexicon.ids[word], items)
            for line, line_gains in enumerate(gains)
            for word, items in (losses[line] | dict(line_gains)).items()
            if word in lexicon.ids
        )
        self._keys = np.array([key for key, _ in entries], dtype=np.int64)
        width = 1 + max((item for _, items in entries for item in items), default=0)
        self._gains = np.zeros((len(entries) + 1, width), dtype=np.float32)  # The last row is for all other words.
        for row, (_, items) in enumerate(entries):
            self._gains[row, list(items)] = list(items.values())
        self._lines, self.favoured = np.divmod(self._keys, self._word_count)
        self._charges = np.append(charges, np.float32(0))  # An unfinished word, numbered -1, is not charged.
        self._repeat = repeat
        self._contentness = (self._charges / _CONTENT_CHARGE).clip(max=1)
        self._entry_charges = np.append(np.nan_to_num(charges[self.favoured], posinf=0), np.float32(0))
        self._entry_charges -= self._gains.min(axis=1).clip(max=0)
        self._entry_values = (self._gains.max(axis=1) - self._entry_charges)[:-1]
        self._firm_totals = np.zeros((len(gains), width), dtype=np.float32)
        np.maximum.at(self._firm_totals, self._lines, self._gains[:-1] * (self._gains[:-1] >= FIRM))

    def firm_progress(self, lines: Ints, paid: Floats, lent: Floats) -> tuple[Ints, Floats, Floats]:
        """For each hypothesis: a number shared by those as far on with their line's firm words, what those
        words would still earn it, and what it has been lent on one.
        """
        totals = self._firm_totals[lines]
        met = paid >= FIRM
        owed = (totals * ~met).sum(axis=1)
        on_firm = lent * ((lent > FIRM / 4) & totals.any(axis=1))
        return met.sum(axis=1) << 8 | (on_firm * (owed > 0) // 2).clip(max=255).astype(np.int64), owed, on_firm

    def repeat_costs(self, words: Ints, earlier: Ints, earned: Floats) -> Floats:
        """For writing each word after the `earlier` ones, unless the French has a second use for it.

        A function word may come again, but not straight away.
        """
        same = (earlier == words[:, None]) & (words[:, None] >= 0)
        weight = np.maximum(self._contentness[words] * same.any(axis=1), same[:, -2:].any(axis=1))
        return np.asarray(self._repeat * weight * (earned <= 0), dtype=np.float32)

    def unpaid(self, hypotheses: int) -> Floats:
        return np.zeros((hypotheses, self._gains.shape[1]), dtype=np.float32)

    def pay(self, lines: Ints, words: Ints, paid: Floats) -> tuple[Floats, Floats]:
        """What each word earns, given what its hypothesis has been paid for each item; and `paid`, updated in place."""
        entries = np.where(words < 0, -1, find(self._keys, lines * self._word_count + words))
        owed = self._gains[entries] - paid
        rows, items = np.arange(len(words)), owed.argmax(axis=1)
        earned = owed[rows, items].clip(min=0)
        paid[rows, items] += earned
        return earned - np.where(
            entries < 0, self._charges[words].clip(max=_LAST_RESORT), self._entry_charges[entries]
        ), paid

    def word_values(self) -> Floats:
        """[lines, words]: what each word would earn if it were written first."""
        values = np.tile(-self._charges[:-1], (self._line_count, 1))
        values[self._lines, self.favoured] = self._entry_values
        return values

    def lures(self, columns: Ints) -> Floats:
        """[lines, columns]: a word's value spread over its tokens, so that a rare word survives until it is whole."""
        spellings = self._lexicon.spellings
        lengths = np.count_nonzero(spellings, axis=1)
        by_token = np.zeros(max(spellings.max(), columns.max()) + 1, dtype=np.float32)
        by_token[spellings[lengths == 1, 0]] = -self._charges[:-1][lengths == 1].clip(max=_LARGEST_LURED_CHARGE)
        lures = np.tile(by_token[columns], (self._line_count, 1))
        entries, places = np.nonzero(spellings[self.favoured])
        found = find(columns, spellings[self.favoured[entries], places])
        entries, found = entries[found >= 0], found[found >= 0]
        np.maximum.at(
            lures, (self._lines[entries], found), self._entry_values[entries] / lengths[self.favoured[entries]]
        )
        return lures
