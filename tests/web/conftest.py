from concurrent.futures import Future
from dataclasses import replace
from itertools import islice
from threading import Event

import pytest

from rimeur.poem import Line, OtherRhyme
from rimeur.web.app import make_app

FRENCH = """\
Souvent, pour s'amuser, les hommes d'équipage
Prennent des albatros, vastes oiseaux des mers,
Qui suivent, indolents compagnons de voyage,
Le navire glissant sur les gouffres amers."""
ENGLISH = [
    "The idle sailors, looking for a game,",
    "Will snare the giant wanderers of the deep,",
    "Who trail the vessel, indolent and tame,",
    "Across the bitter chasms half asleep.",
]


class ScriptedTranslator:
    """Stands in for the model on a poem of up to four lines, and remembers what it was asked."""

    alternative = "The weary sailors, hungry for a game,"
    other_rhyme = ("The idle sailors, looking for delight,", "Who trail the vessel, indolent in flight,")

    def __init__(self):
        self.asked = []
        self.plan = None
        self.may_answer = Event()
        self.may_answer.set()

    def stanzas(self, plan):
        self.plan, options = plan, plan.options
        self.asked.append(options)
        self.may_answer.wait()
        others = (Line(self.alternative),) if options.alternatives else ()
        rhymes = (OtherRhyme((1, 3), tuple(map(Line, self.other_rhyme))),) if options.alternatives else ()
        lines = (Line(text, alternatives=others) for text in ENGLISH)
        for stanza in plan.french.stanzas:
            yield replace(stanza, lines=tuple(islice(lines, len(stanza.lines))), other_rhymes=rhymes)


@pytest.fixture
def model():
    return ScriptedTranslator()


@pytest.fixture
def loaded(model):
    future = Future()
    future.set_result(model)
    return future


@pytest.fixture
def client(loaded):
    return make_app(loaded).test_client()


@pytest.fixture
def draft():
    """A translated quatrain, as the page would send it."""
    lines = [{"source": source, "text": text} for source, text in zip(FRENCH.splitlines(), ENGLISH, strict=True)]
    return {"french": FRENCH, "lines": lines}
