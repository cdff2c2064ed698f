"""Scoring translations, ours or anyone's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from rimeur.evaluation.form_check import FormReport
from rimeur.evaluation.overlap import Score, overlap_scores
from rimeur.evaluation.perplexity import perplexity
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.scheme import scheme_groups, scheme_letters
from rimeur.poem import Poem


@dataclass(frozen=True)
class Evaluation:
    form: FormReport
    scores: list[Score]


def evaluate(
    poems: Sequence[Poem],
    references: Sequence[Poem] = (),
    *,
    meter: str | None = None,
    rhyme: str | None = None,
    fluency: bool = False,
) -> Evaluation:
    """The form checked is `meter` and `rhyme` where given, and otherwise whatever the poems' records state."""
    report = FormReport()
    for poem in poems:
        report.add(_with_form(poem, meter, rhyme))
    scores = overlap_scores(poems, references) if references else []
    return Evaluation(report, [*scores, perplexity(poems)] if fluency else scores)


def _with_form(poem: Poem, meter: str | None, rhyme: str | None) -> Poem:
    stanzas = poem.stanzas
    if meter is not None:
        names = cycle(each.name for each in parse_meters(meter))
        stanzas = tuple(
            replace(stanza, lines=tuple(replace(line, meter=next(names)) for line in stanza.lines))
            for stanza in stanzas
        )
    if rhyme is not None:
        letters = iter(scheme_letters(scheme_groups(rhyme, [len(stanza.lines) for stanza in stanzas])))
        stanzas = tuple(replace(stanza, scheme="".join(islice(letters, len(stanza.lines)))) for stanza in stanzas)
    return Poem(stanzas)
