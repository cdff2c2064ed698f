"""From the corpora that a recipe names to a vocabulary and token arrays."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from rimeur.data.corpus import Pair, clauses, read_pairs, read_poem_fields, read_poem_pairs, with_neighbours
from rimeur.data.inputs import Style
from rimeur.data.lyrics import as_sung
from rimeur.data.names import shared_names, swap_names
from rimeur.data.reordering import with_reordered
from rimeur.words import MARKS, english_words

LAYOUTS = ("sentences", "lines", "separate", "english-poems")
UNSCANNED = "unscanned"
"""The note on a back-translated line that is not iambic."""
_NAME_SAMPLE = 100_000
_CAPITALISED_SHARE = 0.85
_MOST_WORDS = 45_000


@dataclass(frozen=True)
class Corpus:
    path: Path
    style: Style = Style.PROSE
    layout: str = "sentences"
    """Sentences are cut into clauses, lines in poem order get their neighbours, separate pairs stand alone,
    and English poems are back-translated."""
    limit: int | None = None
    """Read only so many rows."""
    sung: bool = False
    """Whether to make its pairs look like lyrics as the translator will read them."""
    reordered: float = 0.0
    """The share of its pairs that are also shown with a phrase of the French moved."""
    passes: int = 1
    """How often English poems are back-translated, into other French each time."""
    phrases: bool = True
    """Whether the phrase table counts its English. That is done in memory, so leave a very large corpus out."""

    def english_lines(self) -> Iterator[list[str]]:
        if self.layout != "english-poems":
            return ([word.lower() for word in pair.english] for pair in self.pairs())
        poems = (stanzas for (stanzas,) in read_poem_fields(self.path, "stanzas"))
        return (english_words(line.lower()) for poem in poems for stanza in poem for line in stanza)

    def pairs(self) -> Iterator[Pair]:
        reader = read_poem_pairs if ".jsonl" in self.path.suffixes else read_pairs
        return islice(reader(self.path), self.limit)


def count_words(corpora: Iterable[tuple[Corpus, float]]) -> Counter[str]:
    """Both languages' words, counted as often as training will meet them."""
    counts: Counter[str] = Counter()
    for corpus, weight in corpora:
        in_corpus = Counter(word.lower() for pair in corpus.pairs() for word in pair.french + pair.english)
        counts.update({word: round(count * weight) for word, count in in_corpus.items()})
    return +counts


def english_word_list(corpora: Iterable[tuple[Corpus, float]]) -> list[str]:
    """English words met more than once, commonest first, with the capitals they usually have inside a sentence."""
    counts: dict[str, float] = defaultdict(float)
    inside: dict[str, Counter[str]] = defaultdict(Counter)
    for corpus, weight in corpora:
        for pair in corpus.pairs():
            for previous, word in pairwise([".", *pair.english]):
                counts[word.lower()] += weight
                if previous == "," or previous not in MARKS:
                    inside[word.lower()][word if word.istitle() or word[:2] == "I'" else word.lower()] += 1

    def usual(word: str) -> str:
        form, count = (inside[word].most_common(1) or [(word, 0)])[0]
        return form if count >= _CAPITALISED_SHARE * inside[word].total() else word

    words = (word for word, count in counts.items() if count > 1 and word not in MARKS and not word.isdigit())
    return [usual(word) for word in sorted(words, key=counts.__getitem__, reverse=True)[:_MOST_WORDS]]


def name_pool(corpora: Iterable[Corpus]) -> list[str]:
    samples = (islice(corpus.pairs(), _NAME_SAMPLE) for corpus in corpora)
    return sorted({name for sample in samples for pair in sample for name in shared_names(pair)})


def styled_pairs(corpus: Corpus, names: list[str], is_known: Callable[[str], bool]) -> Iterator[tuple[Pair, Style]]:
    pairs = corpus.pairs()
    if corpus.sung:
        pairs = as_sung(pairs, is_known, random.Random(corpus.path.name))
    if corpus.layout == "sentences":
        swapped = swap_names(pairs, names, random.Random(corpus.path.name))
        pairs = (clause for sentence in swapped for clause in clauses(sentence))
    elif corpus.layout == "lines":
        pairs = with_neighbours(pairs)
    return styled(corpus, pairs)


def styled(corpus: Corpus, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Style]]:
    for pair in with_reordered(pairs, corpus.reordered, random.Random(corpus.path.name)):
        if pair.note == UNSCANNED:
            yield pair, Style.UNSCANNED
        elif not _describes_a_name(pair):
            yield pair, Style.METRICAL if re.fullmatch("[01]+", pair.note) else corpus.style


def _describes_a_name(pair: Pair) -> bool:
    """A dictionary glosses Ampère as "French surname", which is no translation."""
    return pair.note == "prop" and len(pair.english) > len(pair.french)
