"""Choosing a batch's lines: which last words to search, and which of the finished candidates to print."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from rimeur.errors import RimeurError
from rimeur.fsa.rhymes import Bundle, Choice, Option, RhymeChooser, RhymeLedger
from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.drafting import Drafter
from rimeur.nmt.jobs import Candidate, Job
from rimeur.nmt.race import Race
from rimeur.nmt.settings import Settings
from rimeur.ragged import Floats

_UNRHYMABLE = -1

Plans = Mapping[Bundle, Sequence[Sequence[Choice]]]
"""For each bundle, its promising classes; for each class, ways to end the bundle's lines."""


@dataclass(frozen=True)
class Outcome:
    bundle: Bundle
    choice: Choice
    others: list[Choice]
    """The best in each other class, best first."""
    candidates: Mapping[int, Mapping[int, Candidate]]
    """The best for each line and last sound. A kept line has none."""

    def lines(self, choice: Choice) -> dict[int, Candidate | None]:
        pairs = zip(self.bundle.lines, choice.options, strict=True)
        return {line: self.candidates[line].get(option.sound) for line, option in pairs}


class Choosing:
    """Making one does the whole search, and leaves the ledger alone: batches can be searched side by side."""

    def __init__(
        self,
        drafter: Drafter,
        batch: Sequence[Bundle],
        jobs: Mapping[int, Job],
        ledger: RhymeLedger,
        settings: Settings,
    ) -> None:
        self._drafter, self.jobs, self._settings = drafter, jobs, settings
        self.ledger, self.lexicon = ledger, drafter.lexicon
        self.chooser = RhymeChooser(drafter.lexicon)
        rows = zip(jobs, drafter.last_word_scores(settings.suffixes), strict=True)
        self.last_word_scores = {line: self._wished(line, row) for line, row in rows}
        self._rankings, self._best = self._search(batch)

    def choose(self) -> list[Outcome]:
        """An outcome for each bundle that has a line to write."""
        rankings, outcomes = self._rankings, []
        # Rhymed lines choose first, and among them those that have no choice.
        for bundle in sorted(rankings, key=lambda bundle: (not bundle.partners, len(rankings[bundle]) > 1)):
            if not rankings[bundle]:
                raise self._unmet(bundle)
            costs = self.ledger.costs(bundle) if self.jobs[bundle.lines[0]].meter else {}
            choice, *others = sorted(rankings[bundle], key=lambda c: costs.get(c.rhyme_class, 0.0) - c.score)
            self.ledger.settle(bundle, choice)
            outcomes.append(Outcome(bundle, choice, others, self._best))
        return outcomes

    def _search(self, batch: Sequence[Bundle]) -> tuple[dict[Bundle, list[Choice]], dict[int, dict[int, Candidate]]]:
        plans = dict(self._plan(bundle) for bundle in batch if not all(map(self._is_kept, bundle.lines)))
        endings: dict[int, list[int]] = defaultdict(list)
        for bundle, classes in plans.items():
            for place, line in enumerate(bundle.lines):
                endings[line] = list(dict.fromkeys(choice.options[place].sound for choice in chain(*classes)))
        written = self.write(endings, self._settings.beam, plans)
        best = {line: {candidate.sound: candidate for candidate in reversed(found)} for line, found in written.items()}
        options = {line: [Option(c.score, sound) for sound, c in best[line].items()] for line in self.jobs}
        for line in filter(self._is_kept, endings):
            options[line] = [Option(float(self.last_word_scores[line][sound]), sound) for sound in endings[line]]
        return {bundle: self.chooser.ranked(bundle, options) for bundle in plans}, best

    def write(
        self, endings: Mapping[int, list[int]], beam: BeamSettings, plans: Plans | None = None
    ) -> dict[int, list[Candidate]]:
        """Each line's candidates that hold its required words, best first."""
        searches = [[] if self._is_kept(line) else self._searches(line, endings.get(line, [])) for line in self.jobs]
        race = self._race(searches, plans) if plans and self._drafter.right_to_left else None
        if not self._drafter.right_to_left:  # One search then stands for many last words.
            beam = replace(beam, kept=2 * beam.width)
        written = self._drafter.rescored(self._drafter.write(searches, beam, race))
        return {
            line: sorted((c for c in found if set(job.wishes.required) <= set(c.words)), key=lambda c: -c.score)
            for (line, job), found in zip(self.jobs.items(), written, strict=True)
        }

    def _is_kept(self, line: int) -> bool:
        return self.jobs[line].wishes.kept is not None

    def _wished(self, line: int, scores: Floats) -> Floats:
        """A kept line ends as it ends, whatever the metre says; a line told its last word must also scan."""
        job = self.jobs[line]
        if job.support.last_word is None and not self._is_kept(line):
            return scores
        word = self.lexicon.ids.get(job.support.last_word or "", _UNRHYMABLE)
        own = -self.lexicon.sounds["doubt"] if self._is_kept(line) else scores
        return np.where(self.lexicon.sounds["word"] == word, own, np.float32(-np.inf))

    def _plan(self, bundle: Bundle) -> tuple[Bundle, list[list[Choice]]]:
        """The bundle's most promising endings. Where its kept lines do not rhyme, one of them is rhymed with."""
        settings = self._settings
        count = settings.classes if bundle.partners else settings.unrhymed_endings
        kept = list(filter(self._is_kept, bundle.lines))
        bundle = replace(bundle, partners=frozenset(p for p in bundle.partners if not all(map(self._is_kept, p))))
        for anchors in [kept, *([line] for line in kept if len(kept) > 1)]:
            part = replace(bundle, lines=tuple(line for line in bundle.lines if line in anchors or line not in kept))
            scores = np.stack([self.last_word_scores[line] for line in part.lines])
            if settings.paper:
                scores = np.where(np.isfinite(scores), self._class_sizes, scores)
            if classes := self.chooser.promising(part, scores, count, settings.plans if part.partners else count):
                return part, classes
        raise self._unmet(bundle)

    @cached_property
    def _class_sizes(self) -> Floats:
        """For each sound, how many share its class: the paper ranks classes by this alone."""
        classes = self.lexicon.sounds["rhyme_class"]
        return np.bincount(classes)[classes].astype(np.float32)

    def _searches(self, line: int, sounds: list[int]) -> list[list[int]]:
        """From the right, one search a last word. From the left, one a class, open to all its words."""
        if self._drafter.right_to_left or not sounds:
            return [[sound] for sound in sounds]
        (possible,) = np.nonzero(np.isfinite(self.last_word_scores[line]))
        if not self.jobs[line].rhymed:
            return [possible.tolist()]
        classes = self.lexicon.sounds["rhyme_class"]
        searches = [possible[classes[possible] == each].tolist() for each in np.unique(classes[sounds])]
        # Left to themselves, partners may all end on one word, so the best planned words are searched too.
        return searches if self._settings.paper else searches + [[sound] for sound in sounds[: len(searches)]]

    def _race(self, searches: list[list[list[int]]], plans: Plans) -> Race:
        """The best few classes are sure to finish, so that a group whose best sound is taken has others."""
        numbers: dict[tuple[int, int], int] = {}
        for line, own in zip(self.jobs, searches, strict=True):
            for (sound,) in own:
                numbers[line, sound] = len(numbers)

        def searches_of(bundle: Bundle, choice: Choice) -> list[int]:
            keys = zip(bundle.lines, (option.sound for option in choice.options), strict=True)
            return [numbers[key] for key in keys if key in numbers]

        rivals = [[searches_of(bundle, choice) for choice in chain(*classes)] for bundle, classes in plans.items()]
        sure = self._settings.sure_classes
        protected = [n for bundle, classes in plans.items() for c in classes[:sure] for n in searches_of(bundle, c[0])]
        return Race(np.array([line for line, _ in numbers]), rivals, protected)

    def _unmet(self, bundle: Bundle) -> RimeurError:
        jobs = [self.jobs[line] for line in bundle.lines]
        numbers = ", ".join(str(line + 1) for line in bundle.lines[:6]) + ", …" * (len(jobs) > 6)
        lines = f"line{'s' * (len(jobs) > 1)} {numbers}"
        wished = [repr(word) for job in jobs for word in (job.support.last_word, *job.wishes.required) if word]
        if wished:
            needs = "metre and rhyme" if bundle.partners else "metre"
            return RimeurError(f"the form cannot be met: no way to write {lines} in {needs} with {', '.join(wished)}")
        return RimeurError(f"the form cannot be met: English has no {len(jobs)} rhyming words to end {lines} in metre")
