"""The one beam search. It writes many lines at once, each under its own target's rhythm and last word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from rimeur.data.vocabulary import START
from rimeur.fsa.controller import NO_WORD, Controller, Places
from rimeur.fsa.readings import PAUSE, READINGS
from rimeur.nmt.bias import Bias
from rimeur.nmt.decoder import Steps
from rimeur.nmt.phrases import Company
from rimeur.nmt.race import Race
from rimeur.ragged import Floats, Ints, best_in_groups

_STEPS_BEFORE_THE_RACE = 1
"""Until a mark and a last word are written, all of a line's targets look alike."""


@dataclass(frozen=True)
class BeamSettings:
    width: int = 6
    """Hypotheses for each target."""
    kept: int = 3
    """Finished lines for each target."""
    line_width: int = 40
    line_kept: int = 12
    """The same for all of a line's targets together, when they race."""
    margin: float = 12.0
    """A hypothesis this far behind is dropped."""
    syllable_outlook: float = 0.6
    """The cost expected of each syllable still to write, so that short words do not crowd out long ones."""


class Written(NamedTuple):
    """A finished line, in the order that it was written."""

    target: int
    score: float
    """The model's log probability, less the form's costs, plus the bias and the phrases' opinion."""
    model_score: float
    words: tuple[int, ...]
    beats: tuple[str, ...]


class _Beam(NamedTuple):
    places: Places
    score: Floats
    model_score: Floats
    lent: Floats
    """Bias advanced on the unfinished word, to be set against what the whole word earns."""
    paid: Floats  # [hypotheses, source words]
    context: Ints  # [hypotheses, 2], as `Company` keeps it
    history: Ints  # [hypotheses, steps, word and label]


