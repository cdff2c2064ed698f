"""Telling the names in a French line from its other words."""

import re
import unicodedata
from collections.abc import Collection, Container

from rimeur.nmt.source import Source
from rimeur.nmt.ttable import TTable

_COMMONEST_NAME = 2000
_DETERMINERS = frozenset(
    "le la les l' un une du des au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre votre leur ô o".split()  # noqa: SIM905
)
_PROPER_SENSES = {
    "may": {"mai"},
    "march": {"mars"},
    "august": {"août", "aout"},
    "polish": {"polonais", "polonaise", "polonaises"},
}
"""Common English words, and the French that makes each a proper one."""
_ALSO_COMMON = frozenset(
    """almighty auditors barbarians basil bureau china commons council duchess god greens marguerite marines member
    pacific republic rue saint smith states turkey union united""".split()  # noqa: SIM905
)
"""Common words that the corpora mostly hold as names."""
_ORDINARY_ENDING = re.compile(r"(ants?|antes?|ent|ez|ait|ais|ons|ées?|és?|eux|euses?|er|ir|[âîû]n?t|ut|it)$")


def english_name(source: Source, item: int, has_capital: bool, table: TTable, capitals: Container[str]) -> str | None:
    """The English for a French word that is a name: itself, unless English has its own form (Londres)."""
    word = source.words[item]
    if len(word) < 2 or not (word[0].isupper() or source.text.isupper()):
        return None
    lower, count = word.lower(), table.french_count(word.lower())
    likely = [english.partition("'")[0] for english, chance, _ in table.translations(lower) if chance > 0.1]
    if not likely:
        is_unknown = not table.translations(lower)
        return lower if is_unknown and (has_capital or not _ORDINARY_ENDING.search(lower)) else None
    # After an article, a capital personifies: le Loup, la Mort.
    after_article = item > 0 and source.words[item - 1].lower() in _DETERMINERS
    if after_article and any(english not in capitals and english != lower for english in likely):
        return None
    if unaccented(likely[0]) == unaccented(lower):
        return likely[0] if has_capital or likely[0] in capitals else None
    if likely[0] in capitals and (has_capital or count > 2) and count < _COMMONEST_NAME:
        return likely[0]
    if has_capital and not after_article:
        proper = (english for english in likely if english in capitals or english == lower)
        return next(proper, lower if count < 3 else None)
    return None


def cased_by_sense(english: str, french: Collection[str]) -> str | None:
    """The form of a word whose capital depends on the French words that it translates: May, a turkey."""
    if not _PROPER_SENSES.get(english, set()).isdisjoint(map(str.lower, french)):
        return english.capitalize()
    return english if english in _ALSO_COMMON and french and all(map(str.islower, french)) else None


def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
