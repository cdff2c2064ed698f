"""Checking a brief before any model is loaded, so that a mistake is reported at once."""

from collections.abc import Sequence
from dataclasses import replace

from rimeur.api.brief import CONTROLS, MOST_POEMS, MOST_TOPIC_WORDS, Brief
from rimeur.api.english_task import EnglishTask, english_tasks
from rimeur.api.songci_task import SongciTask, is_songci, songci_tasks
from rimeur.errors import RimeurError
from rimeur.record import from_json

Task = EnglishTask | SongciTask


def make_tasks(brief: Brief) -> list[Task]:
    """One for each poem to write."""
    if brief.control not in CONTROLS:
        raise RimeurError(f"unknown control {brief.control!r}: choose from {', '.join(CONTROLS)}")
    if brief.seed is not None and brief.seed < 0:
        raise RimeurError("the seed must be 0 or more")
    if brief.like and (given := [name for name in ("rhyme", "form", "lines", "cipai") if getattr(brief, name)]):
        raise RimeurError(f"the form is taken from the given poems: leave out like or {given[0]}")
    if brief.variant != 1 and brief.cipai is None:
        raise RimeurError("only a cipai has variants")
    brief = replace(brief, keep=_as_text(brief.keep), like=_as_text(brief.like))
    forms: Sequence[Task] = songci_tasks(brief) if is_songci(brief) else english_tasks(brief)
    if not 1 <= brief.count * len(forms) <= MOST_POEMS:
        raise RimeurError(f"one call writes 1 to {MOST_POEMS:,} poems")
    topic = forms[0].topic_words(brief.topic)
    if len(topic) > MOST_TOPIC_WORDS or (brief.topic.strip() and not topic):
        raise RimeurError(
            f"give the topic as 1 to {MOST_TOPIC_WORDS} words or characters in {forms[0].language.title()}"
        )
    return [form for form in forms for _ in range(brief.count)]


def _as_text(given: str | None) -> str | None:
    """A poem may come as the shared record."""
    if not (given and given.lstrip().startswith("{")):
        return given
    if len(poems := from_json(given)) != 1:
        raise RimeurError(f"give a record of one poem: this one has {len(poems)}")
    return str(poems[0])
