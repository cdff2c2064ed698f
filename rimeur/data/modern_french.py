"""Old spelling, typed speech and missing accents, rewritten as the standard French that the translator knows."""

from collections.abc import Callable

from rimeur.data.french_accents import restore_accents
from rimeur.data.old_spelling import respell_old_words
from rimeur.data.typed_speech import expand_speech


def modernise(words: list[str], is_known: Callable[[str], bool]) -> list[str]:
    """Rewrite the output of `french_words`, keeping capitals. Whatever may be good French is left alone.

    `is_known` says whether a lower-case word is common in the training text. The more words are given at once, the
    better old or unaccented text is told from rare modern words; lines may be joined with `LINE_BREAK`.
    """
    return restore_accents(expand_speech(respell_old_words(words, is_known), is_known), is_known)
