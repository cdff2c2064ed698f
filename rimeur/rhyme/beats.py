"""How poets place words: on the beat, and at the end of a line. `scripts/learn_beats.py` builds the table."""

from functools import cache
from pathlib import Path

from rimeur.files import stream_lines
from rimeur.rhyme.phones import spelling_of

TABLE = Path(__file__).with_name("beats.tsv.gz")
ANY_OTHER_WORD = "*"


def beat_chance(word: str) -> float:
    """How often a monosyllable stands in a strong position inside an iambic line. Never 0 or 1."""
    return _chances(word)[0]


def line_end_chance(word: str) -> float:
    """The share of a word's occurrences in verse that end a line. Never 0 or 1."""
    return _chances(word)[1]


def is_common(spelling: str) -> bool:
    """Whether verse uses the word often enough for the table to list it."""
    return spelling in _table()


def _chances(word: str) -> tuple[float, float]:
    table = _table()
    return table.get(spelling_of(word), table[ANY_OTHER_WORD])


@cache
def _table() -> dict[str, tuple[float, float]]:
    rows = (line.split("\t") for line in stream_lines(TABLE))
    return {word: (float(beat), float(end)) for word, beat, end in rows}
