"""The lexicon as a projector needs it: by a model's symbols, and against tables of their scores."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rimeur.fsa.canvas import OPEN
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.readings import LABEL_COUNT
from rimeur.ragged import Floats, Ints
from rimeur.words import LINE_BREAK


class SymbolSounds:
    def __init__(self, names: Sequence[str], writable: int, own: Sequence[int], slant: bool) -> None:
        """Besides the first `writable` symbols, it knows a user's `own`."""
        self.names, self.writable = names, writable
        symbols = {names[symbol]: symbol for symbol in (*range(writable), *own) if LINE_BREAK not in names[symbol]}
        self.lexicon = lexicon = Lexicon(symbols, lambda word: [1], slant)
        symbol_of_word = np.array([symbols[word] for word in lexicon.words])
        self.symbol_of_sound: Ints = symbol_of_word[lexicon.sounds["word"]]
        self.costs = np.full((len(names), LABEL_COUNT), np.inf, dtype=np.float32)  # [symbols, labels]
        self.costs[symbol_of_word] = lexicon.word_costs(np.arange(len(lexicon.words)))
        self._by_label = np.ascontiguousarray(self.costs[:writable].T)
        labels, self._words = np.nonzero(np.isfinite(self._by_label))
        self._word_costs = self._by_label[labels, self._words]
        self._labels, self._first_words = np.unique(labels, return_index=True)
        self.any_word: Floats = -self._by_label.min(axis=1)
        """The score of each label in an open slot, if all words are as good."""
        self._first_readings = np.searchsorted(lexicon.readings["sound"], np.arange(len(lexicon.sounds)))
        self.sounds_of = cache(self._sounds_of)

    def best_by_label(self, scores: Floats) -> Floats:
        """[slots, labels]: the best score of a word read so, less the reading's cost."""
        best = np.full((len(scores), LABEL_COUNT), -np.inf, dtype=np.float32)
        read = np.take(scores, self._words, axis=1) - self._word_costs
        best[:, self._labels] = np.maximum.reduceat(read, self._first_words, axis=1)
        return best

    def best_words(self, scores: Floats, labels: Ints) -> Ints:
        return np.argmax(scores - self._by_label[labels], axis=1)

    def sound_scores(self, scores: Floats, outlook: Floats, rhymed: bool) -> Floats:
        """[sounds]: the worth of ending a line on each, from its slot's `scores` and each label's `outlook`."""
        worth = outlook[self.lexicon.readings["label"]] - self.lexicon.reading_costs(rhymed)
        own = np.append(scores, np.float32(-np.inf))[self.symbol_of_sound.clip(max=self.writable)]
        return np.asarray(np.maximum.reduceat(worth, self._first_readings) + own, dtype=np.float32)

    def closing_costs(self, symbols: Ints, rhymed: NDArray[np.bool_]) -> Floats:
        """[lines, labels]: the cost of each reading of each line's last slot."""
        return np.stack(
            [
                -self.any_word if symbol == OPEN else self.sounds_of(symbol, on_beat)[1].min(axis=0, initial=np.inf)
                for symbol, on_beat in zip(symbols.tolist(), rhymed.tolist(), strict=True)
            ]
        )

    def rhymes_of(self, symbol: int) -> Ints:
        """The sounds that share a class with one of the symbol's."""
        classes = self.lexicon.sounds["rhyme_class"]
        return np.flatnonzero((classes == classes[self.symbol_of_sound == symbol, None]).any(axis=0))

    def _sounds_of(self, symbol: int, rhymed: bool) -> tuple[list[int], Floats]:
        """A symbol's sounds, and their costs [sounds, labels]."""
        sounds = np.flatnonzero(self.symbol_of_sound == symbol)
        return sounds.tolist(), self.lexicon.sound_costs(sounds, np.full(len(sounds), rhymed))
