"""A reading for any word that the dictionary lacks."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rimeur.rhyme.english_french_names import looks_french, read_as_french
from rimeur.rhyme.english_word_building import Reader, Readings, build, read_contraction
from rimeur.rhyme.phones import Pronunciation, without_accents

_LONGEST_BUILT_WORD = 30
"""Deriving a word takes time that grows fast with its length."""


@dataclass(frozen=True)
class Guesser:
    look_up: Reader
    sound_out: Callable[[str], Pronunciation]
    """Letter-to-sound, for the letters a to z."""

    def guess(self, spelling: str) -> Readings:
        """Empty only without a Latin letter. Hyphens, digits and other signs part the word into pieces."""
        kept = "".join(sign if re.fullmatch("[a-z']*", without_accents(sign)) else " " for sign in spelling)
        pieces = [self._read(piece) for piece in re.sub("'+", "'", kept).split() if without_accents(piece).strip("'")]
        if not pieces:
            return ()
        opening = tuple(phone for readings in pieces[:-1] for phone in readings[0])
        return tuple(dict.fromkeys(opening + reading for reading in pieces[-1]))

    def _read(self, spelling: str) -> Readings:
        if listed := self.look_up(spelling):
            return listed
        if len(spelling) > _LONGEST_BUILT_WORD:
            return self._from_letters(spelling)
        if not spelling.isascii():
            return self._read_accented(spelling)
        return build(spelling, self.look_up) or read_contraction(spelling, self._read) or self._from_letters(spelling)

    def _read_accented(self, spelling: str) -> Readings:
        plain = without_accents(spelling)
        if spelling.endswith(("èd", "éd")):  # The poet asks for the syllable: blessèd.
            return tuple(map(_with_sounded_ed, self._read(plain)))
        listed = self.look_up(plain)
        if spelling.endswith(("é", "ée")):  # Pâté is not pate.
            listed = tuple(reading for reading in listed if reading[-1].startswith(("EY", "IY")))
        return listed or read_contraction(spelling, self._read) or self._from_letters(spelling)

    def _from_letters(self, spelling: str) -> Readings:
        letters = without_accents(spelling).replace("'", "")
        reading = (looks_french(spelling) and read_as_french(spelling)) or self.sound_out(letters)
        return (reading or self._spelled_out(letters),)

    def _spelled_out(self, letters: str) -> Pronunciation:
        return tuple(phone for letter in letters for phone in self.look_up(f"{letter}.")[0])


def _with_sounded_ed(reading: Pronunciation) -> Pronunciation:
    return reading if reading[-2:-1] in (("IH0",), ("AH0",)) else (*reading[:-1], "IH0", "D")
