"""What the rewriters of French share."""

from collections.abc import Callable

IsKnown = Callable[[str], bool]
"""Whether a lower-case word is common in the training text."""

LONGEST_WORD = 25


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def word_table(entries: str) -> dict[str, str]:
    """Read entries such as `chuis:je_suis`, where an underscore parts the words of the standard form."""
    return dict(entry.replace("_", " ").split(":") for entry in entries.split())


def cased_like(model: str, text: str) -> str:
    """Give lower-case text the capitals of the word that it replaces."""
    if model.isupper() and sum(map(str.isalpha, model)) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if model[0].isupper() else text


def word_at(words: list[str], index: int) -> str:
    """The lower-case word at a place, or nothing beyond either end."""
    return words[index].lower() if 0 <= index < len(words) else ""
