"""Which English words a French line supports, and how strongly: the paper's two biases, and names and numbers."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from rimeur.nmt.cues import uncued
from rimeur.nmt.names import english_name, unaccented
from rimeur.nmt.source import Source
from rimeur.nmt.ttable import TTable
from rimeur.rhyme.english import in_dictionary
from rimeur.words import MARKS, PAUSES, capitalised, french_words

_FAINTEST_LINK = 0.002
_COMMON, _RARITY_RANGE, _HIGHEST_RARITY = 4.5, 5.0, 1.6
_CONTENT_RARITY = 0.45
_COST_OF_A_LETTER = 3.0
_REMEMBERED_WORDS = 1 << 16
_NUMBER_WORDS = frozenset(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class SupportWeights:
    """In nats."""

    table: float = 2.3
    """For the likeliest translation of a word of rarity 1."""
    draft: float = 2.0
    filler: float = 2.0
    """Charged for a word of rarity 1, and refunded if the French supports it."""
    ending: float = 3.7
    """Earned by a line in metre that ends on a sure translation of one of its words."""
    name: float = 12.0
    crib: float = 5.0
    required: float = 40.0
    pause: float = 2.0
    comma: float = 0.3
    repeat: float = 4.0
    """Charged for saying a word again that the French says once."""
    uncued: float = 4.0
    """Charged for a denial, a person or a future that the French has no sign of."""


@dataclass
class Support:
    """One line's support. Items number its French words, and after them whatever else may be paid for once."""

    items: int
    uses_table: bool
    """Whether the table's words are favoured, and filler is charged."""
    gains: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    links: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    """How surely each English word translates each French word, from 0 to 1."""
    names: dict[str, str] = field(default_factory=dict)
    """How to print the words that take a capital from the French."""
    fines: dict[str, float] = field(default_factory=dict)
    """What this line is charged for a word, unless it comes to gain by it."""
    last_word: str | None = None
    """The word that the user ends the line on."""

    def add(self, word: str, item: int, gain: float) -> None:
        self.gains[word][item] = self.gains[word].get(item, 0.0) + gain

    def add_item(self, word: str, gain: float) -> None:
        self.add(word, self.items, gain)
        self.items += 1

    def strengths(self) -> Iterator[tuple[str, float]]:
        """Each word that the line favours, and how surely it translates a French one."""
        return ((word, max(links.values())) for word, links in self.links.items() if links and word in self.gains)

    def linked(self, word: str) -> int | None:
        """The French word that an English one most surely translates."""
        links = self.links.get(word)
        return max(links, key=links.__getitem__) if links else None


