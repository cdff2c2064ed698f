"""Scoring translations and new poems, ours or anyone's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.evaluation.cipai_report import CipaiReport
from rimeur.evaluation.form_check import FormReport
from rimeur.evaluation.overlap import Score, overlap_scores
from rimeur.evaluation.paper_table import PaperTable, paper_table
from rimeur.evaluation.perplexity import perplexity
from rimeur.evaluation.poem_sets import is_songci, read_poem_set
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.scheme import scheme_groups, scheme_letters
from rimeur.poem import Poem


@dataclass(frozen=True)
class Evaluation:
    form: FormReport
    scores: list[Score]
    songci: CipaiReport | None = None

    def summary(self) -> Iterator[str]:
        yield from self.form.summary()
        yield from self.songci.summary() if self.songci else ()
        yield from (f"{score.name}: {score.value:.1f} ({score.signature})" for score in self.scores)


def evaluate(
    poems: Sequence[Poem],
    references: Sequence[Poem] = (),
    *,
    meter: str | None = None,
    rhyme: str | None = None,
    variant: int | None = None,
    fluency: bool = False,
    whole_poems: bool = False,
) -> Evaluation:
    """The form checked is `meter` and `rhyme` where given, and otherwise whatever the poems' records state.

    A SongCi is checked against `variant` of the cipai that it names. Fluency is by stanza, unless `whole_poems`.
    """
    has_songci = any(map(is_songci, poems))
    if has_songci and (meter is not None or rhyme is not None):
        raise RimeurError("a SongCi is checked against its cipai: leave out the metre and the rhyme scheme")
    if has_songci and fluency:
        raise RimeurError("GPT-2 reads no Chinese: for a SongCi's perplexity, use --paper")
    if variant is not None and not has_songci:
        raise RimeurError("only a cipai has variants")
    report, songci = FormReport(), CipaiReport()
    for number, poem in enumerate(poems, 1):
        if is_songci(poem):
            songci.add(number, poem, variant)
        else:
            report.add(_with_form(poem, meter, rhyme))
    scores = overlap_scores(poems, references) if references else []
    scores += [perplexity(poems, whole_poems=whole_poems)] if fluency else []
    return Evaluation(report, scores, songci if has_songci else None)


def evaluate_as_paper(files: Sequence[Path], test_file: Path) -> PaperTable:
    """A row for each file, named by its stem, or by its whole path where two stems are the same."""
    stems = [path.stem for path in files]
    systems = {path.stem if stems.count(path.stem) == 1 else str(path): read_poem_set(path) for path in files}
    return paper_table(systems, read_poem_set(test_file))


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
