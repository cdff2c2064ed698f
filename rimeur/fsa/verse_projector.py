"""Projection onto an English form: the best words for a canvas's open slots that keep its metre and rhyme."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

import numpy as np

from rimeur.errors import RimeurError
from rimeur.fsa.canvas import ENDING, LAST_WORD, NO_SLOT, OPEN, canvas_of
from rimeur.fsa.lattice import Lattice, LineAcceptors
from rimeur.fsa.meter import Meter
from rimeur.fsa.readings import LABEL_COUNT, PAUSE, READINGS
from rimeur.fsa.rhymes import Bundle, Option, RhymeChooser, RhymeLedger, bundles
from rimeur.fsa.scheme import Groups
from rimeur.fsa.symbol_sounds import SymbolSounds
from rimeur.ragged import Floats, Ints
from rimeur.words import LINE_BREAK, SENTENCE_ENDS

GAP = -3
"""In a kept line: one open slot or more."""

_SLOTS_A_SYLLABLE, _SPREAD = 0.82, 0.09
_LAYOUTS_TRIED = 300
_CLASSES, _SPARE_WORDS = 8, 8
_IMPOSSIBLE = -1e6


class VerseProjector:
    """A line that no words can fill comes back from `project` with its slots still open."""

    def __init__(
        self,
        sounds: SymbolSounds,
        meters: Sequence[Meter],
        groups: Groups,
        sentence_ends: Collection[int],
        kept: Mapping[int, Sequence[int]],
    ) -> None:
        """A sentence ends with each line in `sentence_ends`. A line in `kept` ends on its ending, or on OPEN."""
        self.syllables, self.groups = [meter.syllables for meter in meters], groups
        self._sounds, self._acceptors = sounds, LineAcceptors(meters)
        self._chooser = RhymeChooser(sounds.lexicon)
        self._drafts = [list(kept.get(line, (GAP, OPEN))) for line in range(len(meters))]
        self._is_whole = np.array([GAP not in draft for draft in self._drafts])
        self._bundles = [part for bundle in bundles(groups, range(len(meters))) for part in self._around_kept(bundle)]
        self._rhymed = np.isin(np.arange(len(meters)), [line for b in self._bundles if b.partners for line in b.lines])
        names = sounds.names[: sounds.writable]
        self._ending_costs = np.where(
            [
                [name.endswith(LINE_BREAK) and (not ends or name[0] in SENTENCE_ENDS) for name in names]
                for ends in (False, True)
            ],
            np.float32(0),
            np.float32(np.inf),
        )[[int(line in sentence_ends) for line in range(len(meters))]]
        self._check_rhymes()

    def blank(self, rng: np.random.Generator) -> Ints:
        found: dict[int, list[int]] = {}
        for attempt in range(_LAYOUTS_TRIED):
            drawn = [found.get(line) or self._drawn(line, attempt, rng) for line in range(len(self._drafts))]
            fits = np.isfinite(self.strain(canvas := canvas_of(drawn)))
            found = {line: drawn[line] for line in np.flatnonzero(fits).tolist()}
            if fits.all():
                return canvas
        raise RimeurError(f"the form cannot be met: no way to write line {fits.argmin() + 1} in its metre")

    def project(self, canvases: Ints, scores: Floats) -> Ints:
        height, width = canvases.shape[1:]
        rows = canvases.reshape(-1, width).copy()
        is_open, lines = rows == OPEN, np.arange(len(rows)) % height
        slots = (is_open.cumsum() - 1).reshape(rows.shape)  # Where each open slot's scores are.
        ending = is_open[:, ENDING]
        rows[ending, ENDING] = (scores[slots[ending, ENDING]] - self._ending_costs[lines[ending]]).argmax(axis=1)

        by_label = np.zeros((*rows.shape, LABEL_COUNT), dtype=np.float32)
        by_label[is_open] = self._sounds.best_by_label(scores)
        lattice = self._lattice(rows, lines, by_label)
        outlook = np.where(self._is_whole[lines, None], np.float32(0), lattice.by_last_label)
        last_sounds = np.concatenate(
            [
                self._last_sounds(rows[poem, LAST_WORD], outlook[poem], scores, slots[poem, LAST_WORD])
                for poem in np.arange(len(rows)).reshape(-1, height)
            ]
        )
        totals = outlook - self._sounds.lexicon.sound_costs(last_sounds.clip(min=0), self._rhymed[lines])
        is_open &= ((last_sounds >= 0) & np.isfinite(totals.max(axis=1)))[:, None]
        inner, last = is_open[:, :LAST_WORD], is_open[:, LAST_WORD]
        labels = lattice.labels(totals.argmax(axis=1))[inner]
        rows[:, :LAST_WORD][inner] = self._sounds.best_words(scores[slots[:, :LAST_WORD][inner]], labels)
        rows[last, LAST_WORD] = self._sounds.symbol_of_sound[last_sounds[last]]
        return rows.reshape(canvases.shape)

    def strain(self, canvas: Ints) -> Floats:
        return np.where(self._is_whole, np.float32(0), -self._scanned(canvas)[1].max(axis=1))

    def beats(self, canvas: Ints) -> list[str | None]:
        """How each finished line lies on its metre, if it does."""
        lattice, totals = self._scanned(canvas)
        labels = np.column_stack([lattice.labels(totals.argmax(axis=1)), totals.argmax(axis=1)])
        return [
            "".join(READINGS[label] for label in own[used] if label < PAUSE) if np.isfinite(total) else None
            for own, used, total in zip(labels, canvas[:, :ENDING] != NO_SLOT, totals.max(axis=1), strict=True)
        ]

    def _scanned(self, canvas: Ints) -> tuple[Lattice, Floats]:
        """With each line's best score for each reading of its last word. An open slot may hold any word."""
        any_word = np.broadcast_to(self._sounds.any_word, (*canvas.shape, LABEL_COUNT))
        lattice = self._lattice(canvas, np.arange(len(canvas)), any_word)
        return lattice, lattice.by_last_label - self._sounds.closing_costs(canvas[:, LAST_WORD], self._rhymed)

    def _check_rhymes(self) -> None:
        canvas = self.blank(np.random.default_rng(0))
        scores = np.zeros((np.count_nonzero(canvas == OPEN), self._sounds.writable), dtype=np.float32)
        (unmet,) = np.nonzero(self.project(canvas[None], scores)[0, :, LAST_WORD] == OPEN)
        if len(unmet):
            raise RimeurError(f"the form cannot be met: no rhyming word ends line {unmet[0] + 1} in its metre")

    def _lattice(self, rows: Ints, lines: Ints, open_scores: Floats) -> Lattice:
        inner = rows[:, :LAST_WORD]
        scores = np.where(inner[..., None] == OPEN, open_scores[:, :LAST_WORD], -self._sounds.costs[inner.clip(min=0)])
        return Lattice(self._acceptors, lines, scores, inner != NO_SLOT)

    def _last_sounds(self, words: Ints, outlook: Floats, scores: Floats, slots: Ints) -> Ints:
        """For one poem, the sound that each line ends on, or -1. Rhymes that are begun are settled first."""
        chosen, ledger = np.full(len(words), -1), RhymeLedger(range(len(words)))
        for bundle in sorted(self._bundles, key=lambda b: (all(words[list(b.lines)] == OPEN), not b.partners)):
            options = {
                line: self._options(line, words[line], outlook[line]) for line in bundle.lines if words[line] != OPEN
            }
            table = {
                line: self._sounds.sound_scores(scores[slots[line]], outlook[line], bool(self._rhymed[line]))
                for line in bundle.lines
                if line not in options
            }
            if options:
                rhymes = self._sounds.rhymes_of(int(words[min(options)])) if table else np.arange(0)
                for line, own in table.items():
                    best = rhymes[np.argsort(-own[rhymes])[: _SPARE_WORDS + len(bundle.lines) ** 2]]
                    options[line] = list(map(Option, own[best].clip(min=_IMPOSSIBLE).tolist(), best.tolist()))
                choices = self._chooser.ranked(bundle, options)
            else:
                classes = self._chooser.promising(bundle, np.stack(list(table.values())), _CLASSES, 1)
                choices = [best for best, *_ in classes]
            if choices:
                costs = ledger.costs(bundle) if len(choices) > 1 else {}
                choice = min(choices, key=lambda each: costs.get(each.rhyme_class, 0.0) - each.score)
                ledger.settle(bundle, choice)
                chosen[list(bundle.lines)] = [option.sound for option in choice.options]
        return chosen

    def _options(self, line: int, word: int, outlook: Floats) -> list[Option]:
        """A line that is already impossible keeps its sound, so that its partners can be filled."""
        sounds, costs = self._sounds.sounds_of(int(word), bool(self._rhymed[line] and not self._is_whole[line]))
        worth = (outlook - costs).max(axis=1) - self._sounds.lexicon.sounds["doubt"][sounds] * self._is_whole[line]
        return list(map(Option, worth.clip(min=_IMPOSSIBLE).tolist(), sounds))

    def _drawn(self, line: int, attempt: int, rng: np.random.Generator) -> list[int]:
        """The line's slots, in about the number that poets use. Each failed attempt widens the draw."""
        draft = self._drafts[line]
        if not (gaps := draft.count(GAP)):
            return draft
        size = self.syllables[line] * rng.normal(_SLOTS_A_SYLLABLE, _SPREAD * (1 + attempt / 10))
        spare = max(0, min(round(size), self.syllables[line] + 1) - (len(draft) - 1))
        sizes = iter(1 + rng.multinomial(spare, [1 / gaps] * gaps))
        return [slot for symbol in draft for slot in ([OPEN] * next(sizes) if symbol == GAP else [symbol])]

    def _around_kept(self, bundle: Bundle) -> list[Bundle]:
        """Kept last words need not rhyme with each other. Where they do not, the first is rhymed with."""
        kept = {line: word for line in bundle.lines if (word := self._drafts[line][LAST_WORD]) >= 0}
        rhymes = self._sounds.symbol_of_sound[self._sounds.rhymes_of(kept[min(kept)])] if kept else ()
        lines = tuple(line for line in bundle.lines if line not in kept or line == min(kept) or kept[line] in rhymes)
        pairs = frozenset(pair for pair in combinations(lines, 2) if not kept.keys() >= set(pair))
        return [Bundle(lines, pairs), *(Bundle((line,)) for line in bundle.lines if line not in lines)]
