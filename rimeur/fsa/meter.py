"""Metres: which runs of weak and strong syllables make a line, and what each licence costs."""

import re
from dataclasses import dataclass
from itertools import product

from rimeur.errors import RimeurError

MOST_SYLLABLES = 200
FEET = {"iambic": "01", "trochaic": "10", "anapestic": "001", "dactylic": "100"}
LENGTHS = ("monometer", "dimeter", "trimeter", "tetrameter", "pentameter", "hexameter", "heptameter", "octameter")

# In nats, like the scores that they are set against.
_INVERSION, _FEMININE_ENDING, _HEADLESS, _CLIPPED_TRIPLE, _CATALEXIS = 1.0, 1.5, 4.0, 0.7, 0.5


@dataclass(frozen=True)
class Meter:
    name: str
    patterns: tuple[tuple[str, float], ...]
    """Each way to fill the line (0 weak, 1 strong, ? either) and its cost. The plain one is first."""

    @property
    def syllables(self) -> int:
        return len(self.patterns[0][0])


def parse_meters(spec: str) -> list[Meter]:
    """Read a comma list of names and digit patterns."""
    return [_parse_meter(part) for part in spec.split(",")]


def exact_meter(digits: str) -> Meter:
    _check_length(len(digits))
    return Meter(digits, ((digits, 0.0),))


def named_meter(foot: str, feet: int) -> Meter:
    _check_length(feet * len(FEET[foot]))
    plain = FEET[foot] * feet
    openings = [(plain, 0.0)]
    if len(FEET[foot]) == 2 and feet > 1:
        openings.append((plain[1::-1] + plain[2:], _INVERSION if foot == "iambic" else _HEADLESS))
    if plain.startswith("0"):
        openings.append((plain[1:], _HEADLESS if foot == "iambic" else _CLIPPED_TRIPLE))
        endings = [(0, "", 0.0), (0, "0", _FEMININE_ENDING)]
    else:
        endings = [(dropped, "", _CATALEXIS if dropped else 0.0) for dropped in range(len(FEET[foot]))]
    patterns = tuple(
        (opening[: len(opening) - dropped] + added, opening_cost + ending_cost)
        for (opening, opening_cost), (dropped, added, ending_cost) in product(openings, endings)
        if not (added and opening == plain[1:] and foot == "iambic")  # That would be a plain trochaic line.
    )
    return Meter(f"{foot}-{LENGTHS[feet - 1] if feet <= len(LENGTHS) else feet}", patterns)


def _parse_meter(spec: str) -> Meter:
    digits = "".join(spec.split())
    foot, _, length = "-".join(re.split(r"[\s_-]+", spec.strip().lower())).partition("-")
    foot = foot.replace("anapaestic", "anapestic")
    if re.fullmatch("[01?]+", digits):
        return exact_meter(digits)
    if foot in FEET and (length in LENGTHS or re.fullmatch("[1-9][0-9]{0,8}", length)):
        feet = LENGTHS.index(length) + 1 if length in LENGTHS else int(length)
        return named_meter(foot, feet)
    raise RimeurError(
        f"unknown metre {spec.strip()[:40]!r}: give digits (0 weak, 1 strong, ? either), or a name such as "
        f"iambic-pentameter ({', '.join(FEET)}; monometer to octameter)"
    )


def _check_length(syllables: int) -> None:
    if syllables > MOST_SYLLABLES:
        raise RimeurError(f"a line of {syllables} syllables is too long: the limit is {MOST_SYLLABLES}")
