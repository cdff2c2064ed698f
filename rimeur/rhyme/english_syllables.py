"""The words of an English line, the ways that verse may say each, and the letters of their syllables."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rimeur.rhyme.english import Pronunciation, in_dictionary, pronunciations, stresses
from rimeur.rhyme.english_old_spelling import modern_spelling
from rimeur.rhyme.french_numbers import spelled_in_english
from rimeur.rhyme.phones import is_vowel, spelling_of

Span = tuple[int, int]
"""Where some characters start and end, as in a slice."""

SOUNDED = "sounded"
"""An ending given a syllable that it has lost since: despis-ed, o-ce-an."""
_MERGER = "merger"
ELISIONS = {
    "glide": re.compile(r"\| (?:IY0|UW0|OW0) (?:W )?\w+0"),
    _MERGER: re.compile(r"^(?:AY|AW|OY)[12] \| ER0(?: [ZD])?$"),
    "hiatus": re.compile(r"^\w+[12] \| (?:ER0|IH0 NG|AH0 L|.*0 .*0)"),
    "syncope": re.compile(r"^\w+[12] .*\| (?:ER0|\w+ [LNR]) \w+0"),
    "syllabic": re.compile(
        r"^(?:(?:\w+1 V|IH1 Z|(?:AA|AO|OW)1 L) \| \w+ N|(?:IY|EH)1 V \| \w+ L"
        r"|\w+ Z \| \w+ M|IH1 R \| \w+ T)(?: [ZDS])?$"
    ),
}
"""Where a syllable may be slurred away, as in rad-yant, flow'r, be'ng, murm'ring and heav'n. It follows the bar."""

_APOSTROPHE = "['’‘ʼ`´]"
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u00ad])+"
_CLITIC = rf"(?:{_APOSTROPHE}(?:[tsdm]|ll|ve|re|[lr]t|d?st)|{_APOSTROPHE} [st])(?!{_LETTERS}|{_APOSTROPHE})"
_WORD = re.compile(
    rf"(?i:{_CLITIC}|th?{_APOSTROPHE} (?=[aeiouh]))|"
    rf"(?P<word>{_APOSTROPHE}?{_LETTERS}(?:{_APOSTROPHE}{_LETTERS})*{_APOSTROPHE}?|\d{{1,12}}|&)"
)
_PAUSE = re.compile(r"[.!?…,;:—–―()]|--| - ")
_SPELLED_OUT = {"&": "and", "th'": "the"}

_VOWELS = "aeiouyàâäæéèêëîïôöœùûü"
_NUCLEUS = re.compile(rf"(?:(?<=q)u|(?<=g)u(?=[aeiy])|^y(?=[aeiou]))?([{_VOWELS}]+?(?=y[aeiou]|[^{_VOWELS}]|$)|y)")
_SILENT_E = re.compile(r"e(?:s|d|'s|s')?$|e(?=ly|less|ness|ful|ment|some|fore|thing|times?)")
_SLURRED_VOWEL = re.compile(r"[eoaiu](?=[rnl])")
_TWO_VOWELS = re.compile(r"(?<=[^i])(?=ing)|(?<=[iuy])(?=[aeo])|(?<=[eo])(?=[aeoiu])")
_CLOSE_CONSONANTS = re.compile(r"(?:[bcdfgpt]r|[bcfgp]l|[cpstw]h|qu|[^x'])$")


class Word(NamedTuple):
    spelling: str
    written: str
    span: Span
    after_pause: bool
    """Whether a mark of punctuation, or the start of the line, comes before it."""


class Saying(NamedTuple):
    sounds: Pronunciation
    change: str = ""
    """One of ELISIONS, SOUNDED, or nothing for a pronunciation as listed."""
    slurred: int | None = None
    """Which syllable of the full word is still heard, though it takes no place in the metre."""


def line_words(text: str) -> list[Word]:
    """The words that can be said. What elision has left with no syllable is left out: th' air, 't is, I 've."""
    words: list[Word] = []
    for match in _WORD.finditer(text):
        spelling = _spelling(match["word"] or "")
        if pronunciations(spelling):
            after_pause = not words or bool(_PAUSE.search(text, words[-1].span[1], match.start()))
            words.append(Word(spelling, match["word"], match.span("word"), after_pause))
    return words


