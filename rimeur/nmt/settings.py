"""How hard the search looks, and how it weighs what it finds. The defaults are tuned on the development poems."""

from dataclasses import dataclass, field

from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.support import SupportWeights


@dataclass(frozen=True)
class Settings:
    classes: int = 6
    """Rhyme classes searched for each group."""
    last_words: int = 2
    """Last words searched for each line in each class."""
    unrhymed_endings: int = 5
    shortlist: int = 4000
    """The commonest words, which are open inside every line beside those that its French supports."""
    beam: BeamSettings = field(default_factory=BeamSettings)
    support: SupportWeights = field(default_factory=SupportWeights)
    writing_weight: float = 0.5
    forward_weight: float = 0.5
    backward_weight: float = 0.4
