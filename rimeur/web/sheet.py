"""A draft scanned against its form, and laid out for the page to draw."""

from functools import lru_cache
from typing import Any

from rimeur.api.plan import make_plan
from rimeur.api.scan import scan_poem
from rimeur.errors import RimeurError
from rimeur.fsa.form import Form
from rimeur.poem import Line, Poem
from rimeur.web.draft import Draft, Shape
from rimeur.web.marking import cells, scanned_english, typeset, with_lines


def sheet(draft: Draft) -> dict[str, Any]:
    """Both languages, stanza by stanza. A form that does not fit is reported, and the work is shown without it."""
    _, problem = _form(draft.poem(), draft.shape)
    french = _scan_french(draft.poem())
    stanzas = [
        {
            "headings": list(map(typeset, own.headings)),
            "rows": [
                {"french": left, "english": right} for left, right in zip(cells(own), cells(english), strict=True)
            ],
        }
        for own, english in zip(french.stanzas, scanned(draft).stanzas, strict=True)
    ]
    return {"stanzas": stanzas, "problem": problem}


def scanned(draft: Draft) -> Poem:
    """The English as the shared record."""
    form, _ = _form(draft.poem(), draft.shape)
    lines = [Line(line.text, line.source, lost=line.lost) for line in draft.lines]
    return scanned_english(with_lines(draft.poem(), lines), form)


@lru_cache(maxsize=4)
def _form(french: Poem, shape: Shape) -> tuple[Form, str | None]:
    try:
        return make_plan(french, shape.options()).form, None
    except RimeurError as error:
        return Form.free(len(french.lines)), str(error)


@lru_cache(maxsize=4)
def _scan_french(poem: Poem) -> Poem:
    return scan_poem(poem, language="fr")
