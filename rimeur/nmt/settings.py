"""How hard the search looks, and how it weighs what it finds. The defaults are tuned on the development poems."""

from dataclasses import dataclass, field

from rimeur.data.inputs import Style
from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.support import SupportWeights


@dataclass(frozen=True)
class Settings:
    classes: int = 6
    """Rhyme classes searched for each group."""
    last_words: int = 2
    """Last words searched for each line in each class."""
    unrhymed_endings: int = 5
    shortlist: int = 2500
    """The commonest words, which are open inside every line beside those that its French supports."""
    lines_at_once: int = 24
    beam: BeamSettings = field(default_factory=BeamSettings)
    support: SupportWeights = field(default_factory=SupportWeights)
    verse_style: Style = Style.METRICAL
    writing_weight: float = 0.5
    forward_weight: float = 0.5
    backward_weight: float = 0.4
    paper: bool = False
    """Search from the left, once for each of the commonest classes, with no countdown and no rescoring."""


SEARCHES = {
    "default": Settings(),
    "paper": Settings(classes=100, lines_at_once=4, beam=BeamSettings(syllable_outlook=0), paper=True),
}
