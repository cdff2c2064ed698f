"""ARPAbet pronunciations, and the spelling under which English words are looked up."""

import re
import unicodedata

Pronunciation = tuple[str, ...]
"""ARPAbet phones. A vowel ends in its stress: 0 none, 1 primary, 2 secondary."""

_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ`´", "'")
    | dict.fromkeys("‐‑", "-")
    | {"œ": "oe", "æ": "ae", "ß": "ss", "ð": "th", "þ": "th", "ŋ": "ng", "\u00ad": ""}
)


def parse(phones: str) -> Pronunciation:
    return tuple(phones.split())


def is_vowel(phone: str) -> bool:
    return phone[-1] in "012"


def stresses(pronunciation: Pronunciation) -> str:
    """One digit a syllable: 0 unstressed, 1 primary, 2 secondary."""
    return "".join([phone[-1] for phone in pronunciation if phone[-1] in "012"])


def without_stress(pronunciation: Pronunciation) -> tuple[str, ...]:
    return tuple([phone.rstrip("012") for phone in pronunciation])


def demoted(pronunciation: Pronunciation) -> Pronunciation:
    """The word as the lesser half of a compound."""
    return tuple(phone.replace("1", "2") for phone in pronunciation)


def spelling_of(word: str) -> str:
    """Lower case, with straight apostrophes and no ligatures. Accents stay."""
    word = word.lower().translate(_PLAIN)
    return word if word.isascii() else unicodedata.normalize("NFKC", word).lower()


def without_accents(spelling: str) -> str:
    """Every Latin letter becomes one of a to z; other signs stay."""
    return "".join(sign if sign.isascii() else _base_letter(sign) for sign in spelling)


def _base_letter(sign: str) -> str:
    # Unicode does not decompose ø or ł, but their names tell: LATIN SMALL LETTER O WITH STROKE.
    named = re.fullmatch(r"LATIN .*?(\w)\w*(?: WITH .*)?", unicodedata.name(sign, ""))
    return named[1].lower() if named and named[1].isalpha() else "" if unicodedata.combining(sign) else sign
