"""How hard the search looks, and how it weighs what it finds. The defaults are tuned on the development poems."""

from dataclasses import dataclass, field

from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.support import SupportWeights


@dataclass(frozen=True)
class Settings:
    classes: int = 16
    """Rhyme classes searched for each group."""
    plans: int = 48
    """Sets of last words searched for each group, over all its classes."""
    sure_classes: int = 3
    """Classes that are searched to the end however badly they go."""
    unrhymed_endings: int = 8
    suffixes: int = 12
    """Last tokens that are followed back to score the longer words that they end."""
    shortlist: int = 2500
    """The commonest words, which are open inside every line beside those that its French supports."""
    lines_at_once: int = 24
    beam: BeamSettings = field(default_factory=BeamSettings)
    support: SupportWeights = field(default_factory=SupportWeights)
    phrase_weight: float = 1.1
    free_phrase_weight: float = 0.2
    writing_weight: float = 0.5
    forward_weight: float = 0.5
    backward_weight: float = 0.35
    paper: bool = False
    """Search from the left, once for each of the commonest classes, with no countdown and no rescoring."""


SEARCHES = {
    "default": Settings(),
    "fast": Settings(
        classes=8,
        plans=16,
        sure_classes=2,
        unrhymed_endings=4,
        suffixes=4,
        shortlist=1500,
        lines_at_once=48,
        beam=BeamSettings(width=4, kept=1, line_width=16),
        forward_weight=0,
        backward_weight=0,
    ),
    "paper": Settings(
        classes=100,
        plans=100,
        lines_at_once=4,
        beam=BeamSettings(width=4, syllable_outlook=0),
        forward_weight=0,
        backward_weight=0,
        paper=True,
    ),
}
