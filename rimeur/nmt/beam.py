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
from rimeur.ragged import Floats, Ints, best_in_groups

_BANKS = 8


@dataclass(frozen=True)
class BeamSettings:
    width: int = 4
    kept: int = 2
    """Finished lines returned for each target."""
    margin: float = 9.0
    """A hypothesis this far behind its target's best is dropped."""
    syllable_outlook: float = 1.0
    """The cost expected of each syllable still to write, so that short words do not crowd out long ones."""


class Written(NamedTuple):
    """A finished line, in the order that it was written."""

    target: int
    score: float
    """The model's log probability, less the form's costs, plus the bias."""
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
    history: Ints  # [hypotheses, steps, word and label]


def beam_search(steps: Steps, controller: Controller, lines: Ints, bias: Bias, settings: BeamSettings) -> list[Written]:
    """Target i translates source `lines[i]`, which rises. Results come by target, best first."""
    return _Search(steps, controller, lines, bias, settings).run()


class _Search:
    def __init__(self, steps: Steps, controller: Controller, lines: Ints, bias: Bias, settings: BeamSettings) -> None:
        self._steps, self._controller, self._lines = steps, controller, lines
        self._bias, self._settings = bias, settings
        self._lures = bias.lures(controller.tokens)
        self._best_finished = np.full(len(lines), -np.inf, dtype=np.float32)
        self._finished: list[Written] = []

    def run(self) -> list[Written]:
        places = self._controller.start()
        count = len(places.target)
        zeros = np.zeros(count, dtype=np.float32)
        beam = _Beam(places, zeros, zeros, zeros, self._bias.unpaid(count), np.zeros((count, 0, 2), dtype=np.int64))
        parents, tokens = None, np.full(count, START)
        while len(tokens):
            lines = self._lines[beam.places.target]
            log_probabilities = self._steps(lines, parents, tokens, self._controller.remaining(beam.places))
            self._finish(beam, log_probabilities[:, self._controller.end].cpu().numpy())
            beam, parents, columns = self._extend(beam, *self._propose(beam, lines, log_probabilities))
            tokens = self._controller.tokens[columns]
        return self._results()

    def _propose(self, beam: _Beam, lines: Ints, log_probabilities: torch.Tensor) -> tuple[Ints, Ints, Floats]:
        """Each hypothesis's most promising tokens: rows, columns and log probabilities."""
        allowed = self._controller.allowed(beam.places)
        allowed[:, self._controller.end] = False
        outlook = torch.from_numpy(np.where(allowed, self._lures[lines], np.float32(-np.inf)))
        outlook = outlook.to(log_probabilities.device).add_(log_probabilities)
        values, columns = outlook.topk(min(self._settings.width + 2, outlook.shape[1]), sorted=False)
        rows, ranks = np.nonzero(values.isfinite().cpu().numpy())
        chosen = log_probabilities.gather(1, columns).cpu().numpy()
        return rows, columns.cpu().numpy()[rows, ranks], chosen[rows, ranks]

    def _extend(self, beam: _Beam, rows: Ints, columns: Ints, log_probability: Floats) -> tuple[_Beam, Ints, Ints]:
        moves = self._controller.advance(beam.places.take(rows), columns)
        rows, columns, log_probability = rows[moves.origin], columns[moves.origin], log_probability[moves.origin]
        targets = moves.places.target
        whole = moves.word != NO_WORD
        earned, paid = self._bias.pay(self._lines[targets], moves.word, beam.paid[rows])
        earned -= self._bias.repeat_costs(moves.word, beam.history[rows, :, 0], earned)
        lent = np.where(whole, np.float32(0), beam.lent[rows] + self._lures[self._lines[targets], columns])
        score = beam.score[rows] + log_probability - moves.cost + earned + lent - beam.lent[rows]

        kept = self._survivors(moves.places, score, paid, lent)

        parents = rows[kept]
        written = np.stack([moves.word[kept], moves.label[kept]], axis=1)[:, None]
        history = np.concatenate([beam.history[parents], written], axis=1)
        model_score = beam.model_score[parents] + log_probability[kept]
        longer = _Beam(moves.places.take(kept), score[kept], model_score, lent[kept], paid[kept], history)
        return longer, parents, columns[kept]

    def _survivors(self, places: Places, score: Floats, paid: Floats, lent: Floats) -> Ints:
        """The best of each target. Those that still owe a firm word compete apart, or it would always come first."""
        met, owed = self._bias.firm_progress(self._lines[places.target], paid, lent)
        banks = places.target * _BANKS + met.clip(max=_BANKS - 1)
        syllables = self._controller.remaining(places).clip(min=0)
        outlook = score - (self._settings.syllable_outlook * syllables).astype(np.float32)
        kept = best_in_groups(banks, outlook, self._settings.width)
        leaders = outlook[kept[np.searchsorted(banks[kept], banks[kept])]]
        bar = np.maximum(leaders, self._best_finished[places.target[kept]] - owed[kept]) - self._settings.margin
        return kept[np.isfinite(score[kept]) & (outlook[kept] >= bar)]

    def _finish(self, beam: _Beam, end_log_probability: Floats) -> None:
        scores = beam.score + end_log_probability - self._controller.end_costs(beam.places)
        (rows,) = np.nonzero(np.isfinite(scores))
        np.maximum.at(self._best_finished, beam.places.target[rows], scores[rows])
        model_scores = beam.model_score + end_log_probability
        for row, history in zip(rows.tolist(), beam.history[rows].tolist(), strict=True):
            words = tuple(word for word, _ in history if word != NO_WORD)
            beats = tuple(READINGS[label] for _, label in history if label < PAUSE)
            target = int(beam.places.target[row])
            self._finished.append(Written(target, float(scores[row]), float(model_scores[row]), words, beats))

    def _results(self) -> list[Written]:
        distinct: dict[int, dict[tuple[int, ...], Written]] = {}
        for written in sorted(self._finished, key=lambda written: (written.target, -written.score)):
            versions = distinct.setdefault(written.target, {})
            if len(versions) < self._settings.kept:
                versions.setdefault(written.words, written)
        return [written for versions in distinct.values() for written in versions.values()]
