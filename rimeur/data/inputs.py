"""What the network is told besides the words. Training and search both build their inputs here."""

from enum import IntEnum

import numpy as np

from rimeur.data.vocabulary import END, PAD, Vocabulary
from rimeur.ragged import Ints, padded_flat, reversed_rows
from rimeur.words import capitalised

TOKENS_BEFORE, TOKENS_AFTER = 8, 6
MOST_SYLLABLES = 30
HIDDEN_COUNT = MOST_SYLLABLES + 1
"""The countdown's value when the network is not told how many syllables remain."""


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
    UNSCANNED = 6
    """Back-translated, and not iambic."""


class Role(IntEnum):
    WORD = 0
    NAME = 1
    BEFORE = 2
    AFTER = 3


def french_tokens(vocabulary: Vocabulary, words: list[str]) -> tuple[list[int], list[int]]:
    """Tokens with their roles, which carry the capitals that the vocabulary drops."""
    roles: list[int] = []
    for word, is_name in zip(words, capitalised(words), strict=True):
        roles += [Role.NAME if is_name else Role.WORD] * len(vocabulary.spell(word))
    return vocabulary.encode(words), roles


def sources(lines: Ints, roles: Ints, before: Ints | None = None, after: Ints | None = None) -> tuple[Ints, Ints]:
    """The encoder's tokens and roles: each line between the near ends of its neighbours. All are padded tables."""
    # Turned round twice, a table keeps the last tokens of each row.
    before = lines[:, :0] if before is None else reversed_rows(before)[:, :TOKENS_BEFORE][:, ::-1]
    after = lines[:, :0] if after is None else after[:, :TOKENS_AFTER]
    end = np.full((len(lines), 1), END)
    tokens = np.hstack([before, lines, end, after])
    roles = np.hstack(
        [np.full_like(before, Role.BEFORE), roles, np.full_like(end, Role.WORD), np.full_like(after, Role.AFTER)]
    )
    present = tokens != PAD
    lengths = present.sum(axis=1)
    return padded_flat(tokens[present], lengths), padded_flat(roles[present], lengths)
