from concurrent.futures import Future
from dataclasses import replace
from itertools import islice
from threading import Event
from types import SimpleNamespace

import pytest

from rimeur.errors import RimeurError
from rimeur.poem import Line, OtherRhyme, Poem, Stanza
from rimeur.web.app import make_app
from rimeur.web.server import start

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
SONGCI = """\
一曲新词酒一杯，
去年天气旧亭台。
夕阳西下几时回。
无可奈何花落去，
似曾相识燕归来。
小园香径独徘徊。"""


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


class ScriptedPoet:
    """Stands in for `Poet` on a quatrain or on 浣溪沙, and remembers what it was asked. It fills a gap with "idle"."""

    quatrain = ENGLISH
    songci = SONGCI.splitlines()
    guess = "The sea, the sea"

    def __init__(self):
        self.loaded = []
        self.asked = []
        self.failure = None
        self.may_finish = Event()
        self.may_finish.set()

    def load(self, method):
        if self.failure:
            raise RimeurError(self.failure)
        self.loaded.append(method)
        return self

    def writings(self, brief):
        self.asked.append(brief)
        rows = zip(brief.keep.splitlines(), self.quatrain, strict=False)
        texts = self.songci if brief.cipai else [own if row == "?" else row.replace("?", "idle") for row, own in rows]
        yield SimpleNamespace(
            seed=41 if brief.seed is None else brief.seed,
            steps=lambda: self._steps(texts),
            poem=lambda lines: Poem((Stanza(tuple(map(Line, lines))),)),
        )

    def _steps(self, texts):
        yield SimpleNamespace(poem=[self.guess] * len(texts))
        self.may_finish.wait()
        yield SimpleNamespace(poem=texts)


@pytest.fixture
def poet():
    return ScriptedPoet()


@pytest.fixture
def model():
    return ScriptedTranslator()


@pytest.fixture
def loaded(model):
    future = Future()
    future.set_result(model)
    return future


@pytest.fixture
def client(loaded, poet):
    return make_app(loaded, poet.load).test_client()


@pytest.fixture
def draft():
    """A translated quatrain, as the page would send it."""
    lines = [{"source": source, "text": text} for source, text in zip(FRENCH.splitlines(), ENGLISH, strict=True)]
    return {"french": FRENCH, "lines": lines}


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect


@pytest.fixture
def blank_page(browser, loaded, poet):
    """The page as it first opens. It must raise no error and ask nothing of any other site."""
    site = start(loaded, 0, poet.load)
    mishaps = []
    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        context.on("weberror", lambda error: mishaps.append(error.error))
        context.on("request", lambda request: request.url.startswith(site) or mishaps.append(request.url))
        page = context.new_page()
        page.goto(site)
        yield page
    assert mishaps == []
