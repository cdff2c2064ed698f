"""What a translator asks of particular lines and words."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LineWishes:
    kept: str | None = None
    """The line itself, which is never changed."""
    required: tuple[str, ...] = ()
    ending: str | None = None


@dataclass(frozen=True)
class Wishes:
    """Words are lower-case, and lines are numbered from 0."""

    lines: Mapping[int, LineWishes] = field(default_factory=dict)
    crib: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    glossary: Mapping[tuple[str, ...], tuple[str, ...]] = field(default_factory=dict)
    banned: frozenset[str] = frozenset()
    bias: str = "table"
    alternatives: int = 0
