"""The English that a model may write: which of its words are open to every line, and what each costs."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rimeur.files import stream_lines
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.lexicon_cache import cached_lexicon
from rimeur.nmt.model import Model
from rimeur.nmt.phrases import word_codes
from rimeur.nmt.support import Supporter
from rimeur.ragged import Floats, Ints
from rimeur.rhyme.beats import line_end_chance
from rimeur.rhyme.english import in_dictionary, syllable_count
from rimeur.words import ALWAYS_CAPITALISED, MARKS, PAUSES

OFFENSIVE = frozenset(
    word for name in ("slurs.txt", "obscene.txt") for word in stream_lines(Path(__file__).with_name(name))
)
"""A dictionary gives slang senses too: the obscene one of poireau has no place in a song about soup."""
ARCHAIC = frozenset(stream_lines(Path(__file__).with_name("archaic.txt")))
"""Thou and its verbs. A line is written by itself, so the poem would slip between them and you."""
POETIC = frozenset(stream_lines(Path(__file__).with_name("poetic.txt")))
"""At home in a poem, but not in a song of today."""
_OPEN_WORDS = 22_000
_CLOSE_TRANSLATION = 0.75
_RARE_AT_LINE_END = 0.03
_CLOSED = OFFENSIVE | ARCHAIC
_OLD_VERB = re.compile(r"(eth|est|'st|dst|'d)$")


def usual_capitals(model: Model) -> dict[str, str]:
    return {word.lower(): word for word in model.words if not word.islower()}


class PoemWords(NamedTuple):
    lexicon: Lexicon
    charges: Floats
    """For using each word where the French does not support it."""
    ending_costs: Floats
    codes: Ints
    """By which the phrase table knows them."""


class EnglishWords:
    """The open words are ordinary ones that CMUdict vouches for. Any other is only for a line that supports it."""

    def __init__(self, model: Model, supporter: Supporter, slant: bool) -> None:
        common = model.words[:_OPEN_WORDS]
        self._lexicon = cached_lexicon(
            " ".join(common).encode() + model.vocabulary.serialised,
            lambda: [",", *(word.lower() for word in common if is_open_word(word))],
            model.vocabulary.spell,
            slant,
        )
        self._charges = np.array([0.0, *map(supporter.charge, self._lexicon.words[1:])], dtype=np.float32)
        self._ending_costs = _ending_costs(self._lexicon.words)
        self._codes = word_codes(self._lexicon.words)
        self._known = {word.lower() for word in model.words}

    def admits(self, word: str, strength: float) -> bool:
        """Whether a word that the French supports so strongly may be written.

        A t-table also holds scraps of French and misprints, and a guessed pronunciation is only worth
        its risk for a close translation.
        """
        if word in _CLOSED:
            return word in OFFENSIVE and strength == 1
        is_known = word in self._known and not _OLD_VERB.search(word)
        return word in MARKS or _is_said_as_written(word) or (is_known and strength > _CLOSE_TRANSLATION)

    def with_words(self, words: Iterable[str], banned: Iterable[str], charged: bool) -> PoemWords:
        """The open words and a poem's own."""
        lexicon = self._lexicon.extended(words)
        added = lexicon.words[len(self._charges) :]
        charges = np.concatenate([self._charges * charged, np.full(len(added), np.inf, dtype=np.float32)])
        charges[[lexicon.ids[word] for word in banned if word in lexicon.ids]] = np.inf
        ending_costs = np.concatenate([self._ending_costs, _ending_costs(added)])
        return PoemWords(lexicon, charges, ending_costs, np.concatenate([self._codes, word_codes(added)]))


def is_open_word(word: str) -> bool:
    """Whether a word, in its usual capitals, may be written unasked: no name, slur or antique."""
    lower = word.lower()
    is_ordinary = word == lower and word not in _CLOSED and (len(word) > 1 or word == "a")
    return (is_ordinary or lower in ALWAYS_CAPITALISED) and _is_said_as_written(lower)


@lru_cache(maxsize=1 << 16)
def _is_said_as_written(word: str) -> bool:
    """CMUdict also spells out initials, such as CEO, which then have more syllables than vowels."""
    return in_dictionary(word) and syllable_count(word) <= sum(map(word.count, "aeiouy")) + word.endswith(
        ("m", "n't", "'s")
    )


def _ending_costs(words: list[str]) -> Floats:
    """Poets seldom end a line on "of" or "my", though a sentence cut at random often does."""
    costs = (math.inf if word in PAUSES else math.log(_RARE_AT_LINE_END / line_end_chance(word)) for word in words)
    return np.fromiter(costs, np.float32, len(words)).clip(min=0)
