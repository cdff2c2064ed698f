"""Telling translations from the stray links that loose sentences leave, above all on rare words."""

from collections import Counter
from collections.abc import Collection, Mapping

from rimeur.nmt.aligner import STEM_LETTERS
from rimeur.nmt.link_counts import LinkCounts
from rimeur.nmt.table_words import is_english_word, is_french_word

_LEAST_LIFT = 30
"""How many times commoner an English word must be among a French word's links than in the whole text."""
_MAJOR_SHARE, _MAJOR_LINKS = 0.05, 5
"""A link this frequent needs no lift, which words such as *the* can never reach."""
_RARE_FRENCH, _RARE_ENGLISH = 3, 30
"""At or below these counts two words seldom meet by chance, so one link is evidence."""
_LONGEST_SUFFIX = 4
"""*Nightly* is kin to the gloss *night*; *nightshirt* is not."""
_LOANWORD_SHARE = 0.25
"""Below this share, a French word linked to itself was merely left untranslated."""


def trusted_links(counts: LinkCounts, glosses: Mapping[str, Collection[str]]) -> dict[str, dict[str, int]]:
    """Keep the links between words that the dictionary, their spelling, or their frequency vouches for."""
    stem_links = Counter(_stems(french, english) for french, links in counts.links.items() for english in links)
    english_total = counts.english.total()
    trusted: dict[str, dict[str, int]] = {}
    for french in filter(is_french_word, counts.links):
        links, known = counts.links[french], glosses.get(french, ())
        unglossed_and_rare = not known and counts.french[french] <= _RARE_FRENCH
        total = links.total()
        trusted[french] = {}
        for english in filter(is_english_word, links):
            times, english_count = links[english], counts.english[english]
            share = times / total
            if english == french and english not in known and share < _LOANWORD_SHARE:
                continue
            repeated = times > 1 or stem_links[_stems(french, english)] > 1
            if (
                any(_is_kin(english, word) for word in (french, *known))
                or (share >= _MAJOR_SHARE and times >= _MAJOR_LINKS)
                or (repeated and share * english_total >= _LEAST_LIFT * english_count)
                or (unglossed_and_rare and english_count <= _RARE_ENGLISH)
            ):
                trusted[french][english] = times
    return trusted


def _stems(french: str, english: str) -> tuple[str, str]:
    return french[:STEM_LETTERS], english[:STEM_LETTERS]


def _is_kin(english: str, word: str) -> bool:
    return english[:STEM_LETTERS] == word[:STEM_LETTERS] and len(english) <= len(word) + _LONGEST_SUFFIX
