"""What a user may ask of a new poem."""

from dataclasses import dataclass

METHODS = ("masked", "continuous")
CONTROLS = ("none", "guidance", "exact")
MOST_POEMS, MOST_LINES, MOST_TOPIC_WORDS = 1000, 32, 12


@dataclass(frozen=True, kw_only=True)
class Brief:
    """With no form of any kind, the poem is a Shakespearean sonnet."""

    meter: str | None = None
    """Digits, a name, or a comma list of them."""
    rhyme: str | None = None
    """A scheme, whose length is the poem's. Its spaces part the stanzas."""
    form: str | None = None
    """A named form, which gives both."""
    lines: int | None = None
    """A length over which the scheme repeats."""
    slant: bool = False
    cipai: str | None = None
    """The pattern of a SongCi."""
    variant: int = 1
    like: str | None = None
    """The text of poems to take the form from: `count` poems are written for each."""
    keep: str | None = None
    """The text of a draft, with ? for whatever is open."""
    topic: str = ""
    control: str = "exact"
    count: int = 1
    seed: int | None = None
    """The first poem's. The next poem takes the next number."""
