"""How often each French word is linked to each English word in parallel text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rimeur.data.corpus import Pair, clauses
from rimeur.errors import RimeurError
from rimeur.nmt.aligner import STEM_LETTERS, align_words
from rimeur.words import LINE_BREAK


@dataclass
class LinkCounts:
    french: Counter[str] = field(default_factory=Counter)
    english: Counter[str] = field(default_factory=Counter)
    links: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """French word -> English word -> links between them."""


def count_links(text: Iterable[Pair], dictionary: Iterable[Pair] = ()) -> LinkCounts:
    """Align `text` and count its words and links. The dictionary guides the aligner and is not counted."""
    # Alignment costs the product of the two lengths, so clauses are much cheaper than sentences.
    sentences = [_spaced(clause) for pair in text for clause in clauses(pair)]
    if not sentences:
        raise RimeurError("the parallel text holds no sentence pairs")
    alignments = align_words(sentences + [_spaced(entry) for entry in dictionary], stem_letters=STEM_LETTERS)
    counts = LinkCounts()
    for (french_text, english_text), links in zip(sentences, alignments, strict=False):
        french, english = french_text.split(), english_text.split()
        counts.french.update(french)
        counts.english.update(english)
        for i, j in links:
            counts.links[french[i]][english[j]] += 1
    return counts


def _spaced(pair: Pair) -> tuple[str, str]:
    french, english = (
        " ".join(word for word in side if word != LINE_BREAK).lower() for side in (pair.french, pair.english)
    )
    return french, english