@dataclass
class BeamSearch:
    """Target i of the controller translates source `lines[i]`, which rises."""

    steps: Steps
    controller: Controller
    lines: Ints
    bias: Bias
    settings: BeamSettings
    company: Company | None = None
    race: Race | None = None

    def run(self) -> list[Written]:
        """Results come by target, best first."""
        self._lures = self.bias.lures(self.controller.tokens)
        self._best_finished = np.full(len(self.lines), -np.inf, dtype=np.float32)
        finished: list[Written] = []
        beam = self._start()
        origins, parents, tokens = self.lines[beam.places.target], None, np.full(len(beam.score), START)
        while len(tokens):
            log_probabilities, rows = self._step(beam, origins, parents, tokens)
            finished += self._finish(beam, log_probabilities[:, self.controller.end].cpu().numpy()[rows])
            beam, extended, columns = self._extend(beam, *self._propose(beam, log_probabilities, rows))
            origins = parents = rows[extended]
            tokens = self.controller.tokens[columns]
        return self._results(finished)

    def _start(self) -> _Beam:
        places = self.controller.start()
        count = len(places.target)
        zeros = np.zeros(count, dtype=np.float32)
        context = self.company.openings[self.lines[places.target]] if self.company else np.zeros((count, 2), np.int64)
        return _Beam(places, zeros, zeros, zeros, self.bias.unpaid(count), context, np.zeros((count, 0, 2), np.int64))

    def _step(self, beam: _Beam, origins: Ints, parents: Ints | None, tokens: Ints) -> tuple[torch.Tensor, Ints]:
        """Run the model once for hypotheses that it cannot tell apart; and say which row is whose."""
        remaining = self.controller.remaining(beam.places)
        _, own, rows = np.unique(origins << 40 | tokens << 16 | remaining + 1, return_index=True, return_inverse=True)
        lines = self.lines[beam.places.target[own]]
        return self.steps(lines, None if parents is None else parents[own], tokens[own], remaining[own]), rows

    def _propose(self, beam: _Beam, log_probabilities: torch.Tensor, rows: Ints) -> tuple[Ints, Ints, Floats]:
        """Each hypothesis's most promising tokens: hypotheses, columns and log probabilities."""
        table = log_probabilities.cpu().numpy()
        opening, others, columns = self.controller.allowed(beam.places)
        lines = self.lines[beam.places.target]
        count = min(self.settings.width + 2, table.shape[1])
        promise = table[rows[others], columns] + self._lures[lines[others], columns]
        best = best_in_groups(others, promise, count)

        (between,) = np.nonzero(opening >= 0)
        outlook = table[rows[between]]
        outlook += self._lures[lines[between]]
        outlook += self.controller.openings[opening[between]]
        values, first_columns = (tensor.numpy() for tensor in torch.from_numpy(outlook).topk(count, sorted=False))
        owners, ranks = np.nonzero(np.isfinite(values))
        # A token may both open an inner word and the last one, and `advance` tries both.
        keys = np.union1d(between[owners] << 32 | first_columns[owners, ranks], others[best] << 32 | columns[best])
        hypotheses, columns = keys >> 32, keys & 0xFFFFFFFF
        return hypotheses, columns, table[rows[hypotheses], columns]

    def _extend(self, beam: _Beam, rows: Ints, columns: Ints, log_probability: Floats) -> tuple[_Beam, Ints, Ints]:
        moves = self.controller.advance(beam.places.take(rows), columns)
        rows, columns, log_probability = rows[moves.origin], columns[moves.origin], log_probability[moves.origin]
        lines, whole = self.lines[moves.places.target], moves.word != NO_WORD
        earned, paid = self.bias.pay(lines, moves.word, beam.paid[rows])
        earned -= self.bias.repeat_costs(moves.word, beam.history[rows, :, 0], earned)
        context = beam.context[rows]
        if self.company:
            lift, context[whole] = self.company.write(moves.word[whole], context[whole])
            earned[whole] += lift
        lent = np.where(whole, np.float32(0), beam.lent[rows] + self._lures[lines, columns])
        score = beam.score[rows] + log_probability - moves.cost + earned + lent - beam.lent[rows]

        kept = self._survivors(moves.places, score, paid, lent, beam.history.shape[1] >= _STEPS_BEFORE_THE_RACE)
        rows = rows[kept]
        written = np.stack([moves.word[kept], moves.label[kept]], axis=1)[:, None]
        history = np.concatenate([beam.history[rows], written], axis=1)
        model_score = beam.model_score[rows] + log_probability[kept]
        longer = _Beam(
            moves.places.take(kept), score[kept], model_score, lent[kept], paid[kept], context[kept], history
        )
        return longer, rows, columns[kept]

    def _survivors(self, places: Places, score: Floats, paid: Floats, lent: Floats, racing: bool) -> Ints:
        """The best of each target. Those that still owe a firm word compete apart, or it would always come first."""
        settings = self.settings
        progress, owed, advanced = self.bias.firm_progress(self.lines[places.target], paid, lent)
        banks = places.target << 16 | progress
        syllables = self.controller.remaining(places).clip(min=0)
        outlook = score - advanced - (settings.syllable_outlook * syllables).astype(np.float32)
        kept = best_in_groups(banks, outlook, settings.width)
        kept = kept[np.isfinite(score[kept])]
        targets, outlook, owed = places.target[kept], outlook[kept], owed[kept]
        leaders = outlook[np.searchsorted(banks[kept], banks[kept])]
        behind = np.maximum(leaders, self._best_finished[targets] - owed) - outlook
        if not (self.race and racing):
            return kept[behind <= settings.margin]
        best = self._best_finished.copy()
        # A firm word counts as earned from the start, or the target that reaches it first would end the race.
        np.maximum.at(best, targets, outlook + owed)
        return kept[self.race.admitted(best, targets, behind, settings.line_width, settings.margin)]

    def _finish(self, beam: _Beam, end_log_probability: Floats) -> list[Written]:
        scores = beam.score + end_log_probability - self.controller.end_costs(beam.places)
        (rows,) = np.nonzero(np.isfinite(scores))
        if self.company:
            scores[rows] += self.company.finish(beam.context[rows])
        np.maximum.at(self._best_finished, beam.places.target[rows], scores[rows])
        model_scores = beam.model_score + end_log_probability
        # Twice as many as are kept, since two may be the same words in other readings.
        rows = rows[best_in_groups(beam.places.target[rows], scores[rows], 2 * self.settings.kept)]
        columns = (beam.places.target, scores, model_scores, beam.history[..., 0], beam.history[..., 1])
        return [
            Written(
                target,
                score,
                model_score,
                tuple(word for word in words if word != NO_WORD),
                tuple(READINGS[label] for label in labels if label < PAUSE),
            )
            for target, score, model_score, words, labels in zip(*(c[rows].tolist() for c in columns), strict=True)
        ]

    def _results(self, finished: list[Written]) -> list[Written]:
        distinct: dict[int, dict[tuple[int, ...], Written]] = {}
        for written in sorted(finished, key=lambda written: (written.target, -written.score)):
            versions = distinct.setdefault(written.target, {})
            if len(versions) < self.settings.kept:
                versions.setdefault(written.words, written)
        results = [written for versions in distinct.values() for written in versions.values()]
        if not (self.race and results):
            return results
        targets = np.array([written.target for written in results])
        behind = self._best_finished[targets] - np.array([written.score for written in results], dtype=np.float32)
        admitted = self.race.admitted(self._best_finished, targets, behind, self.settings.line_kept, np.inf)
        return [results[index] for index in admitted]
