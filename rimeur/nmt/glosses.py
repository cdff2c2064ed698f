"""A dictionary's glosses, spread over the inflected forms of its lemmas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import lemminflect

from rimeur.data.corpus import Pair
from rimeur.nmt.french_forms import Tags, inflected_forms
from rimeur.nmt.table_words import is_english_word, is_french_word

Weights = dict[str, float]
"""English word -> weight"""
Lemmas = dict[tuple[str, str], Weights]
"""(French lemma, part of speech) -> its glosses"""

_PHRASE_HEAD_WEIGHT = 0.3
_REFLEXIVE_PRONOUNS = (["se"], ["s'"])
_PREPOSITIONS = frozenset("of for in on to with at from by".split())  # noqa: SIM905
_LIGHT_VERBS = frozenset("be become get go make have take give put do come set let turn keep grow".split())  # noqa: SIM905


def read_lemmas(dictionary: Iterable[Pair]) -> Lemmas:
    """Gather one-word lemmas, and reflexive verbs. A gloss of several words gives its head, at less weight."""
    lemmas: Lemmas = defaultdict(dict)
    for entry in dictionary:
        french = entry.french[1:] if entry.note == "v" and entry.french[:1] in _REFLEXIVE_PRONOUNS else entry.french
        gloss = (_head(entry.english, entry.note) or "").lower()
        if len(french) == 1 and is_french_word(french[0].lower()) and is_english_word(gloss):
            glosses = lemmas[french[0].lower(), entry.note]
            glosses[gloss] = max(glosses.get(gloss, 0), 1 if len(entry.english) == 1 else _PHRASE_HEAD_WEIGHT)
    return lemmas


def glossed_forms(lemma: str, part_of_speech: str, glosses: Mapping[str, float]) -> Iterator[tuple[str, Weights]]:
    """Yield the lemma and each of its forms, with the glosses inflected to match."""
    yield lemma, dict(glosses)
    for form, tags in inflected_forms(lemma, part_of_speech):
        inflected: Weights = defaultdict(float)
        for gloss, weight in glosses.items():
            for rank, word in enumerate(_english_forms(gloss, tags)):
                inflected[word] += weight / 3**rank
        yield form, inflected


@cache
def english_lemma(word: str, part_of_speech: str) -> str | None:
    """The lemma of `word` as a noun, adjective or verb; None if it is not known to be one."""
    universal = {"n": "NOUN", "adj": "ADJ", "v": "VERB"}.get(part_of_speech)
    lemmas = lemminflect.getAllLemmas(word).get(universal, ())
    return word if word in lemmas else next(iter(lemmas), None)


@cache
def _english_forms(gloss: str, tags: Tags) -> list[str]:
    forms = (form for tag in tags for form in lemminflect.getInflection(gloss, tag, inflect_oov=False)[:1])
    return list(dict.fromkeys(filter(is_english_word, forms))) or [gloss]


def _head(gloss: list[str], part_of_speech: str) -> str | None:
    if len(gloss) == 1:
        return gloss[0]
    if "-" in gloss:
        return None
    if part_of_speech == "n":
        return gloss[0] if _PREPOSITIONS.intersection(gloss) else gloss[-1]
    return gloss[0] if part_of_speech == "v" and gloss[0] not in _LIGHT_VERBS else None
