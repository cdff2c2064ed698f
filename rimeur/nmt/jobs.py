"""A line to translate, and a candidate translation of it."""

from dataclasses import dataclass, field

from rimeur.fsa.acceptor import Rhythm
from rimeur.fsa.meter import Meter
from rimeur.nmt.source import Source
from rimeur.nmt.support import Support
from rimeur.nmt.wishes import LineWishes


@dataclass(frozen=True)
class Job:
    source: Source
    support: Support
    meter: Meter | None
    rhymed: bool = False
    wishes: LineWishes = field(default_factory=LineWishes)

    @property
    def rhythm(self) -> Rhythm:
        # A free line's limit is rounded, so that lines share acceptors.
        return self.meter or 16 * (1 + len(self.source.words) // 8)


@dataclass(frozen=True)
class Candidate:
    words: tuple[str, ...]
    """Lower-case words and inner marks."""
    stress: str
    sound: int
    """The last word's, in the drafter's lexicon."""
    score: float
    model_score: float
    """The part of `score` that is the writing model's log probability."""
