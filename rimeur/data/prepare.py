"""From the corpora that a recipe names to a vocabulary and token arrays."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from rimeur.data.corpus import Pair, clauses, read_pairs, with_neighbours
from rimeur.data.inputs import Style
from rimeur.data.names import shared_names, swap_names

_NAME_SAMPLE = 100_000


@dataclass(frozen=True)
class Corpus:
    path: Path
    style: Style = Style.PROSE
    layout: Literal["sentences", "lines", "separate"] = "sentences"
    """Sentences are cut into clauses, lines in poem order get their neighbours, others stand alone."""
    limit: int | None = None
    """Read only so many rows."""

    def pairs(self) -> Iterator[Pair]:
        return islice(read_pairs(self.path), self.limit)


def count_words(corpora: Iterable[tuple[Corpus, float]]) -> Counter[str]:
    """Both languages' words, counted as often as training will meet them."""
    counts: Counter[str] = Counter()
    for corpus, weight in corpora:
        in_corpus = Counter(word.lower() for pair in corpus.pairs() for word in pair.french + pair.english)
        counts.update({word: round(count * weight) for word, count in in_corpus.items()})
    return +counts


def name_pool(corpora: Iterable[Corpus]) -> list[str]:
    samples = (islice(corpus.pairs(), _NAME_SAMPLE) for corpus in corpora)
    return sorted({name for sample in samples for pair in sample for name in shared_names(pair)})


def styled_pairs(corpus: Corpus, names: list[str]) -> Iterator[tuple[Pair, Style]]:
    pairs = corpus.pairs()
    if corpus.layout == "sentences":
        swapped = swap_names(pairs, names, random.Random(corpus.path.name))
        pairs = (clause for sentence in swapped for clause in clauses(sentence))
    elif corpus.layout == "lines":
        pairs = with_neighbours(pairs)
    for pair in pairs:
        if not _describes_a_name(pair):
            yield pair, Style.METRICAL if re.fullmatch("[01]+", pair.note) else corpus.style


def _describes_a_name(pair: Pair) -> bool:
    """A dictionary glosses Ampère as "French surname", which is no translation."""
    return pair.note == "prop" and len(pair.english) > len(pair.french)
