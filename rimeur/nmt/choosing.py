"""Choosing a batch's lines: which endings to search, which candidates to print, and which to offer instead."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rimeur.errors import RimeurError
from rimeur.fsa.rhymes import Bundle, Choice, Option, RhymeChooser, RhymeLedger
from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.drafting import Drafter
from rimeur.nmt.jobs import Candidate, Job
from rimeur.nmt.settings import Settings
from rimeur.ragged import Floats

_UNRHYMABLE = -1
_WORDS_THAT_MUST_DIFFER = 3


@dataclass
class Chosen:
    candidate: Candidate | None = None
    """None for a kept line."""
    alternatives: list[Candidate] = field(default_factory=list)
    other_rhymes: list[Candidate] = field(default_factory=list)
    """The line in each other rhyme class that its bundle could take, best first."""
    bundle: tuple[int, ...] = ()
    """The lines, repeats included, that would change rhyme with it."""


class Choosing:
    def __init__(
        self, drafter: Drafter, jobs: Mapping[int, Job], ledger: RhymeLedger, settings: Settings, alternatives: int
    ) -> None:
        self._drafter, self._jobs, self._ledger = drafter, jobs, ledger
        self._settings, self._alternatives = settings, alternatives
        self._lexicon = drafter.lexicon
        self._chooser = RhymeChooser(drafter.lexicon)
        self._scores = {
            line: self._wished(line, row) for line, row in zip(jobs, drafter.last_word_scores(), strict=True)
        }

    def choose(self, batch: Sequence[Bundle]) -> dict[int, Chosen]:
        endings: dict[int, list[int]] = {}
        feasible = [self._plan(bundle, endings) for bundle in batch if not all(map(self._is_kept, bundle.lines))]
        candidates = self._write(endings, self._settings.beam)
        best = {
            line: {candidate.sound: candidate for candidate in reversed(found)} for line, found in candidates.items()
        }
        options = {line: [Option(c.score, sound) for sound, c in best[line].items()] for line in self._jobs}
        options |= {line: [Option(0.0, sound) for sound in endings[line]] for line in endings if self._is_kept(line)}
        chosen = {line: Chosen() for line in self._jobs}
        rankings = [(bundle, self._chooser.ranked(bundle, options)) for bundle in feasible]
        settled = []
        for bundle, choices in sorted(rankings, key=lambda ranking: (not ranking[0].partners, len(ranking[1]) > 1)):
            if not choices:
                raise self._unmet(bundle)
            costs = self._ledger.costs(bundle)
            choice = max(
                choices, key=lambda c: c.score - costs[c.rhyme_class] * bool(self._jobs[bundle.lines[0]].meter)
            )
            self._ledger.settle(bundle, choice)
            settled.append((bundle, choice))
            for line, option in zip(bundle.lines, choice.options, strict=True):
                chosen[line].candidate = best[line].get(option.sound)
        if self._alternatives:
            self._offer_lines(settled, chosen)
            taken = dict(settled)
            for bundle, choices in rankings:
                self._offer_rhymes(bundle, [choice for choice in choices if choice != taken[bundle]], best, chosen)
        return chosen

    @cached_property
    def _class_sizes(self) -> Floats:
        """For each sound, how many share its class: the paper ranks classes by this alone."""
        classes = self._lexicon.sounds["rhyme_class"]
        return np.bincount(classes)[classes].astype(np.float32)

    def _is_kept(self, line: int) -> bool:
        return self._jobs[line].wishes.kept is not None

    def _wished(self, line: int, scores: Floats) -> Floats:
        """A kept line ends as it ends, whatever the metre says; a line told its last word must also scan."""
        job = self._jobs[line]
        if job.support.last_word is None and not self._is_kept(line):
            return scores
        word = self._lexicon.ids.get(job.support.last_word or "", _UNRHYMABLE)
        own = np.float32(0) if self._is_kept(line) else scores
        return np.where(self._lexicon.sounds["word"] == word, own, np.float32(-np.inf))

    def _plan(self, bundle: Bundle, endings: dict[int, list[int]]) -> Bundle:
        """Add the bundle's most promising endings. Where its kept lines do not rhyme, one of them is rhymed with."""
        settings = self._settings
        count = max(settings.classes if bundle.partners else settings.unrhymed_endings, 2 * self._alternatives)
        kept = list(filter(self._is_kept, bundle.lines))
        bundle = replace(bundle, partners=frozenset(p for p in bundle.partners if not all(map(self._is_kept, p))))
        for anchors in [kept, *([line] for line in kept if len(kept) > 1)]:
            part = replace(bundle, lines=tuple(line for line in bundle.lines if line in anchors or line not in kept))
            scores = np.stack([self._scores[line] for line in part.lines])
            if settings.paper:
                scores = np.where(np.isfinite(scores), self._class_sizes, scores)
            if found := self._chooser.promising(part, scores, count):
                break
        else:
            raise self._unmet(bundle)
        # With few classes to try, as beside a kept line, the same effort goes into more words.
        words = settings.last_words * count // len(found) if bundle.partners else 1
        for choice, options in found:
            for line, first, others in zip(part.lines, choice.options, options, strict=True):
                endings.setdefault(line, []).extend(list(dict.fromkeys(o.sound for o in (first, *others)))[:words])
        return part

    def _write(self, endings: Mapping[int, list[int]], beam: BeamSettings) -> dict[int, list[Candidate]]:
        """Each line's candidates that hold its required words, best first."""
        searches = [[] if self._is_kept(line) else self._searches(line, endings.get(line, [])) for line in self._jobs]
        if not self._drafter.right_to_left:  # One search then stands for many last words.
            beam = replace(beam, kept=2 * beam.width)
        written = self._drafter.rescored(self._drafter.write(searches, beam))
        return {
            line: sorted((c for c in found if set(job.wishes.required) <= set(c.words)), key=lambda c: -c.score)
            for (line, job), found in zip(self._jobs.items(), written, strict=True)
        }

    def _searches(self, line: int, sounds: list[int]) -> list[list[int]]:
        """From the right, one search a last word. From the left, one a class, open to all its words."""
        if self._drafter.right_to_left or not sounds:
            return [[sound] for sound in sounds]
        (possible,) = np.nonzero(np.isfinite(self._scores[line]))
        if not self._jobs[line].rhymed:
            return [possible.tolist()]
        classes = self._lexicon.sounds["rhyme_class"]
        # The best word of each class might suit both lines, so the word that our own model proposes is searched too.
        searches = [possible[classes[possible] == each].tolist() for each in np.unique(classes[sounds])]
        return searches if self._settings.paper else searches + [[sound] for sound in sounds]

    def _offer_lines(self, settled: Iterable[tuple[Bundle, Choice]], chosen: dict[int, Chosen]) -> None:
        count = self._alternatives
        endings = {}
        for bundle, choice in settled:
            sounds = dict(zip(bundle.lines, (option.sound for option in choice.options), strict=True))
            for line in bundle.lines:
                partners = [sounds[o] for o in bundle.lines if (min(o, line), max(o, line)) in bundle.partners]
                endings[line] = self._fitting_sounds(line, partners, self._ledger.costs(bundle), count + 2)
        for line, found in self._write(endings, BeamSettings(width=2 * count + 4, kept=2 * count + 4)).items():
            if first := chosen[line].candidate:
                chosen[line].alternatives = _distinct(first, found, count)

    def _fitting_sounds(self, line: int, partners: list[int], taken: Mapping[str, float], count: int) -> list[int]:
        classes = self._lexicon.sounds["rhyme_class"]
        if partners:
            fitting = classes == classes[partners[0]]
        else:
            fitting = ~np.isin(classes, [self._lexicon.classes.get(name, -1) for name in taken if taken[name]])
        (sounds,) = np.nonzero(fitting & np.isfinite(self._scores[line]))
        ranked = sounds[np.argsort(-self._scores[line][sounds], kind="stable")[: 10 * count]].tolist()
        return [sound for sound in ranked if not any(self._chooser.clash(sound, other) for other in partners)][:count]

    def _offer_rhymes(
        self, bundle: Bundle, choices: list[Choice], best: dict[int, dict[int, Candidate]], chosen: dict[int, Chosen]
    ) -> None:
        if not bundle.partners or any(map(self._is_kept, bundle.lines)):
            return
        costs = self._ledger.costs(bundle)
        for choice in [choice for choice in choices if not costs[choice.rhyme_class]][: self._alternatives]:
            for line, option in zip(bundle.lines, choice.options, strict=True):
                chosen[line].other_rhymes.append(best[line][option.sound])
                chosen[line].bundle = tuple(self._ledger.lines_of(bundle))

    def _unmet(self, bundle: Bundle) -> RimeurError:
        jobs = [self._jobs[line] for line in bundle.lines]
        numbers = ", ".join(str(line + 1) for line in bundle.lines[:6]) + ", …" * (len(jobs) > 6)
        lines = f"line{'s' * (len(jobs) > 1)} {numbers}"
        wished = [repr(word) for job in jobs for word in (job.support.last_word, *job.wishes.required) if word]
        if wished:
            needs = "metre and rhyme" if bundle.partners else "metre"
            return RimeurError(f"the form cannot be met: no way to write {lines} in {needs} with {', '.join(wished)}")
        return RimeurError(f"the form cannot be met: English has no {len(jobs)} rhyming words to end {lines} in metre")


def _distinct(first: Candidate, candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    """The best candidates that really differ, from `first` and from each other."""
    picked = [first]
    for candidate in candidates:
        words = {word for word in candidate.words if word[-1].isalpha()}
        needed = min(_WORDS_THAT_MUST_DIFFER, len(words))
        if all(len(words ^ {word for word in other.words if word[-1].isalpha()}) >= needed for other in picked):
            picked.append(candidate)
    return picked[1 : count + 1]
