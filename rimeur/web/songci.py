"""A SongCi's lines as typed, checked against their cipai and cut into the pieces that the page marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from rimeur.errors import RimeurError
from rimeur.fsa.cipai import TONE_SIGNS, Cipai
from rimeur.fsa.cipai_text import cipai_poem, parse_cipai_draft
from rimeur.poem import Line, Poem
from rimeur.rhyme.chinese import HAN, LEVEL, OBLIQUE, readings
from rimeur.web.marking import Piece, with_lines

_CHARACTER = re.compile(f"[{HAN}]")
_CLASHES = {("1", TONE_SIGNS[LEVEL]): "level", ("0", TONE_SIGNS[OBLIQUE]): "oblique"}
"""For a character's tone and a place's sign that disagree, the tone that is wanted."""

Characters = list[str | None]
"""None is a gap."""


def typed_characters(text: str, index: int, cipai: Cipai) -> Characters:
    """One for each place in the line, or none if all are open."""
    kept = parse_cipai_draft("?\n" * index + (text.strip() or "?"), cipai)
    if kept.keys() - {index}:
        raise RimeurError(f"line {index + 1} holds more than one line of {cipai.name}")
    return kept.get(index, [])


def scanned_songci(texts: Sequence[str], cipai: Cipai) -> Poem:
    """With each line's tones, and its faults of length, tone and rhyme."""
    characters, misfits = zip(*(_read(text, index, cipai) for index, text in enumerate(texts)), strict=True)
    poem = cipai_poem(cipai, [[each or "□" for each in line] for line in characters])
    placed: list[Characters] = [[] if misfit else line for line, misfit in zip(characters, misfits, strict=True)]
    lines = []
    for index, line in enumerate(poem.lines):
        faults = (misfits[index],) if misfits[index] else tuple(_faults(placed, line, index, cipai))
        stress = "".join(compress(line.stress or "", characters[index]))
        lines.append(
            replace(line, text=texts[index], stress=stress or None, syllables=len(stress) or None, faults=faults)
        )
    return with_lines(poem, lines)


def character_pieces(text: str, stress: str | None) -> list[Piece]:
    places = [found.start() for found in _CHARACTER.finditer(text)]
    digits = dict(zip(places, stress or "", strict=False))
    return [Piece(character, digits.get(place), [place] == places[-1:]) for place, character in enumerate(text)]


def _read(text: str, index: int, cipai: Cipai) -> tuple[Characters, str | None]:
    """The characters, and why they do not fit the line."""
    try:
        return typed_characters(text, index, cipai), None
    except RimeurError as error:
        return _CHARACTER.findall(text), str(error)


def _faults(placed: Sequence[Characters], line: Line, index: int, cipai: Cipai) -> Iterator[str]:
    pattern = cipai.lines[index]
    for character, digit, sign in zip(placed[index], line.stress or "", pattern.tones, strict=False):
        if wanted := _CLASHES.get((digit, sign)):
            yield f"{character} stands where the tone must be {wanted}"
    group = [n for n in range(index + 1) if pattern.group is not None and cipai.lines[n].group == pattern.group]
    endings = {n: last for n in group for last in placed[n][-1:] if last}
    if index in endings and (first := min(endings)) < index and not _rhymes(endings[first]) & _rhymes(endings[index]):
        yield f"{endings[index]} does not rhyme with {endings[first]} (line {first + 1})"


def _rhymes(character: str) -> set[int]:
    return {reading.rhyme for reading in readings(character) if reading.rhyme}
