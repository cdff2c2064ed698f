"""chrF and BLEU against a reference translation."""

from collections.abc import Sequence
from dataclasses import dataclass

from sacrebleu.metrics import BLEU, CHRF

from rimeur.errors import RimeurError
from rimeur.poem import Poem


@dataclass(frozen=True)
class Score:
    name: str
    value: float
    signature: str


def overlap_scores(poems: Sequence[Poem], references: Sequence[Poem]) -> list[Score]:
    """Lower-cased; line against line where the lines pair up, else stanza against stanza."""
    ours, theirs = ([line.text for poem in side for line in poem.lines] for side in (poems, references))
    unit = "line"
    if len(ours) != len(theirs):
        line_counts = len(ours), len(theirs)
        ours, theirs, unit = stanza_texts(poems), stanza_texts(references), "stanza"
        if len(ours) != len(theirs):
            raise RimeurError(
                f"the output has {line_counts[0]} lines in {len(ours)} stanzas and the reference {line_counts[1]} "
                f"in {len(theirs)}: their lines or their stanzas must pair up"
            )
    metrics = {"chrF": CHRF(lowercase=True), "BLEU": BLEU(lowercase=True)}
    return [
        Score(name, metric.corpus_score(ours, [theirs]).score, f"{metric.get_signature()}|unit:{unit}")
        for name, metric in metrics.items()
    ]


def stanza_texts(poems: Sequence[Poem]) -> list[str]:
    return ["\n".join(line.text for line in stanza.lines) for poem in poems for stanza in poem.stanzas if stanza.lines]
