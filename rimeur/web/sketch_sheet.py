"""A new poem scanned against its form, and laid out for the page to draw."""

from typing import Any

from rimeur.api.songci_task import SongciTask
from rimeur.api.tasks import Task
from rimeur.errors import RimeurError
from rimeur.fsa.form import Form
from rimeur.poem import Line, Poem, Stanza
from rimeur.web.marking import cells, scanned_english, with_lines, word_pieces
from rimeur.web.sketch import SONGCI, Sketch
from rimeur.web.songci import character_pieces, scanned_songci

_PAST_THE_END = "this line is past the end of the form"


def sketch_sheet(sketch: Sketch) -> dict[str, Any]:
    """A form that is wrong is reported, and the work is shown without it."""
    task, problem = _task(sketch)
    cut = character_pieces if sketch.form == SONGCI else word_pieces
    stanzas = [
        {"headings": stanza.headings, "rows": list(cells(stanza, cut))} for stanza in scanned_sketch(sketch).stanzas
    ]
    return {"stanzas": stanzas, "patterns": _patterns(task), "problem": problem}


def scanned_sketch(sketch: Sketch) -> Poem:
    """The form's lines, written or not, and then any written lines that it has no place for."""
    task, _ = _task(sketch)
    length = len(_patterns(task))
    texts = [line.text for line in sketch.lines] + [""] * length
    stanzas = _scanned(texts[:length], task).stanzas if task else ()
    end = max((number for number, line in enumerate(sketch.lines, 1) if line.is_written), default=0)
    if spare := [Line(text, faults=(_PAST_THE_END,) if task and text.strip() else ()) for text in texts[length:end]]:
        stanzas += (Stanza(tuple(spare)),)
    return Poem(stanzas, sketch.last_seed)


def _scanned(texts: list[str], task: Task) -> Poem:
    if isinstance(task, SongciTask):
        return scanned_songci(texts, task.cipai)
    blank = Poem(tuple(Stanza((Line(""),) * length) for length in task.stanza_lengths))
    return scanned_english(with_lines(blank, list(map(Line, texts))), Form([*task.meters], task.groups))


def _patterns(task: Task | None) -> list[str]:
    """What each line asks for, to show while it is empty."""
    if isinstance(task, SongciTask):
        return [line.tones + line.mark for line in task.cipai.lines]
    return [meter.name.replace("-", " ") for meter in task.meters] if task else []


def _task(sketch: Sketch) -> tuple[Task | None, str | None]:
    try:
        return sketch.task(), None
    except RimeurError as error:
        return None, str(error)
