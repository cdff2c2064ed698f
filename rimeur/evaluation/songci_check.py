"""Format, tone and rhyme of a SongCi, read from its text alone: against a cipai, or as PoetryDiffusion scores them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rimeur.evaluation.verse_check import percent
from rimeur.files import stream_lines
from rimeur.fsa.cipai import Cipai
from rimeur.rhyme.chinese import HAN, LEVEL, OBLIQUE, readings, simplified

CLASSES_FILE = Path(__file__).with_name("songci_classes.tsv.gz")

_MARKS = "，。？！；"
_TONES = {"平": LEVEL, "仄": OBLIQUE}


class SongCiScores(NamedTuple):
    """Percentages."""

    format: float
    tone: float
    rhyme: float


def check_songci(text: str, cipai: Cipai) -> SongCiScores:
    """Score a poem, without its title, line by line against a pattern. Any reading of a character counts.

    Format is the share of lines of the right length, and tone the share of fixed tones that are met.
    Rhyme is the share of rhyming lines that end, in their tone, in their group's commonest Cilin rhyme,
    on a character new to the group or else on the repeat that the pattern asks for.
    """
    lines = re.findall(f"[^{_MARKS}]+", _bare(text))
    lengths = zip_longest(map(len, lines), (len(pattern.tones) for pattern in cipai.lines))
    lines += [""] * (len(cipai.lines) - len(lines))
    tones = (
        any(reading.tone == _TONES[sign] for reading in readings(line[place : place + 1]))
        for line, pattern in zip(lines, cipai.lines, strict=False)
        for place, sign in enumerate(pattern.tones)
        if sign in _TONES
    )
    return SongCiScores(percent(a == b for a, b in lengths), percent(tones), percent(_rhymes_kept(lines, cipai)))


def paper_scores(text: str, target: str) -> SongCiScores:
    """Score a poem against a target poem by position, marks included, with the paper's tone and rhyme classes.

    Format is agreement on where marks stand, and tone on each position's tone; both are over the longer poem.
    Rhyme takes the line ends in the target's commonest class: it is the share of those positions
    at which the poem has its own commonest class.
    """
    poem, model = _bare(text), _bare(target)
    pairs = list(zip_longest(poem, model, fillvalue=""))
    ends = defaultdict(list)
    for end in re.finditer(f"[^{_MARKS}](?=[{_MARKS}]|$)", model):
        if rhyme := _paper_class(end[0]).rhyme:
            ends[rhyme].append(end.start())
    places = max(ends.values(), key=len, default=[])
    heard = [_paper_class(poem[place : place + 1]).rhyme for place in places]
    commonest = [rhyme for rhyme, _ in Counter(filter(None, heard)).most_common(1)]
    return SongCiScores(
        percent(bool(a and b) and (a in _MARKS) == (b in _MARKS) for a, b in pairs),
        percent(bool(a and b) and _paper_class(a).tone == _paper_class(b).tone for a, b in pairs),
        percent(rhyme in commonest for rhyme in heard),
    )


def mean_scores(scores: Iterable[SongCiScores]) -> SongCiScores:
    return SongCiScores(*map(fmean, zip(*scores, strict=True)))


def _rhymes_kept(lines: Sequence[str], cipai: Cipai) -> list[bool]:
    groups: dict[int, list[set[int]]] = defaultdict(list)
    used = set()
    for line, pattern in zip(lines, cipai.lines, strict=False):
        if pattern.group is None:
            continue
        last, repeat = line[-1:], pattern.repeat
        if repeat:
            allowed = line[-repeat.length :] == lines[repeat.line][-repeat.length :]
        else:
            allowed = (pattern.group, last) not in used
        used.add((pattern.group, last))
        rhymes = {r.rhyme for r in readings(last) if r.rhyme and r.tone == _TONES[pattern.tones[-1]]}
        groups[pattern.group].append(rhymes if allowed else set())
    kept = []
    for endings in groups.values():
        votes = Counter(rhyme for rhymes in endings for rhyme in rhymes)
        commonest = max(votes, key=votes.__getitem__, default=None)
        # One line alone rhymes with nothing.
        kept += [commonest in rhymes and max(votes.values()) > 1 for rhymes in endings]
    return kept


def _bare(text: str) -> str:
    """Characters, lacunae and the marks that end lines."""
    return re.sub(f"[^{HAN}U□■{_MARKS}]", "", text)


class _PaperClass(NamedTuple):
    tone: str
    rhyme: str = ""


def _paper_class(character: str) -> _PaperClass:
    classes = _paper_classes()
    return classes.get(character) or classes.get(simplified(character), _PaperClass("NONE"))


@cache
def _paper_classes() -> dict[str, _PaperClass]:
    """A row is a tone, a rhyme class if there is one, and the characters that have them."""
    rows = (row.split("\t") for row in stream_lines(CLASSES_FILE))
    classes = {character: _PaperClass(tone, rhyme) for tone, rhyme, characters in rows for character in characters}
    return classes | dict.fromkeys(_MARKS, _PaperClass("STOP"))
