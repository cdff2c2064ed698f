"""French lines as the translator reads them: standard words, numbers spelled out, neighbours attached."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rimeur.data.modern_french import modernise
from rimeur.rhyme.french_numbers import spell_numbers, spelled_in_english
from rimeur.words import LINE_BREAK, MARKS, PAUSES, french_words


@dataclass(frozen=True)
class Source:
    text: str
    words: list[str]
    before: list[str]
    after: list[str]
    numbers: list[str]
    """The English for each number that the line writes in figures."""

    @property
    def mark(self) -> str:
        """The punctuation that ends the line, and will end its translation."""
        return self.words[-1] if self.words and self.words[-1] in PAUSES else ""

    @property
    def sentence(self) -> str:
        """The standard words as running text, for a model with a tokeniser of its own."""
        return re.sub(r"(?<=['-]) | (?=[,.-])", "", " ".join(self.words))

    @property
    def wording(self) -> tuple[str, ...]:
        """What a refrain keeps each time it returns."""
        return tuple(word.lower() for word in self.words if word not in MARKS)


def read_sources(lines: Sequence[str], is_known: Callable[[str], bool]) -> list[Source]:
    split = [_words(line) for line in lines]
    # Old or unaccented spelling shows in the poem as a whole, and seldom in one line.
    joined = modernise([word for words in split for word in (*words, LINE_BREAK)], is_known)
    standard = [[], *_lines(joined), []]
    return [
        Source(text, words, before, after, spelled_in_english(text))
        for text, before, words, after in zip(lines, standard[:-2], standard[1:-1], standard[2:], strict=True)
    ]


def _words(line: str) -> list[str]:
    words = french_words(spell_numbers(line).replace(LINE_BREAK, ","))
    later = [word for word in words[1:] if word not in MARKS]
    # In a line of capitals, or one set like a title, a capital marks no name.
    if line.isupper() or (len(later) > 2 and all(word[0].isupper() for word in later) and "," not in words[:-1]):
        return [word.lower() for word in words]
    return words


def _lines(words: list[str]) -> Iterator[list[str]]:
    line: list[str] = []
    for word in words:
        if word == LINE_BREAK:
            yield line
            line = []
        else:
            line.append(word)
