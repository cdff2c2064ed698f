"""How hard the search looks, and how it weighs what it finds."""

from dataclasses import dataclass, field

from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.phrases import PhraseWeights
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
    phrases: PhraseWeights = field(default_factory=lambda: PhraseWeights(0.7, word_cost=0.65))
    free_phrases: PhraseWeights = field(default_factory=lambda: PhraseWeights(0.2, 2.0, word_cost=-0.8))
    rereading: float = 0.42
    """The share of the network's opinion of a finished line that comes from reading it again, from the left."""
    word_piece: float = 0.0
    """Refunded to a finished line in metre for each token after a word's first: the network undervalues rare words."""
    reader: str | None = None
    """The Hugging Face language model, if any, that also reads the finished lines in metre."""
    reader_weight: float = 0.75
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
        beam=BeamSettings(width=4, kept=2, line_width=16, line_kept=6),
    ),
    "careful": Settings(
        sure_classes=5,
        lines_at_once=8,
        beam=BeamSettings(line_width=80, line_kept=24),
        word_piece=4.0,
        reader="HuggingFaceTB/SmolLM2-135M",
    ),
    "paper": Settings(
        classes=100,
        plans=100,
        lines_at_once=4,
        beam=BeamSettings(width=4, syllable_outlook=0),
        support=SupportWeights(ending=0),
        rereading=0,
        paper=True,
    ),
}
