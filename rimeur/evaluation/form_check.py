"""An independent check of metre and rhyme. It reads printed text against CMUdict and shares no code with `fsa`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

import pronouncing

from rimeur.poem import Line, Poem

_FEET = {"iambic": "01", "trochaic": "10", "anapestic": "001", "dactylic": "100"}
_COUNTS = {
    f"{prefix}meter": n for n, prefix in enumerate(("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa"), 1)
}
_WORD = re.compile(r"'?[^\W_]+(?:'[^\W_]+)*'?")


@dataclass
class FormReport:
    """Lines and rhyming pairs that hold a word outside CMUdict are counted apart."""

    lines: int = 0
    unchecked_lines: int = 0
    pairs: int = 0
    unchecked_pairs: int = 0
    unmetrical: list[str] = field(default_factory=list)
    false_rhymes: list[tuple[str, str]] = field(default_factory=list)

    def summary(self) -> Iterator[str]:
        for name, checked, faults, apart in (
            ("lines in metre", self.lines, self.unmetrical, self.unchecked_lines),
            ("pairs that rhyme", self.pairs, [" / ".join(pair) for pair in self.false_rhymes], self.unchecked_pairs),
        ):
            if checked or apart:
                yield f"{name}: {checked - len(faults)} of {checked} ({apart} more hold a word outside CMUdict)"
                yield from (f"  not: {fault}" for fault in faults)

    def add(self, poem: Poem) -> None:
        """Check each line against its `meter`, and each stanza against its `scheme`, strictly."""
        for line in poem.lines:
            if line.meter is None:
                continue
            if not all(map(_phones, _words(line.text))):
                self.unchecked_lines += 1
                continue
            self.lines += 1
            if not _endings(line):
                self.unmetrical.append(line.text)
        for first, second in _rhyming_pairs(poem):
            if not (_phones(_words(first.text)[-1]) and _phones(_words(second.text)[-1])):
                self.unchecked_pairs += 1
                continue
            self.pairs += 1
            if not _rhyme(first, second):
                self.false_rhymes.append((first.text, second.text))


def scans(text: str, meter: str) -> bool:
    return bool(_endings(Line(text, meter=meter)))


def rhymes(first: str, second: str) -> bool:
    """Whether two lines end in a strict rhyme, in any pronunciation."""
    return _rhyme(Line(first), Line(second))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'")) or [""]


def _phones(word: str) -> list[str]:
    return list(pronouncing.phones_for_word(word) or pronouncing.phones_for_word(word.strip("'")))


def _templates(meter: str) -> set[str]:
    foot, _, count = meter.partition("-")
    if foot not in _FEET:
        return {meter}
    feet = _COUNTS.get(count) or int(count)
    line = _FEET[foot] * feet
    lines = {line, line.removeprefix("0")}
    if len(_FEET[foot]) == 2:
        lines.add(line[1] + line[0] + line[2:])
    if line.endswith("1"):
        return lines | {template + "0" for template in lines}
    return lines | {template[:-1] for template in lines} | {template.rstrip("0") for template in lines}


def _endings(line: Line) -> set[str]:
    """The pronunciations of the last word with which the line scans."""
    *inner, last = _words(line.text)
    found = set()
    for template in _templates(line.meter or ""):
        places = {0}
        for word in inner:
            places = {end for start in places for _, end in _placings(word, template, start)}
        found |= {
            phones for start in places for phones, end in _placings(last, template, start) if end == len(template)
        }
    return found


def _placings(word: str, template: str, start: int) -> Iterator[tuple[str, int]]:
    for phones in _phones(word):
        stresses = pronouncing.stresses(phones)
        beats = template[start : start + len(stresses)]
        if len(beats) == len(stresses) and _fits(word, stresses, beats):
            yield phones, start + len(stresses)


def _fits(word: str, stresses: str, beats: str) -> bool:
    if len(stresses) == 1:
        return not (word in ("a", "an", "the") and beats == "1")
    for place, (stress, beat) in enumerate(zip(stresses, beats, strict=True)):
        neighbours = stresses[max(place - 1, 0) : place] + stresses[place + 1 : place + 2]
        if (stress, beat) == ("1", "0") and "1" not in neighbours:
            return False
        if (stress, beat) == ("0", "1") and neighbours.strip("0"):
            return False
    return True


def _rhyming_pairs(poem: Poem) -> Iterator[tuple[Line, Line]]:
    """Past Z a letter is used again, so one that returns after a dozen others have begun is a new rhyme."""
    groups: dict[tuple[str, int], list[Line]] = defaultdict(list)
    begun: dict[str, int] = {}
    last_heard: dict[str, int] = {}
    for stanza in poem.stanzas:
        for letter, line in zip(stanza.scheme or "", stanza.lines, strict=False):
            if letter != "x":
                if letter not in begun or len(groups) - last_heard[letter] > 12:
                    begun[letter] = len(groups)
                groups[letter, begun[letter]].append(line)
                last_heard[letter] = len(groups)
    for lines in groups.values():
        yield from ((a, b) for a, b in combinations(lines, 2) if _words(a.text) != _words(b.text) or not a.source)


def _rhyme(first: Line, second: Line) -> bool:
    words = [_words(line.text)[-1] for line in (first, second)]
    sounds = [(_endings(line) or _phones(word)) for line, word in zip((first, second), words, strict=True)]
    return words[0] != words[1] and any(_sounds_rhyme(a, b) for a in sounds[0] for b in sounds[1])


def _sounds_rhyme(first: str, second: str) -> bool:
    """The same from the last stressed vowel on, and neither a homophone nor a compound of the other."""
    bare = [re.sub(r"\d", "", phones).split() for phones in (first, second)]
    parts = [re.sub(r"\d", "", pronouncing.rhyming_part(phones)).split() for phones in (first, second)]
    if parts[0] != parts[1]:
        return False
    shorter, longer = sorted(bare, key=len)
    if longer[-len(shorter) :] != shorter:
        return True
    added = longer[: -len(shorter)]
    # Flight adds a consonant to light and rhymes with it; tonight adds a syllable to night.
    return bool(added) and (shorter == parts[0] or added[-1][0] not in "AEIOU")
