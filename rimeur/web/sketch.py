"""A new poem in progress, as the page sends it with each request."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rimeur.api.brief import METHODS, Brief
from rimeur.api.songci_task import SongciTask
from rimeur.api.tasks import Task, make_tasks
from rimeur.errors import RimeurError
from rimeur.reading import MAX_LINE_CHARACTERS, visible
from rimeur.web.draft import Sent, TypedLine
from rimeur.web.songci import typed_characters

SONGCI = "songci"
_MOST_LINES = 100
"""More than any form has."""
_MOST_DIGITS = 15
"""As many as JavaScript holds exactly."""
_Typed = Annotated[str, Field(max_length=MAX_LINE_CHARACTERS)]


class Sketch(Sent):
    """Settings are as typed. Those of the other language are set aside."""

    form: _Typed = ""
    """A named form, or `SONGCI`."""
    meter: _Typed = ""
    rhyme: _Typed = ""
    cipai: _Typed = ""
    variant: _Typed = ""
    topic: _Typed = ""
    seed: _Typed = ""
    method: _Typed = METHODS[0]
    lines: tuple[TypedLine, ...] = Field(default=(), max_length=_MOST_LINES)
    """They may be fewer than the form has, or more."""
    last_seed: int | None = None
    """The seed that the poet last wrote with."""

    def task(self) -> Task:
        """The bare form."""
        return make_tasks(self._form())[0]

    def brief(self) -> Brief:
        brief = replace(self._form(), topic=self.topic, seed=_number(self.seed, "seed"))
        brief = replace(brief, keep="\n".join(row or "?" for row in self.kept_rows()))
        task = make_tasks(brief)[0]
        if not isinstance(task, SongciTask) and task.draft.headings:
            raise RimeurError(f"line {task.draft.headings[0][0] + 1} is a label, not verse: unlock it")
        return brief

    def kept_rows(self) -> list[str]:
        """For each line of the form, what the poet must keep, if anything. No row spills into the next."""
        task = self.task()
        rows = [""] * len(task.cipai.lines if isinstance(task, SongciTask) else task.meters)
        for index, line in enumerate(self.lines):
            if not line.is_kept:
                continue
            if index >= len(rows):
                raise RimeurError(f"line {index + 1} is locked, and the form ends at line {len(rows)}: unlock it")
            if isinstance(task, SongciTask):
                rows[index] = "".join(each or "?" for each in typed_characters(line.text, index, task.cipai))
            else:
                rows[index] = visible(" ".join(line.text.splitlines()))
        return rows

    def _form(self) -> Brief:
        if self.form == SONGCI:
            variant = _number(self.variant, "variant")
            return Brief(cipai=self.cipai, variant=Brief.variant if variant is None else variant)
        return Brief(form=self.form or None, meter=self.meter.strip() or None, rhyme=self.rhyme.strip() or None)


def _number(typed: str, name: str) -> int | None:
    if not re.fullmatch(rf"\d{{0,{_MOST_DIGITS}}}", digits := typed.strip()):
        raise RimeurError(f"the {name} must be a whole number of up to {_MOST_DIGITS} digits")
    return int(digits) if digits else None
