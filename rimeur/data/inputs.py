"""What the network is told besides the words. Training and search both build their inputs here."""

from collections.abc import Sequence
from enum import IntEnum

from rimeur.data.vocabulary import END, Vocabulary
from rimeur.words import capitalised

TOKENS_BEFORE, TOKENS_AFTER = 8, 6
MOST_SYLLABLES = 30
HIDDEN_COUNT = MOST_SYLLABLES + 1
"""The countdown's value when the network is not told how many syllables remain."""

Tagged = tuple[list[int], list[int]]
"""Tokens, and one small number for each."""


class Direction(IntEnum):
    RIGHT_TO_LEFT = 0
    LEFT_TO_RIGHT = 1
    INTO_FRENCH = 2


class Style(IntEnum):
    PROSE = 0
    GLOSS = 1
    LITERAL = 2
    METRICAL = 3
    LOOSE = 4
    BACK_TRANSLATED = 5


class Role(IntEnum):
    WORD = 0
    NAME = 1
    BEFORE = 2
    AFTER = 3


def french_tokens(vocabulary: Vocabulary, words: list[str]) -> Tagged:
    """Tokens with their roles, which carry the capitals that the vocabulary drops."""
    roles: list[int] = []
    for word, is_name in zip(words, capitalised(words), strict=True):
        roles += [Role.NAME if is_name else Role.WORD] * len(vocabulary.spell(word))
    return vocabulary.encode(words), roles


def source(line: Tagged, before: Sequence[int] = (), after: Sequence[int] = ()) -> Tagged:
    """The encoder's input: a line between the near ends of its neighbours."""
    before, after = before[-TOKENS_BEFORE:], after[:TOKENS_AFTER]
    return (
        [*before, *line[0], END, *after],
        [*[Role.BEFORE] * len(before), *line[1], Role.WORD, *[Role.AFTER] * len(after)],
    )
