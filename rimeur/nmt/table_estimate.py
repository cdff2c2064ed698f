"""From link counts and a dictionary to a t-table."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rimeur.data.corpus import Pair
from rimeur.nmt.french_forms import inflected_forms
from rimeur.nmt.glosses import Lemmas, Weights, english_lemma, glossed_forms, read_lemmas
from rimeur.nmt.link_counts import LinkCounts
from rimeur.nmt.link_pruning import trusted_links
from rimeur.nmt.table_words import is_english_word, is_french_word
from rimeur.nmt.ttable import TTable

_Links = Mapping[str, Mapping[str, int]]

_MOST_ENTRIES = 20
_MOST_ENTRIES_UNSEEN = 5
_LEAST_PROBABILITY = 0.002
_UNSEEN_OCCURRENCES = 0.1
"""What a form that the text lacks counts for in P(French | English)."""
_STEPS_PER_HALVING = 6
"""Probabilities are rounded down to these steps, which lets each be stored in one byte."""


def estimate_table(counts: LinkCounts, dictionary: Iterable[Pair] = ()) -> TTable:
    lemmas = read_lemmas(dictionary)
    links = trusted_links(counts, _glosses_by_form(lemmas, {}))
    glosses = _glosses_by_form(_with_text_senses(lemmas, links, counts.english), links)
    forward = {
        french: _best(_blend(links.get(french, {}), glosses.get(french, {})), seen=french in counts.french)
        for french in {*links, *glosses}
    }
    occurrences = {french: counts.french[french] or _UNSEEN_OCCURRENCES for french in forward}
    english_mass: Weights = defaultdict(float)
    for french, row in forward.items():
        for english, p in row.items():
            english_mass[english] += p * occurrences[french]
    return TTable.from_translations(
        {
            french: [(e, _rounded(p), _rounded(p * occurrences[french] / english_mass[e])) for e, p in row.items()]
            for french, row in forward.items()
        },
        {word: count for word, count in counts.french.items() if is_french_word(word)},
        {word: count for word, count in counts.english.items() if is_english_word(word)},
    )


def _with_text_senses(lemmas: Lemmas, links: _Links, english_counts: Counter[str]) -> Lemmas:
    """Weigh each lemma's glosses by their use in the text, and add the senses that the text gives its forms."""
    weighed: Lemmas = {}
    for (lemma, part_of_speech), glosses in lemmas.items():
        times: Counter[str] = Counter()
        forms_with: Counter[str] = Counter()
        for form in {lemma, *(form for form, _ in inflected_forms(lemma, part_of_speech))}:
            senses: Counter[str] = Counter()
            for english, count in links.get(form, {}).items():
                if sense := english_lemma(english, part_of_speech):
                    senses[sense] += count
            times.update(senses)
            forms_with.update(senses.keys())
        # One form alone may be another word's: "sommes" must not make "sommer" mean "be".
        shared = {sense: 0.0 for sense, forms in sorted(forms_with.items()) if forms > 1}
        # A gloss that is met nowhere else is jargon or a misspelling: a last resort.
        familiar = {e: weight for e, weight in glosses.items() if english_counts[e] or english_lemma(e, part_of_speech)}
        weighed[lemma, part_of_speech] = {
            gloss: weight + times[gloss] ** 0.75 / 2 for gloss, weight in ((shared | familiar) or glosses).items()
        }
    return weighed


def _glosses_by_form(lemmas: Lemmas, links: _Links) -> dict[str, Weights]:
    """Where lemmas share a form ("amers": bitter, or beacons), each weighs by the links that it explains."""
    by_form: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    for (lemma, part_of_speech), lemma_glosses in lemmas.items():
        for form, glosses in glossed_forms(lemma, part_of_speech, lemma_glosses):
            explained = sum(times for english, times in links.get(form, {}).items() if english in glosses)
            scale = (1 + explained) / sum(glosses.values())
            for english, weight in glosses.items():
                by_form[form][english] += weight * scale
    return dict(by_form)


def _blend(links: Mapping[str, int], glosses: Weights) -> Weights:
    """P(English | French). The glosses count as a few links, so they rule rare words and only season common ones."""
    weights: Weights = defaultdict(float, links)
    gloss_links, gloss_total = 2 + math.sqrt(sum(links.values())) / 2, sum(glosses.values())
    for english, weight in glosses.items():
        weights[english] += gloss_links * weight / gloss_total
    total = sum(weights.values())
    return {english: weight / total for english, weight in weights.items()}


def _best(row: Weights, *, seen: bool) -> Weights:
    ranked = sorted(row.items(), key=lambda entry: (-entry[1], entry[0]))
    return {e: p for e, p in ranked[: _MOST_ENTRIES if seen else _MOST_ENTRIES_UNSEEN] if p >= _LEAST_PROBABILITY}


def _rounded(probability: float) -> float:
    return 2 ** (math.floor(math.log2(probability) * _STEPS_PER_HALVING) / _STEPS_PER_HALVING)
