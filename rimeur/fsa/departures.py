"""A scansion in words: where the line leaves its metre, and which of the metre's licences it takes."""

from collections.abc import Iterator

from rimeur.fsa.placing import CLASHES, EXTRA, MISSING, OVERRUNS
from rimeur.fsa.scansion import Scansion
from rimeur.rhyme.english_syllables import ELISIONS, SOUNDED


def departures(scansion: Scansion) -> Iterator[str]:
    passed = 0
    for word, placing in zip(scansion.words, scansion.placings, strict=True):
        where = f'"{word.spelling}" (syllable {passed + 1})'
        passed += placing.way.heard
        if MISSING in placing.steps:
            yield f"a syllable is missing {'before' if placing.steps[0] == MISSING else 'in'} {where}"
        if extra := placing.steps.count(EXTRA):
            yield f"{_syllables(extra)} too many at {where}"
        if CLASHES in placing.steps:
            yield f"{where} is stressed against the beat" if "1" in placing.way.beats else f"a beat falls on {where}"
        if placing.way.change == SOUNDED:
            yield f"{where} needs its ending sounded as a syllable"
    if overrun := sum(placing.steps.count(OVERRUNS) for placing in scansion.placings):
        yield f"{_syllables(overrun)} too many at the end"
    if scansion.shortfall:
        yield f"{_syllables(scansion.shortfall)} short at the end"


def licences(scansion: Scansion) -> Iterator[str]:
    plain, pattern = scansion.meter.patterns[0][0], scansion.pattern
    if pattern != plain and plain.startswith("0"):
        feminine = pattern.endswith("0")
        if len(pattern) - feminine < len(plain):
            yield "headless"
        elif pattern[0] != plain[0]:
            yield "inverted first foot"
        if feminine:
            yield "feminine ending"
    elif pattern != plain:
        if pattern[0] != plain[0]:
            yield "inverted first foot"
        if len(pattern) < len(plain):
            yield "catalectic"
    for word, placing in zip(scansion.words, scansion.placings, strict=True):
        if placing.way.change in ELISIONS:
            yield f'elision in "{word.spelling}"'


def _syllables(count: int) -> str:
    return "a syllable" if count == 1 else f"{count} syllables"
