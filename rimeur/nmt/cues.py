"""Small English words that change what a line says: a denial, a person, the future.

They are too common to be charged as filler, and just the size to fill a foot. So each needs a cue in the French.
"""

import re
from collections.abc import Iterator

from rimeur.nmt.source import Source
from rimeur.words import SENTENCE_ENDS

_CUES = {
    "no not never nor neither none nothing nobody cannot can't don't won't doesn't didn't isn't": (
        "ne|n'|pas|point|plus|jamais|rien|nul(le)?s?|aucune?|ni|non|sans|guère|personne|néant|ignor.*|i[nm].*ble?s?"
    ),
    "i me my mine myself i'm i'll i've i'd": "je|j'|me|m'|moi|mon|ma|mes|mien(ne)?s?|madame|monsieur|monseigneur",
    "you your yours yourself you're you'll": "tu|te|t'|toi|ton|ta|tes|tien(ne)?s?|vous|vos|v[oô]tres?|on|merci|.*ez",
    "we us our ours ourselves we're we'll": "nous|nos|n[oô]tres?|on|.*ons",
    "will shall won't i'll you'll we'll": (
        ".*r(ai|as?|ons|ez|ont)|vais|vas?|vont|all(ons|ez)|veu(x|t|lent)|voul.*|volontés?|gré"
    ),
}
_PATTERNS = [(english.split(), re.compile(french)) for english, french in _CUES.items()]


def uncued(source: Source) -> Iterator[str]:
    """The words that neither the line nor, if its sentence runs on, the line before gives a reason for."""
    runs_on = source.before and source.before[-1] not in SENTENCE_ENDS
    words = [word.lower() for word in (*source.words, *(source.before if runs_on else ()))]
    for english, cue in _PATTERNS:
        if not any(map(cue.fullmatch, words)):
            yield from english
