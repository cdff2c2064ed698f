"""The tones and rhymes of Chinese characters in SongCi, after the Cilin Zhengyun."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from opencc import OpenCC

from rimeur.files import stream_lines

READINGS_FILE = Path(__file__).with_name("chinese_readings.tsv.gz")
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The Chinese characters, as ranges for a regular expression."""

NO_TONE, LEVEL, OBLIQUE = range(3)
TONE_CLASSES = 3
RHYME_NUMBERS = 20
"""0 for none, then the Cilin groups. Groups 15 to 19 hold the entering tone alone, so it rhymes with no other."""


class Reading(NamedTuple):
    tone: int
    rhyme: int
    """The Cilin group, or 0 where only the tone is known."""
    usual: bool = True
    """False for one that the rhyme books allow and the poets hardly use, such as 了 in the level tone."""


def simplified(text: str) -> str:
    """A character of the rhyme books stays as it is where its new form is one that few fonts and vocabularies have."""
    pairs = zip(text, _converter().convert(text), strict=True)
    return "".join(old if old in _table() and new > "\uffff" else new for old, new in pairs)


def readings(character: str) -> tuple[Reading, ...]:
    """Every reading of a simplified or traditional character, the main one first."""
    return _table().get(character) or _table().get(simplified(character), ())


def usual_readings(character: str) -> tuple[Reading, ...]:
    """The readings to write new verse with. A traditional form has none, so that scripts are not mixed."""
    return tuple(reading for reading in _table().get(character, ()) if reading.usual)


def tone_class(character: str) -> int:
    return next((reading.tone for reading in readings(character)), NO_TONE)


def rhyme_number(character: str) -> int:
    return next((reading.rhyme for reading in readings(character)), 0)


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s", include_tofu_risk_dictionaries=False)


@cache
def _table() -> dict[str, tuple[Reading, ...]]:
    """A row is some readings, each as tone,rhyme,usual, and then all the characters that have just those."""
    table: dict[str, tuple[Reading, ...]] = {}
    for row in stream_lines(READINGS_FILE):
        *fields, characters = row.split("\t")
        numbers = (map(int, field.split(",")) for field in fields)
        table |= dict.fromkeys(characters, tuple(Reading(tone, rhyme, bool(usual)) for tone, rhyme, usual in numbers))
    return table
