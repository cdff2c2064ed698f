"""The records that every command reads, passes and writes."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Line:
    text: str
    source: str | None = None
    """The French that the line translates."""
    stress: str | None = None
    """One digit a syllable: 1 on a beat, 0 off it. From `scan`, 1 where the voice stresses it."""
    meter: str | None = None
    """The metre that the line was written to, or was found to have."""
    lost: tuple[str, ...] = ()
    """French words that the metre left no room for."""
    syllables: int | None = None
    licences: tuple[str, ...] = ()
    """Liberties that the metre allows, such as a feminine ending."""
    departures: tuple[str, ...] = ()
    """Where the line leaves its metre."""
    rhyme_kind: str | None = None
    """How it rhymes with its best partner: perfect, identical, old, eye or slant."""
    faults: tuple[str, ...] = ()
    """What breaks the form that the line was checked against."""
    alternatives: tuple["Line", ...] = ()
    """Other versions that fit the line's metre and its rhyme partners."""


@dataclass(frozen=True)
class OtherRhyme:
    """A rhyme group's lines on another sound."""

    numbers: tuple[int, ...]
    """The lines that these would replace, counted from 1 through the poem."""
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Stanza:
    lines: tuple[Line, ...]
    scheme: str | None = None
    """One letter a line, x for an unrhymed one. Letters span the poem."""
    headings: tuple[str, ...] = ()
    """Titles, section numbers and labels that stand above the stanza and are not verse."""
    other_rhymes: tuple[OtherRhyme, ...] = ()
    """For the groups that begin in this stanza."""

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [*self.headings, "\n".join(line.text for line in self.lines)]))


@dataclass(frozen=True)
class Poem:
    stanzas: tuple[Stanza, ...]
    seed: int | None = None
    """The seed that repeats a generated poem."""

    @property
    def lines(self) -> list[Line]:
        return [line for stanza in self.stanzas for line in stanza.lines]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.stanzas))


def to_json(poems: Iterable[Poem]) -> str:
    """The shared record. Fields that hold nothing are left out."""

    def filled(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in fields if value not in (None, ())}

    return json.dumps({"poems": [asdict(poem, dict_factory=filled) for poem in poems]}, ensure_ascii=False, indent=2)
