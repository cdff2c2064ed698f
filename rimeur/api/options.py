"""What a user may ask of a translation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

BIASES = ("none", "free", "table")
MOST_ALTERNATIVES = 20


@dataclass(frozen=True, kw_only=True)
class Options:
    """Lines are numbered from 1 through the poem, headings apart."""

    meter: str | None = None
    """Digits, a name, or a comma list of them. None follows the French."""
    rhyme: str | None = None
    """A scheme such as ABAB. None follows the French."""
    form: str | None = None
    """A named form, which gives both."""
    slant: bool = False
    sing: bool = False
    """Keep the French line's sung syllables, with slant rhyme and present-day words."""
    plain: bool = False
    """Translate without metre or rhyme."""
    bias: str = "table"
    """The paper's Models A, B and C: none, free or table."""
    alternatives: int = 0
    keep: Mapping[int, str] = field(default_factory=dict)
    """Lines that are never changed; the others rhyme with them."""
    require: Mapping[int, str] = field(default_factory=dict)
    """Words that a line must hold."""
    end: Mapping[int, str] = field(default_factory=dict)
    """The word that a line must end on."""
    ban: Sequence[str] = ()
    crib: Mapping[int, str] = field(default_factory=dict)
    """The user's own literal English for a line."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """Fixed English for French words and phrases."""
