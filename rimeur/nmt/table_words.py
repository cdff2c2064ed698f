"""Which tokens a t-table holds: whole words as `rimeur.words` splits them, and no marks or numerals."""

from functools import cache

from rimeur.words import MARKS, english_words, french_words


@cache
def is_french_word(token: str) -> bool:
    # An elided word keeps its apostrophe only before another word.
    return _is_spelled(token) and french_words(f"{token} a") == [token, "a"]


@cache
def is_english_word(token: str) -> bool:
    return _is_spelled(token) and english_words(token) == [token]


def _is_spelled(token: str) -> bool:
    return token not in MARKS and not token.isdigit()
