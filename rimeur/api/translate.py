"""Translating a French poem into English verse."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import torch

from rimeur.api.options import Options
from rimeur.api.plan import Plan, make_plan
from rimeur.errors import RimeurError
from rimeur.fsa.form import following_meters
from rimeur.fsa.scheme import scheme_letters
from rimeur.nmt.composer import Composed, Composer
from rimeur.nmt.drafting import Models
from rimeur.nmt.english_words import POETIC, EnglishWords, usual_capitals
from rimeur.nmt.hub import HubModel, is_hub_model
from rimeur.nmt.jobs import Candidate
from rimeur.nmt.model import Model
from rimeur.nmt.printing import printed
from rimeur.nmt.settings import SEARCHES, Settings
from rimeur.nmt.source import Source, read_sources
from rimeur.nmt.support import Supporter
from rimeur.nmt.ttable import TTable
from rimeur.poem import Line, OtherRhyme, Poem, Stanza
from rimeur.training.devices import choose_device, fast_dtype

_SYLLABLES_SQUEEZED = 3
"""A metre this much shorter than the free translation is too short for its line."""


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
        own_device = choose_device(device)
        self._settings = SEARCHES[search] if isinstance(search, str) else search
        self._hub = HubModel(str(model), own_device) if model and is_hub_model(model) else None
        self._model = Model.load(None if model is None or self._hub else Path(model))
        self._model.network.to(own_device, fast_dtype(own_device))
        self._capitals = usual_capitals(self._model)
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
            wishes = replace(wishes, banned=wishes.banned | POETIC)
        sources = read_sources([line.text for line in plan.french.lines], self._supporter.is_known)
        composer = Composer(
            Models(self._model, self._english(form.slant), self._hub), self._supporter, self._settings, wishes
        )
        composed: Iterator[Composed] = composer.compose(sources, form)
        records = _Records(plan, sources, self._supporter, self._capitals)
        if wishes.alternatives:  # A group's other rhymes need its lines in later stanzas.
            records.whole = list(composed)
            composed = iter(records.whole)
        letters = scheme_letters(form.groups)
        start = 0
        for stanza in plan.french.stanzas:
            end = start + len(stanza.lines)
            yield Stanza(
                tuple(records.line(number, line) for number, line in enumerate(islice(composed, end - start), start)),
                None if plan.options.plain else letters[start:end] or None,
                stanza.headings,
                other_rhymes=tuple(rhyme for number in range(start, end) for rhyme in records.other_rhymes(number)),
            )
            start = end


class _Records:
    """Turns what the search found into the shared record."""

    def __init__(self, plan: Plan, sources: list[Source], supporter: Supporter, capitals: dict[str, str]) -> None:
        self._plan, self._sources, self._supporter = plan, sources, supporter
        self._capitals = ChainMap(dict(plan.capitals), capitals)
        self._natural = following_meters(plan.french) if plan.options.meter or plan.options.form else None
        self.whole: list[Composed] = []

    def line(self, number: int, composed: Composed) -> Line:
        meter = composed.job.meter
        if composed.candidate is None:
            from rimeur.api.scan import scan_line

            kept = scan_line(composed.job.wishes.kept or "", meter.name if meter else None)
            return replace(kept, text=composed.job.wishes.kept or "", source=self._sources[number].text)
        alternatives = tuple(self._version(number, composed, other) for other in composed.alternatives.versions)
        return replace(self._version(number, composed, composed.candidate), alternatives=alternatives)

    def other_rhymes(self, number: int) -> Iterator[OtherRhyme]:
        numbers = self.whole[number].alternatives.group if self.whole else ()
        if numbers[:1] == (number,):
            for versions in zip(*(self.whole[n].alternatives.other_rhymes for n in numbers), strict=True):
                lines = (self._version(n, self.whole[n], v) for n, v in zip(numbers, versions, strict=True))
                yield OtherRhyme(tuple(n + 1 for n in numbers), tuple(lines))

    def _version(self, number: int, composed: Composed, candidate: Candidate) -> Line:
        job, source = composed.job, self._sources[number]
        text = printed(candidate.words, source, job.support, self._capitals)
        if job.meter is None:
            return Line(text, source.text)
        too_short = self._natural is not None and (
            job.meter.syllables < self._natural[number].syllables
            or (composed.draft is not None and len(composed.draft.stress) >= job.meter.syllables + _SYLLABLES_SQUEEZED)
        )
        lost = self._supporter.lost(job.source, job.support, candidate.words) if too_short else ()
        return Line(text, source.text, candidate.stress, job.meter.name, lost)


@cache
def _shipped() -> Translator:
    return Translator()
