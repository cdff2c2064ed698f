"""Scanning a poem: its stresses, metres and rhymes, and what breaks a form that it should have."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from rimeur.errors import RimeurError
from rimeur.fsa.departures import departures, licences
from rimeur.fsa.meter import Meter, parse_meters
from rimeur.fsa.meter_finder import shipped_finder
from rimeur.fsa.named_forms import find_form
from rimeur.fsa.rhyme_check import ENGLISH, FRENCH, rhyme_faults, rhyme_kinds
from rimeur.fsa.scansion import Scansion, is_triple, shipped_weights
from rimeur.fsa.scheme import Groups, numbered, scheme_groups, scheme_letters
from rimeur.fsa.syllable_spans import syllable_spans
from rimeur.language import is_french, is_prose
from rimeur.poem import Line, Poem
from rimeur.reading import MAX_LINE_CHARACTERS, parse_poem
from rimeur.rhyme.english_old_spelling import is_everyday
from rimeur.rhyme.english_stress import spoken_stress
from rimeur.rhyme.english_syllables import line_words
from rimeur.rhyme.french_syllables import line_lengths

__all__ = ["scan", "scan_line", "scan_poem", "syllable_spans"]

_MOST_MISFITS = 0.25
"""A line with a greater share of its syllables at odds with its likeliest metre has no metre."""
_ENGLISH_SHARE, _LEAST_ENGLISH_SHARE, _ENOUGH_WORDS = 0.6, 0.3, 12
_SELDOM_FRENCH = re.compile(r"w|k|ght|sh|ings?$|[^p]ed$|th$|'[sd]$")


def scan(
    text: str, *, meter: str | None = None, rhyme: str | None = None, form: str | None = None, slant: bool = False
) -> Poem:
    """Scan an English or French poem. Each line's `faults` say how it breaks `meter`, `rhyme` or `form`.

    `meter` and `rhyme` override those of the named `form`. With `slant`, a slant rhyme keeps the scheme.
    """
    return scan_poem(parse_poem(text), meter=meter, rhyme=rhyme, form=form, slant=slant)


def scan_poem(
    poem: Poem,
    *,
    meter: str | None = None,
    rhyme: str | None = None,
    form: str | None = None,
    slant: bool = False,
    language: str | None = None,
) -> Poem:
    """As `scan`, for a poem already read. `language` is en or fr; without it, prose and other languages are refused."""
    if language not in (None, "en", "fr"):
        raise RimeurError(f"unknown language {language!r}: choose en or fr")
    if not poem.lines:
        raise RimeurError("the text has no line of verse")
    if language is None and is_prose([[line.text for line in stanza.lines] for stanza in poem.stanzas]):
        raise RimeurError(
            "the text looks like prose: break it into lines of verse, or name its language to scan it as it is"
        )
    french = (language or _language([line.text for line in poem.lines])) == "fr"
    lengths = [len(stanza.lines) for stanza in poem.stanzas if stanza.lines]
    wanted = None if rhyme is None else scheme_groups(rhyme, lengths)
    if form is not None:
        named = find_form(form)
        meter = named.meter if meter is None and not french else meter
        wanted = named.groups(lengths) if wanted is None else wanted
    meters = None if meter is None else list(islice(cycle(parse_meters(meter)), sum(lengths)))
    lines = _count_french(poem.lines, meters) if french else _scan_english(poem.lines, meters)
    return _with_rhymes(poem, lines, french, wanted, slant)


def scan_line(text: str, meter: str | None = None) -> Line:
    """Scan one English line, which may be half typed or empty. Its text is kept as it is."""
    if len(text) > MAX_LINE_CHARACTERS:
        raise RimeurError(f"the line has {len(text):,} characters and the limit is {MAX_LINE_CHARACTERS:,}")
    meters = None if meter is None else parse_meters(meter)
    if meters and len(meters) > 1:
        raise RimeurError(f"one line takes one metre, and {len(meters)} were given")
    return _scan_english([Line(text)], meters)[0]


def _language(texts: Sequence[str]) -> str:
    """`is_french` gives French the benefit of the doubt, so English has to speak for itself."""
    words = [word.spelling for text in texts for word in line_words(text)]
    everyday = sum(map(is_everyday, words))
    if everyday + sum(bool(_SELDOM_FRENCH.search(word)) for word in words) < _ENGLISH_SHARE * len(words) and is_french(
        texts
    ):
        return "fr"
    if not words or (len(words) >= _ENOUGH_WORDS and everyday < _LEAST_ENGLISH_SHARE * len(words)):
        raise RimeurError("the text seems to be neither English nor French: name its language to scan it all the same")
    return "en"


def _scan_english(lines: Sequence[Line], meters: Sequence[Meter] | None) -> list[Line]:
    finder = shipped_finder()
    words = [line_words(line.text) for line in lines]
    scansions = finder.find(words) if meters is None else map(finder.check, words, meters)
    return [_described(line, scansion, meters is not None) for line, scansion in zip(lines, scansions, strict=True)]


def _described(line: Line, scansion: Scansion, given: bool) -> Line:
    stress = spoken_stress(scansion.syllables(), is_triple(scansion.meter), shipped_weights()["stress"])
    departed = tuple(departures(scansion))
    line = replace(line, stress=stress, syllables=len(stress), meter=None, licences=(), departures=(), faults=())
    if not given and scansion.misfits > _MOST_MISFITS * len(stress):
        return line
    taken = tuple(licences(scansion))
    return replace(
        line, meter=scansion.meter.name, licences=taken, departures=departed, faults=departed if given else ()
    )


def _count_french(lines: Sequence[Line], meters: Sequence[Meter] | None) -> list[Line]:
    if meters and any(meter.name.strip("?") for meter in meters):
        raise RimeurError("French verse is counted, not stressed: give its metre as one ? for each syllable")
    counts = line_lengths([line.text for line in lines])
    wanted = [meter.syllables for meter in meters] if meters else counts
    return [
        replace(line, syllables=count, faults=() if count == due else (f"{count} syllables, and not {due}",))
        for line, count, due in zip(lines, counts, wanted, strict=True)
    ]


def _with_rhymes(poem: Poem, lines: list[Line], french: bool, wanted: Groups | None, slant: bool) -> Poem:
    ear = FRENCH if french else ENGLISH
    stanzas = [[ear.ending(line.text) for line in stanza.lines] for stanza in poem.stanzas if stanza.lines]
    endings = [ending for stanza in stanzas for ending in stanza]
    groups = numbered(ear.keys(stanzas))
    faults = [None] * len(lines) if wanted is None else rhyme_faults(ear, endings, wanted, slant)
    if wanted is not None and not any(faults):
        groups = numbered([found if due is None else (due,) for found, due in zip(groups, wanted, strict=True)])
    rhymed = (
        replace(line, rhyme_kind=kind, faults=(*line.faults, fault) if fault else line.faults)
        for line, kind, fault in zip(lines, rhyme_kinds(ear, endings, groups), faults, strict=True)
    )
    letters = iter(scheme_letters(groups))
    return Poem(
        tuple(
            replace(stanza, lines=tuple(islice(rhymed, count)), scheme="".join(islice(letters, count)) or None)
            for stanza in poem.stanzas
            for count in [len(stanza.lines)]
        )
    )
