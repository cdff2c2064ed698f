"""A scansion in words: where the line leaves its metre, and which of the metre's licences it takes."""

from collections.abc import Iterator

from rimeur.fsa.placing import CLASHES, EXTRA, MISSING, OVERRUNS
from rimeur.fsa.scansion import Scansion
from rimeur.rhyme.english_syllables import ELISIONS, SOUNDED


def departures(scansion: Scansion) -> Iterator[str]:
    passed = 0
    for word, placing in zip(scansion.words, scansion.placings, strict=True):
        where = f'"{word.written}" (syllable {passed + 1})'
        passed += placing.way.heard
        if MISSING in placing.steps:
            yield f"a syllable is missing {'before' if placing.steps[0] == MISSING else 'in'} {where}"
        if extra := placing.steps.count(EXTRA):
            yield f"{_syllables(extra)} too many at {where}"
        if CLASHES in placing.steps:
            yield f"{where} is stressed against the beat" if "1" in placing.way.beats else f"a beat falls on {where}"
        if placing.way.change == SOUNDED:
            yield f"{where} needs its ending sounded as a syllable"
    if overrun := _overrun(scansion):
        yield f"{_syllables(overrun + _is_feminine(scansion))} too many at the end"
    if scansion.shortfall:
        yield f"{_syllables(scansion.shortfall)} short at the end"


def licences(scansion: Scansion) -> Iterator[str]:
    plain, pattern = scansion.meter.patterns[0][0], scansion.pattern
    feminine = _is_feminine(scansion)
    clipped = len(pattern) - feminine < len(plain)
    if scansion.words and clipped and plain.startswith("0"):
        yield "headless"
    elif scansion.words and pattern[0] != plain[0]:
        yield "inverted first foot"
    if feminine and not scansion.shortfall and not _overrun(scansion):
        yield "feminine ending"
    elif not scansion.shortfall and clipped and plain.startswith("1"):
        yield "catalectic"
    for word, placing in zip(scansion.words, scansion.placings, strict=True):
        if placing.way.change in ELISIONS:
            yield f'elision in "{word.written}"'


def _is_feminine(scansion: Scansion) -> bool:
    plain = scansion.meter.patterns[0][0]
    return plain.startswith("0") and plain[-1] != scansion.pattern[-1]


def _overrun(scansion: Scansion) -> int:
    return sum(placing.steps.count(OVERRUNS) for placing in scansion.placings)


def _syllables(count: int) -> str:
    return "a syllable" if count == 1 else f"{count} syllables"