def last_word(text: str) -> str:
    """The spelling of the last of `line_words`, or nothing."""
    return next(filter(pronunciations, map(_spelling, reversed(_WORD.findall(text)))), "")


@lru_cache(maxsize=1 << 16)
def sayings(spelling: str) -> tuple[Saying, ...]:
    """The listed pronunciations, then those of verse that give another pattern of stress."""
    modern = spelling if in_dictionary(spelling) else modern_spelling(spelling)
    listed = (*pronunciations(modern), *pronunciations(spelling))
    by_stress: dict[str, Saying] = {}
    for saying in (*map(Saying, listed), *(each for sounds in listed for each in _changed(spelling, sounds))):
        by_stress.setdefault(stresses(saying.sounds), saying)
    return tuple(by_stress.values())


def split_word(text: str, span: Span, count: int) -> list[Span]:
    """Cut a written word into `count` syllables."""
    start, end = span
    letters = "".join(letter.lower()[0] for letter in text[start:end]).replace("’", "'")
    return [(start + left, start + right) for left, right in pairwise(_cuts(letters, count))]


@lru_cache(maxsize=1 << 16)
def _spelling(written: str) -> str:
    if written.isdecimal():
        return " ".join(spelled_in_english(written))
    spelling = spelling_of(written)
    return _SPELLED_OUT.get(spelling) or re.sub("^'|(?<!s)'$", "", spelling)


def _changed(spelling: str, sounds: Pronunciation) -> Iterator[Saying]:
    vowels = [index for index, phone in enumerate(sounds) if is_vowel(phone)]
    for syllable, (before, index) in enumerate(pairwise(vowels), 1):
        if sounds[index][-1] == "0" and (elision := _elision(sounds[before:index], sounds[index:])):
            yield Saying(sounds[:index] + sounds[index + 1 :], elision, None if elision == _MERGER else syllable)
    if re.search("[aeiouy].*[^dte]ed$", spelling) and sounds[-2:-1] not in (("IH0",), ("AH0",), ("EH1",), ("EH2",)):
        yield Saying((*sounds[:-1], "IH0", "D"), SOUNDED)
    elif re.search("[cst]i(?:ons?|ous|ence|ent)$|ocean", spelling) and len(vowels) > 1:
        yield Saying((*sounds[: vowels[-1]], "IY0", *sounds[vowels[-1] :]), SOUNDED)


def _elision(before: Pronunciation, rest: Pronunciation) -> str | None:
    """How the unstressed vowel that opens `rest` may be lost. `before` runs from the previous vowel."""
    sounds = f"{' '.join(before)} | {' '.join(rest)}"
    return next((name for name, pattern in ELISIONS.items() if pattern.search(sounds)), None)


@lru_cache(maxsize=1 << 16)
def _cuts(letters: str, count: int) -> list[int]:
    if count == 1:
        return [0, len(letters)]
    nuclei = [match.span(1) for match in _NUCLEUS.finditer(letters)]
    while len(nuclei) > count:
        nuclei.remove(max(nuclei[1:], key=lambda nucleus: _silence(letters, nucleus, nucleus == nuclei[-1])))
    for place, (start, end) in reversed(list(enumerate(nuclei))):
        if len(nuclei) < count and end - start > 1 and (gap := _TWO_VOWELS.search(letters, start + 1)):
            nuclei[place : place + 1] = [(start, gap.end()), (gap.end(), end)] if gap.end() < end else [(start, end)]
    if len(nuclei) < count:  # The spelling hides a syllable, as in rhythm and 1914.
        return [-(-len(letters) * place // count) for place in range(count + 1)]
    onsets = [_CLOSE_CONSONANTS.search(letters, end, start) for (_, end), (start, _) in pairwise(nuclei)]
    return [
        0,
        *(onset.start() if onset else start for onset, (start, _) in zip(onsets, nuclei[1:], strict=True)),
        len(letters),
    ]


def _silence(letters: str, nucleus: Span, is_last: bool) -> int:
    """How likely a written vowel is to be no syllable."""
    start, end = nucleus
    if (
        end - start == 1
        and _SILENT_E.match(letters, start)
        and not re.search("[^aeiouyl]l$|[dt](?=$)", letters[:start])
    ):
        return 4
    if end - start == 1 and not is_last and _SLURRED_VOWEL.match(letters, start):
        return 2
    return 3 if letters[start:] in ("e", "ue", "es") and letters[start - 1] != "l" else int(letters[start] == "e")