class Supporter:
    def __init__(self, table: TTable, weights: SupportWeights, capitals: Mapping[str, str]) -> None:
        """`capitals` gives the usual form of the English words that have one: names, days, nations."""
        self._table, self._weights = table, weights
        self._capitals = capitals
        self.is_known = table.is_common
        self._total = max(table.french_total, 1)
        self.charge = lru_cache(_REMEMBERED_WORDS)(self._charge)

    def _charge(self, english: str) -> float:
        return self._weights.filler * min(1.0, self._rarity(self._table.english_count(english)))

    def support(self, source: Source, use_table: bool) -> Support:
        support = Support(len(source.words), use_table)
        for item, (word, has_capital) in enumerate(zip(source.words, capitalised(source.words), strict=True)):
            if word in PAUSES and item < len(source.words) - 1:
                support.add(word, item, self._weights.comma if word == "," else self._weights.pause)
            elif word not in MARKS:
                self._support_word(support, source, item, has_capital)
        for word in uncued(source) if use_table else ():
            support.gains.pop(word, None)
            support.fines[word] = self._weights.uncued
        if source.numbers:
            self._support_numbers(support, source)
        return support

    def favour(self, support: Support, words: Iterable[str], trusted: bool = False) -> None:
        """Favour the words of a free translation: the model's own, or the user's crib, which is trusted more."""
        for word in words:
            if word in MARKS:
                continue
            rarity = min(1.0, self._rarity(self._table.english_count(word)))
            gain = (self._weights.crib if trusted else self._weights.draft) * (0.25 + 0.75 * rarity)
            gain += self._novelty(word) * trusted
            item = support.linked(word)
            if item is not None and item in support.gains[word]:
                support.add(word, item, gain)
            else:
                support.add_item(word, gain + self.charge(word) * support.uses_table)

    def require(self, support: Support, word: str) -> None:
        support.add_item(word, self._weights.required + self._novelty(word))

    def apply_glossary(
        self, support: Support, source: Source, glossary: Mapping[tuple[str, ...], tuple[str, ...]]
    ) -> None:
        """A glossary's words replace the table's, and are held to as firmly as required words."""
        words = tuple(word.lower() for word in source.words)
        for start, end in combinations(range(len(words) + 1), 2) if glossary else ():
            if english := glossary.get(words[start:end]):
                for gains in support.gains.values():
                    for item in range(start, end):
                        gains.pop(item, None)
                for word in english:
                    self.require(support, word)
                    support.links[word].update(dict.fromkeys(range(start, end), 1.0))

    def lost(self, source: Source, support: Support, english: Sequence[str]) -> tuple[str, ...]:
        """The French content words that nothing in the English translates."""
        said = {item for word in english for item in support.links.get(word, ())}
        sayable = {item for links in support.links.values() for item in links}
        return tuple(
            word
            for item, word in enumerate(source.words)
            if item in sayable - said and self._rarity(self._table.french_count(word.lower())) >= _CONTENT_RARITY
        )

    def _support_word(self, support: Support, source: Source, item: int, has_capital: bool) -> None:
        word = source.words[item]
        links = self._links(word.lower())
        if name := english_name(source, item, has_capital, self._table, self._capitals):
            links[name] = 1.0
            support.names[name] = word if name == word.lower() and not word.isupper() else name.capitalize()
            # An unknown word whose capital may only open the line is offered, and not insisted on.
            is_sure = has_capital or name in self._capitals or self._table.translations(word.lower())
            support.add(name, item, self._weights.name + self._novelty(name) / 2 if is_sure else self._weights.name / 2)
        elif len(links) > 1 and word.lower() in self._capitals:
            links.pop(word.lower(), None)  # The table learnt loup as itself from Saint-Loup.
        rarity = self._rarity(self._table.french_count(word.lower()))
        for english, strength in links.items():
            support.links[english][item] = strength
            if has_capital and strength > 0.6 and rarity > 0.2:
                support.names.setdefault(english, english.capitalize())
            if support.uses_table and english != name:
                refund = self.charge(english) * min(1.0, 2 * strength)
                support.add(english, item, self._weights.table * rarity * strength + refund)

    def _support_numbers(self, support: Support, source: Source) -> None:
        """Each number is one word of the lexicon, so that it comes whole. The network's own guess at it is barred."""
        written = set(french_words(source.text))
        stray = {word for word in _NUMBER_WORDS if written.isdisjoint(source.words[i] for i in support.links[word])}
        for word in stray:
            support.gains.pop(word, None)
        for number in source.numbers:
            phrase = number.replace("-", " - ")
            support.names[phrase] = number
            support.add_item(phrase, self._weights.required + _COST_OF_A_LETTER * len(phrase) / 2)
            support.links[phrase].update({i: 1.0 for word in stray for i in support.links[word]})
        support.fines.update(dict.fromkeys(stray, math.inf))

    def _links(self, french: str) -> dict[str, float]:
        entries = self._table.translations(french)
        if not entries:
            return {cognate: 0.7} if in_dictionary(cognate := unaccented(french)) else {}
        best = entries[0][1]
        shares = ((english, max(forward / best, backward / 4)) for english, forward, backward in entries)
        return {e: 1 - math.log(share) / math.log(_FAINTEST_LINK) for e, share in shares if share > _FAINTEST_LINK}

    def _novelty(self, english: str) -> float:
        """About what the model will charge for spelling out a word that it has hardly seen."""
        return _COST_OF_A_LETTER * len(english) * (self._table.english_count(english) < 3)

    def _rarity(self, count: int) -> float:
        """0 for the commonest function words, about 1 for a word met once in ten thousand."""
        return min(_HIGHEST_RARITY, max(0.0, (math.log(self._total / (count + 1)) - _COMMON) / _RARITY_RANGE))
