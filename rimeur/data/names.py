"""Teaching the translator to copy names, by swapping those of a corpus for others."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rimeur.data.corpus import Pair
from rimeur.words import capitalised


def shared_names(pair: Pair) -> list[str]:
    """The capitalised words that both sides spell alike."""
    flagged = zip(pair.french, capitalised(pair.french), strict=True)
    return [word for word, flag in flagged if flag and len(word) > 3 and word in pair.english]


def swap_names(pairs: Iterable[Pair], pool: list[str], rng: random.Random) -> Iterator[Pair]:
    """Swap half of the names, since a novel's few characters are otherwise learnt by heart."""
    for pair in pairs:
        swaps = {name: rng.choice(pool) for name in shared_names(pair) if pool and rng.random() < 0.5}
        yield replace(
            pair,
            french=[swaps.get(word, word) for word in pair.french],
            english=[swaps.get(word, word) for word in pair.english],
        )
