"""The words that a generator may write: their tokens, sounds, readings and rhyme classes, as arrays."""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rimeur.fsa.readings import LABEL_COUNT, LABELS, PAUSE, UNMETRICAL, readings
from rimeur.ragged import Floats, Ints, padded, spans, stacked
from rimeur.rhyme.english import Pronunciation, pronunciations, stresses
from rimeur.rhyme.english_heteronyms import rhyme_doubt
from rimeur.rhyme.english_rhyme import rhyme_class, rhyming_syllables
from rimeur.words import MARKS

_SOUND = np.dtype([("word", np.int64), ("rhyme_class", np.int64), ("doubt", np.float32)])
_READING = np.dtype([("sound", np.int64), ("label", np.int64), ("cost", np.float32), ("rhymed_cost", np.float32)])
_Reading = tuple[int, int, float, float]


class Lexicon:
    """A word has one sound for each pronunciation, and a sound has readings. Marks are words that read as a pause.

    A word may be a fixed phrase with spaces in it, such as a number. It does not rhyme.
    """

    def __init__(self, words: Iterable[str], spell: Callable[[str], list[int]], slant: bool = False) -> None:
        self.spell = spell
        self._slant = slant
        self.words: list[str] = []
        self.ids: dict[str, int] = {}
        self.pronunciations: list[Pronunciation] = []
        self.classes: dict[str, int] = {}
        self.spellings: Ints = np.zeros((0, 1), dtype=np.int64)  # [words, longest], padded with 0
        self.sounds = np.zeros(0, dtype=_SOUND)
        self.readings = np.zeros(0, dtype=_READING)
        self._add(words)

    def arrays(self) -> dict[str, NDArray[Any]]:
        lists = {"words": self.words, "classes": self.classes, "pronunciations": map(" ".join, self.pronunciations)}
        texts = {name: np.frombuffer("\n".join(items).encode(), np.uint8) for name, items in lists.items()}
        return {"spellings": self.spellings, "sounds": self.sounds, "readings": self.readings, **texts}

    @classmethod
    def from_arrays(
        cls, arrays: Mapping[str, NDArray[Any]], spell: Callable[[str], list[int]], slant: bool
    ) -> "Lexicon":
        words, classes, sounds = (
            arrays[name].tobytes().decode().split("\n") for name in ("words", "classes", "pronunciations")
        )
        lexicon = cls((), spell, slant)
        lexicon.words, lexicon.pronunciations = words, [tuple(sound.split()) for sound in sounds]
        lexicon.ids, lexicon.classes = ({name: place for place, name in enumerate(names)} for names in (words, classes))
        lexicon.spellings, lexicon.sounds, lexicon.readings = arrays["spellings"], arrays["sounds"], arrays["readings"]
        return lexicon

    def extended(self, words: Iterable[str]) -> "Lexicon":
        """A copy with a poem's own words added. Those already here keep their numbers."""
        longer = copy(self)
        longer._add(words)
        return longer

    def respelled(self, spell: Callable[[str], list[int]]) -> "Lexicon":
        """The same words in another model's tokens."""
        other = copy(self)
        other.spell, other.spellings = spell, padded([spell(word) for word in self.words])
        return other

    def word_costs(self, words: Ints) -> Floats:
        """[words, labels]: the cost of each reading, whichever pronunciation gives it."""
        owners = self.sounds["word"][self.readings["sound"]]
        rows, items = spans(np.searchsorted(owners, words), np.searchsorted(owners, words, "right"))
        return self._costs(len(words), rows, items, self.readings["cost"][items])

    def sound_costs(self, sounds: Ints, rhymed: NDArray[np.bool_]) -> Floats:
        """[sounds, labels]: the same for single sounds. A rhymed one keeps the readings with the rhyme on a beat."""
        owners = np.ascontiguousarray(self.readings["sound"])
        rows, items = spans(np.searchsorted(owners, sounds), np.searchsorted(owners, sounds, "right"))
        costs = np.where(rhymed[rows], self.readings["rhymed_cost"][items], self.readings["cost"][items])
        return self._costs(len(sounds), rows, items, costs)

    def reading_costs(self, rhymed: bool) -> Floats:
        """[readings], at the end of a line."""
        return self.readings["rhymed_cost" if rhymed else "cost"]

    def _costs(self, count: int, rows: Ints, items: Ints, costs: Floats) -> Floats:
        table = np.full((count, LABEL_COUNT), np.inf, dtype=np.float32)
        np.minimum.at(table, (rows, self.readings["label"][items]), costs)
        return table

    def _add(self, words: Iterable[str]) -> None:
        """Replaces every container and changes none, since a copy may share them."""
        self.words, self.ids, self.classes = list(self.words), dict(self.ids), dict(self.classes)
        self.pronunciations = list(self.pronunciations)
        spellings, sounds = [], []
        new_readings: list[_Reading] = []
        for word in words:
            if word in self.ids or not (variants := ((),) if word in MARKS else pronunciations(word.split()[-1])):
                continue
            for pronunciation in variants:
                key = rhyme_class(pronunciation, self._slant) if pronunciation else ""
                doubt = rhyme_doubt(word, pronunciation)
                sounds.append((len(self.words), self.classes.setdefault(key, len(self.classes)), doubt))
                new_readings += self._readings(len(self.pronunciations), word, pronunciation, doubt)
                self.pronunciations.append(pronunciation)
            self.ids[word] = len(self.words)
            self.words.append(word)
            spellings.append(self.spell(word))
        if spellings:
            self.spellings = stacked(self.spellings, padded(spellings))
            self.sounds = np.concatenate([self.sounds, np.array(sounds, dtype=_SOUND)])
            self.readings = np.concatenate([self.readings, np.array(new_readings, dtype=_READING)])

    def _readings(self, sound: int, word: str, pronunciation: Pronunciation, doubt: float) -> list[_Reading]:
        if not pronunciation:
            return [(sound, PAUSE, 0.0, math.inf)]
        if " " in word:
            return [(sound, label, cost, math.inf) for label, cost in _phrase_readings(word)]
        span = rhyming_syllables(pronunciation, self._slant)
        is_weak_form = not stresses(pronunciation).strip("0")  # Them, said as 'em, is no rhyme for come.
        found = [
            (sound, LABELS[beats], cost, cost + doubt if beats[-span] == "1" and not is_weak_form else math.inf)
            for beats, cost in readings(word, pronunciation)
        ]
        return found or [(sound, UNMETRICAL, 0.0, math.inf)]


def _phrase_readings(phrase: str) -> list[tuple[int, float]]:
    found = {"": 0.0}
    for word in phrase.split():
        if options := [reading for sound in pronunciations(word) for reading in readings(word, sound)]:
            longer = ((beats + more, cost + extra) for beats, cost in found.items() for more, extra in options)
            found = dict(sorted((reading for reading in longer if reading[0] in LABELS), reverse=True))
    return [(LABELS[beats], cost) for beats, cost in found.items() if beats] or [(UNMETRICAL, 0.0)]
