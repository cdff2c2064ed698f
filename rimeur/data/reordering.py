"""Moving a phrase of a French line, while its English stays as it was.

A rhyme is far easier to find if any of a line's phrases may come last, and French verse inverts freely. Parallel
text keeps one order on both sides, so the network must be shown that the order can change.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rimeur.data.corpus import Pair
from rimeur.words import MARKS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PREPOSITIONS = _words(
    """à au aux en dans sur sous avec sans vers par pour parmi entre chez comme depuis devant derrière après avant
    contre malgré pendant près loin autour jusqu'"""
)
_OF = _words("de d' du des")
_DETERMINERS = _words(
    "le la les l' un une mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs ce cette ces"
)
_SUBJECTS = _words("je j' tu il elle on nous vous ils elles c'")
_CONNECTIVES = _words("et ou ni mais car puis que qu' qui dont où quand lorsque lorsqu' si")
_SMALL_WORDS = _PREPOSITIONS | _OF | _DETERMINERS | _SUBJECTS | _CONNECTIVES | MARKS
_SMALL_WORDS |= _words("ne n' se s' me m' te t' y tout tous toute toutes plus très trop bien pas est sont a ont été")
_LONGEST_PHRASE = 7


def with_reordered(pairs: Iterable[Pair], share: float, rng: random.Random) -> Iterator[Pair]:
    """Each pair, and after about `share` of those that allow it, a copy with the French in another order."""
    for pair in pairs:
        yield pair
        if rng.random() < share and (others := list(reorderings(_unopened(pair)))):
            yield replace(pair, french=rng.choice(others))


def reorderings(line: list[str]) -> Iterator[list[str]]:
    """Opening connectives and the closing mark keep their places."""
    start = next((place for place, word in enumerate(line) if word not in _CONNECTIVES), 0)
    end = len(line) - (line[-1] in MARKS)
    for move in (_last_phrase_first, _first_phrase_last, _halves_swapped, _partners_swapped):
        for words in move(line[start:end]):
            yield [*line[:start], *words, *line[end:]]


def _unopened(pair: Pair) -> list[str]:
    """The French without the capital that opens it, which would mark a name anywhere else."""
    first, *rest = pair.french
    return [first if first in pair.english and first.lower() not in _SMALL_WORDS else first.lower(), *rest]


def _last_phrase_first(words: list[str]) -> Iterator[list[str]]:
    for cut in range(max(2, len(words) - _LONGEST_PHRASE), len(words) - 1):
        head, phrase = words[:cut], words[cut:]
        is_genitive = phrase[0] == "du" or (phrase[0] in _OF and phrase[1] in _DETERMINERS)
        if (phrase[0] in _PREPOSITIONS or is_genitive) and _is_whole(head) and _is_whole(phrase):
            yield phrase + head


def _first_phrase_last(words: list[str]) -> Iterator[list[str]]:
    if words and words[0] in _PREPOSITIONS | _OF:
        for cut in range(2, min(len(words) - 1, _LONGEST_PHRASE + 1)):
            if words[cut] in _SUBJECTS | _DETERMINERS | {","} and _is_whole(words[:cut]):
                if _is_whole(rest := words[cut + (words[cut] == ",") :]):
                    yield rest + words[:cut]
                return


def _halves_swapped(words: list[str]) -> Iterator[list[str]]:
    if words.count(",") == 1:
        first, second = words[: words.index(",")], words[words.index(",") + 1 :]
        if _is_whole(first) and _is_whole(second) and second[0] != "et":
            yield [*second, ",", *first]


def _partners_swapped(words: list[str]) -> Iterator[list[str]]:
    """Two words that close the line, joined by et: each alone, or each after a small word of its own."""
    for size in (1, 2):
        if len(words) > 2 * size and words[-size - 1] in ("et", "ou", "ni"):
            head, first, second = words[: -2 * size - 1], words[-2 * size - 1 : -size - 1], words[-size:]
            shapes = {tuple(word in _SMALL_WORDS for word in partner) for partner in (first, second)}
            if shapes == {(True, False)[-size:]} and "-" not in head[-1:]:
                yield [*head, *second, words[-size - 1], *first]


def _is_whole(words: list[str]) -> bool:
    """Whether the words end on a full one, and hold no pause or second clause that a move would tear."""
    return bool(words) and words[-1] not in _SMALL_WORDS and (_CONNECTIVES - {"et"} | MARKS - {"-"}).isdisjoint(words)
