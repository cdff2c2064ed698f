"""A run of lines cut from a plan, so that revising one line takes no longer in a long poem."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from rimeur.api.plan import Plan
from rimeur.fsa.scheme import numbered
from rimeur.poem import Poem


def excerpt(plan: Plan, start: int, stop: int) -> Plan:
    """Lines `start` to `stop`, counted as in a slice."""

    def shifted[Wish](by_line: Mapping[int, Wish]) -> dict[int, Wish]:
        return {line - start: wish for line, wish in by_line.items() if start <= line < stop}

    places = count()
    stanzas = (
        replace(stanza, lines=tuple(line for line in stanza.lines if start <= next(places) < stop))
        for stanza in plan.french.stanzas
    )
    return replace(
        plan,
        french=Poem(tuple(stanza for stanza in stanzas if stanza.lines)),
        form=replace(plan.form, meters=plan.form.meters[start:stop], groups=numbered(plan.form.groups[start:stop])),
        wishes=replace(plan.wishes, lines=shifted(plan.wishes.lines), crib=shifted(plan.wishes.crib)),
    )
