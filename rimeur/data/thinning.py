"""Taking the padding out of a line of English verse.

A translator in form must often say a little more than the French does, to fill the metre or reach a
rhyme. French made from a thinned line, paired with the poet's full line, shows how poets do it.
"""

import random
from collections.abc import Container, Iterator

from rimeur.words import MARKS

_LEAST_WORDS = 4
_LONGEST_TAIL = 4
_TAIL_OPENERS = frozenset(
    {",", "and", "or", "in", "on", "of", "with", "at", "by", "for", "from", "through", "like", "upon", "beneath"}
)
_DETERMINERS = frozenset({"the", "a", "my", "his", "her", "your", "our", "their", "its", "this", "that", "some", "of"})
_LIGHT_WORDS = frozenset(
    {"all", "so", "still", "now", "just", "very", "quite", "own", "then", "there", "here", "too", "yet", "again"}
    | {"away", "once", "ever", "even", "indeed", "alone", "around", "above", "below", "today", "oh"}
)
_CONNECTIVES = frozenset({"and", "but", "while", "for", "as", "with"})


def thinned(line: list[str], function_words: Container[str], rng: random.Random) -> list[str]:
    """The line less up to two of: a closing phrase, an epithet, a light word, an opening connective."""
    end = len(line) - (line[-1] in MARKS)
    words, mark = line[:end], line[end:]
    for _ in range(rng.choices((0, 1, 2), (3, 5, 2))[0]):
        cuts = [(a, b) for a, b in _cuts(words, function_words) if len(words) - (b - a) >= _LEAST_WORDS]
        if cuts:
            start, stop = rng.choice(cuts)
            words = words[:start] + words[stop:]
    while words and words[0] in MARKS:
        words = words[1:]
    while words and words[-1] in MARKS:
        words = words[:-1]
    return words + mark


def _cuts(words: list[str], function_words: Container[str]) -> Iterator[tuple[int, int]]:
    for place, word in enumerate(words):
        following = words[place + 1 : place + 2]
        if word in _TAIL_OPENERS and len(words) - place <= _LONGEST_TAIL:
            yield place, len(words)
        is_epithet = words[place - 1] in _DETERMINERS and all(w not in function_words for w in (word, *following))
        if word in _LIGHT_WORDS or (word in _CONNECTIVES if place == 0 else is_epithet and following):
            yield place, place + 1
