"""Writing a poem while watching it form."""

from functools import partial

from rimeur.api.generate import Writing
from rimeur.api.songci_task import SongciTask
from rimeur.api.tasks import Task
from rimeur.evaluation.poem_sets import songci_text
from rimeur.evaluation.songci_check import check_songci
from rimeur.evaluation.trace import Trace, trace_of
from rimeur.evaluation.verse_check import check_verse
from rimeur.poem import Poem


def traced(writing: Writing) -> tuple[Poem, Trace]:
    """The poem that `writing.poem()` gives, and the scores of the denoiser's own guess at each step."""
    steps = list(writing.steps())
    poem = writing.poem(steps[-1].poem)
    return poem, trace_of([writing.poem(step.guess) for step in steps], poem, partial(form_scores, writing.task))


def form_scores(task: Task, poem: Poem) -> dict[str, float]:
    """Format, stress or tone, and rhyme against the form that was asked for, by the independent checks."""
    if isinstance(task, SongciTask):
        return check_songci(songci_text(poem), task.cipai)._asdict()
    return check_verse([line.text for line in poem.lines], [meter.name for meter in task.meters], task.groups)._asdict()
