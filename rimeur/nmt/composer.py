"""Translating a whole poem in form, a batch of rhyme groups at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from rimeur.fsa.form import Form
from rimeur.fsa.rhymes import Bundle, RhymeLedger, bundles
from rimeur.nmt.alternatives import Alternatives, find_alternatives
from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.choosing import Choosing
from rimeur.nmt.drafting import Drafter, Models
from rimeur.nmt.english_words import OFFENSIVE
from rimeur.nmt.jobs import Candidate, Job
from rimeur.nmt.settings import Settings
from rimeur.nmt.source import Source
from rimeur.nmt.support import Support, Supporter
from rimeur.nmt.wishes import LineWishes, Wishes
from rimeur.training.threads import side_by_side
from rimeur.words import MARKS, english_words

_DRAFT_BEAM, _DRAFT_SUFFIXES = BeamSettings(width=2, kept=1), 2


@dataclass(frozen=True)
class Composed:
    job: Job
    candidate: Candidate | None
    """None for a kept line."""
    alternatives: Alternatives


class Composer:
    def __init__(self, models: Models, supporter: Supporter, settings: Settings, wishes: Wishes) -> None:
        self._models, self._supporter, self._wishes = models, supporter, wishes
        sure = settings.sure_classes + wishes.alternatives
        self._settings = replace(settings, sure_classes=sure, classes=max(settings.classes, sure))

    def compose(self, sources: Sequence[Source], form: Form) -> Iterator[Composed]:
        """Yield each line's translation in order, as soon as it and those before it are settled."""
        wishes = self._shared_wishes(sources)
        firsts: dict[object, int] = {}
        keys = zip((source.wording for source in sources), form.meters, wishes, strict=True)
        originals = [firsts.setdefault(key, line) for line, key in enumerate(keys)]
        ledger = RhymeLedger(originals)
        last_uses = {original: line for line, original in enumerate(originals)}
        done: dict[int, Composed] = {}
        shown = 0
        batches = _batches(bundles(form.groups, originals), self._settings.lines_at_once)

        @torch.inference_mode()
        def searched(batch: list[Bundle]) -> Choosing:
            rhymed = {line: bool(bundle.partners) for bundle in batch for line in bundle.lines}
            jobs = {
                line: Job(
                    sources[line],
                    self._support(line, sources[line], wishes[line]),
                    form.meters[line],
                    rhymed[line],
                    wishes[line],
                )
                for line in sorted(rhymed)
            }
            # Beside the t-table, a free translation only draws the line toward its own small words.
            if self._wishes.bias == "free" or (self._wishes.bias == "table" and self._settings.paper):
                self._favour_free_translations(jobs)
            drafter = Drafter(self._models, list(jobs.values()), self._settings, self._wishes)
            return Choosing(drafter, batch, jobs, ledger, self._settings)

        # A hub model's tokeniser cannot be shared between threads.
        for choosing in map(searched, batches) if self._models.hub else side_by_side(searched, batches):
            outcomes = choosing.choose()
            chosen = {line: found for outcome in outcomes for line, found in outcome.lines(outcome.choice).items()}
            wanted = self._wishes.alternatives
            others = find_alternatives(choosing, outcomes, wanted) if wanted else {}
            for line, job in choosing.jobs.items():
                done[line] = Composed(job, chosen.get(line), others.get(line, Alternatives()))
            while shown < len(sources) and (original := originals[shown]) in done:
                yield done.pop(original) if last_uses[original] == shown else done[original]
                shown += 1

    def _shared_wishes(self, sources: Sequence[Source]) -> list[LineWishes]:
        """What is asked of a refrain once holds wherever it returns."""
        asked = self._wishes.lines
        by_wording = {sources[line].wording: asked[line] for line in sorted(asked, reverse=True)}
        return [asked.get(line) or by_wording.get(source.wording, LineWishes()) for line, source in enumerate(sources)]

    def _support(self, line: int, source: Source, wishes: LineWishes) -> Support:
        supporter = self._supporter
        support = supporter.support(source, use_table=self._wishes.bias == "table")
        for word in list(support.gains):
            strength = max(support.links[word].values(), default=0.0)
            if not self._models.english.admits(word, strength) and word not in support.names.keys() - OFFENSIVE:
                del support.gains[word]
        supporter.favour(support, self._wishes.crib.get(line, ()), trusted=True)
        supporter.apply_glossary(support, source, self._wishes.glossary)
        for word in self._wishes.banned & support.gains.keys():
            del support.gains[word]
        for word in wishes.required:
            supporter.require(support, word)
        if last_word := wishes.ending or _last_word(wishes.kept or ""):
            support.add_item(last_word, 0.0)
            support.last_word = last_word
        return support

    def _favour_free_translations(self, jobs: dict[int, Job]) -> None:
        """The paper's Model B: translate freely, and favour the result's words from then on. A crib takes its place."""
        wishes = self._wishes
        free = {
            line: Job(job.source, job.support, None)
            for line, job in jobs.items()
            if job.meter and job.wishes.kept is None and line not in wishes.crib
        }
        if not free:
            return
        drafter = Drafter(self._models, list(free.values()), self._settings, wishes)
        scores = drafter.last_word_scores(_DRAFT_SUFFIXES)
        endings = [
            [[int(row.argmax())] if drafter.right_to_left else np.flatnonzero(np.isfinite(row)).tolist()]
            for row in scores
        ]
        for job, (best, *_) in zip(free.values(), drafter.write(endings, _DRAFT_BEAM), strict=True):
            self._supporter.favour(job.support, best.words)


def _last_word(text: str) -> str | None:
    return next((word.lower() for word in reversed(english_words(text)) if word not in MARKS), None)


def _batches(all_bundles: list[Bundle], lines: int) -> Iterator[list[Bundle]]:
    batch: list[Bundle] = []
    for bundle in all_bundles:
        batch.append(bundle)
        if sum(len(member.lines) for member in batch) >= lines:
            yield batch
            batch = []
    if batch:
        yield batch
