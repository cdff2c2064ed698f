"""BLEU and ROUGE for new poems, which have no reference of their own: each line is held against a store of lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from sacrebleu.metrics import BLEU

from rimeur.data.poem_corpora import telling_lines
from rimeur.evaluation.poem_sets import Words, poem_words, symbol_lines
from rimeur.poem import Poem

ORDER = 4
_Occurrence = tuple[tuple[str, ...], int]


class LineStore:
    """The nth poem scored never meets the store's nth poem, nor another copy of that one.

    So the store's own poems can be scored, and a poem written like one gains nothing by copying it.
    """

    def __init__(self, poems: Sequence[Poem]) -> None:
        owned = [(number, line) for number, poem in enumerate(poems) for line in poem_words(poem)]
        self.lines, self._owners = [line for _, line in owned], np.array([number for number, _ in owned])
        self._holders: dict[_Occurrence, set[int]] = defaultdict(set)
        for number, line in owned:
            for occurrence in _occurrences(line):
                self._holders[occurrence].add(number)
        telling = [telling_lines(symbol_lines(poem)) for poem in poems]
        self._copies = [{n, *(m for m, other in enumerate(telling) if own & other)} for n, own in enumerate(telling)]

    def bleu(self, poems: Sequence[Words]) -> float:
        """Corpus BLEU with every stored line as a reference. Some have any usual length, so brevity costs nothing."""
        matched, totals = [0] * ORDER, [0] * ORDER
        for poem, copies in zip(poems, self._copies, strict=False):
            for gram, count in (occurrence for line in poem for occurrence in _occurrences(line)):
                totals[len(gram) - 1] += 1
                matched[len(gram) - 1] += not self._holders.get((gram, count), set()) <= copies
        return float(BLEU.compute_bleu(matched, totals, totals[0], totals[0], smooth_method="exp").score)

    def rouge(self, poems: Sequence[Words]) -> float:
        """The mean over lines of the ROUGE-L F1 with the nearest stored line."""
        best = []
        for poem, copies in zip(poems, self._copies, strict=False):
            # Indel similarity is 2 LCS / (m + n), which is that F1.
            scores = cdist(poem, self.lines, scorer=Indel.normalized_similarity)
            best += scores.max(axis=1, initial=0, where=~np.isin(self._owners, list(copies))).tolist()
        return 100 * fmean(best or [0])


def _occurrences(line: list[str]) -> Iterator[_Occurrence]:
    """Each n-gram with how often the line has had it, so that a repeat is matched only by a repeat."""
    grams = Counter(tuple(line[n : n + size]) for size in range(1, ORDER + 1) for n in range(len(line) - size + 1))
    return ((gram, count) for gram, total in grams.items() for count in range(total))
