"""English as it was printed before 1700: loue, vpon, ioy, warre, beautie, th'expense."""

import re
from functools import lru_cache

from rimeur.rhyme.beats import is_common
from rimeur.rhyme.english import in_dictionary

_CHANGES = [
    (re.compile(old), new)
    for old, new in (
        (r"(?<=[aeioulr])u(?=[aeiouy'])", "v"),
        (r"^v(?=[^aeiouy])", "u"),
        (r"(?:^|(?<=^[er][en]))i(?=[aeou])", "j"),
        (r"(?<=\w\w)e(?=s?$)", ""),
        (r"([^aeiou])\1e?(?=s?$)", r"\1"),
        (r"ie$", "y"),
        (r"(?<=[aeou])yes$", "ys"),
        (r"y(?=\w)", "i"),
        (r"aun", "an"),
        (r"ee(?=[^aeiou])", "ea"),
        (r"ow(?=[nlrtd])", "ou"),
        (r"(?<=[^aeiou])d$|'d$", "ed"),
    )
]
_ELIDED_WORD = re.compile(r"^th?'(?=[aeiouh])")
_MOST_CHANGES = 3
_LONGEST_WORD = 20


@lru_cache(maxsize=1 << 16)
def modern_spelling(spelling: str) -> str:
    """The everyday word that the fewest changes give; or the word itself, if it is one already or none is found."""
    spelling = _ELIDED_WORD.sub("", spelling)
    spellings = [spelling]
    for _ in range(_MOST_CHANGES + 1 if len(spelling) <= _LONGEST_WORD else 0):
        if modern := next(filter(is_everyday, spellings), None):
            return modern
        changed = (old.sub(new, each) for each in spellings for old, new in _CHANGES if old.search(each))
        spellings = list(dict.fromkeys(changed))
    return spelling


@lru_cache(maxsize=1 << 16)
def is_everyday(spelling: str) -> bool:
    return is_common(spelling) and in_dictionary(spelling)
