"""Making written French look like lyrics, which drop the ne of a negation and often all punctuation."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rimeur.data.corpus import Pair
from rimeur.data.modern_french import modernise
from rimeur.words import MARKS, PAUSES

_NEGATIONS = frozenset({"pas", "plus", "jamais", "rien", "personne", "aucun", "aucune"})
_SHARE = 0.7


def as_sung(pairs: Iterable[Pair], is_known: Callable[[str], bool], rng: random.Random) -> Iterator[Pair]:
    """Typed speech is first written out, as it is before a poem is translated."""
    for pair in pairs:
        french, english = modernise(pair.french, is_known), pair.english
        if not _NEGATIONS.isdisjoint(french) and rng.random() < _SHARE:
            french = [word for word in french if word.lower() not in ("ne", "n'")]
        if rng.random() < _SHARE:
            french, english = (side[:-1] if side[-1] in PAUSES else side for side in (french, english))
        if not MARKS.issuperset(french):
            yield replace(pair, french=french, english=english)
