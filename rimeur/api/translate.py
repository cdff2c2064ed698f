"""Translating a French poem into English verse."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch

from rimeur.api.options import Options
from rimeur.api.plan import Plan, make_plan
from rimeur.api.stanzas import StanzaMaker
from rimeur.errors import RimeurError
from rimeur.nmt.composer import Composer
from rimeur.nmt.drafting import Models
from rimeur.nmt.english_words import POETIC, EnglishWords, usual_capitals
from rimeur.nmt.hub import HubModel, is_hub_model
from rimeur.nmt.model import Model
from rimeur.nmt.reader import Reader
from rimeur.nmt.settings import SEARCHES, Settings
from rimeur.nmt.source import read_sources
from rimeur.nmt.support import Supporter
from rimeur.nmt.ttable import TTable
from rimeur.poem import Poem, Stanza
from rimeur.training.devices import choose_device, limit_kernel_cache
from rimeur.training.inference import speed_up


def translate(
    text: str,
    *,
    meter: str | None = None,
    rhyme: str | None = None,
    form: str | None = None,
    slant: bool = False,
    plain: bool = False,
) -> Poem:
    """Translate with the shipped model, which is loaded once. `Translator` takes every other option."""
    plan = make_plan(text, Options(meter=meter, rhyme=rhyme, form=form, slant=slant, plain=plain))
    return Poem(tuple(_shipped().stanzas(plan)))


class Translator:
    """A loaded model. One translation leaves no trace on the next."""

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        t_table: str | Path | None = None,
        device: str = "auto",
        search: str | Settings = "default",
    ) -> None:
        """`model` is a folder from `rimeur train`, or a Hugging Face model's folder or name."""
        if isinstance(search, str) and search not in SEARCHES:
            raise RimeurError(f"unknown search {search!r}: choose from {', '.join(SEARCHES)}")
        limit_kernel_cache()
        own_device = choose_device(device)
        self._settings = SEARCHES[search] if isinstance(search, str) else search
        self._hub = HubModel(str(model), own_device) if model and is_hub_model(model) else None
        self._model = Model.load(None if model is None or self._hub else Path(model))
        speed_up(self._model.network, own_device)
        self._capitals = usual_capitals(self._model)
        reader = self._settings.reader
        self._reader = Reader(reader, own_device, self._capitals) if reader else None
        table = TTable.load(None if t_table is None else Path(t_table))
        self._supporter = Supporter(table, self._settings.support, self._capitals)
        self._english = cache(lambda slant: EnglishWords(self._model, self._supporter, slant))

    def translate(self, poem: str | Poem, options: Options | None = None) -> Poem:
        return Poem(tuple(self.stanzas(make_plan(poem, options or Options()))))

    @torch.inference_mode()
    def stanzas(self, plan: Plan) -> Iterator[Stanza]:
        """Yield the stanzas as they are made."""
        form, wishes = plan.form, plan.wishes
        if plan.options.sing:
            required = {word for line in wishes.lines.values() for word in line.required}
            wishes = replace(wishes, banned=wishes.banned | (POETIC - required))
        sources = read_sources([line.text for line in plan.french.lines], self._supporter.is_known)
        models = Models(self._model, self._english(form.slant), self._hub, self._reader)
        composed = Composer(models, self._supporter, self._settings, wishes).compose(sources, form)
        yield from StanzaMaker(plan, sources, self._supporter, self._capitals).stanzas(composed)


@cache
def _shipped() -> Translator:
    return Translator()
