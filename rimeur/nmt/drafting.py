"""Writing candidate translations for a batch of lines: last words first, then whole lines, then rescoring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import numpy as np

from rimeur.data.inputs import Direction, Style, french_tokens, source
from rimeur.fsa.acceptor import Rhythm
from rimeur.fsa.controller import Controller, Target
from rimeur.fsa.meter import Meter
from rimeur.data.vocabulary import END
from rimeur.nmt.beam import BeamSettings, beam_search
from rimeur.nmt.bias import Bias
from rimeur.nmt.decoder import Decoder
from rimeur.nmt.english_words import EnglishWords
from rimeur.nmt.last_words import last_word_scores
from rimeur.nmt.model import Model
from rimeur.nmt.rescoring import backward_scores, forward_scores
from rimeur.nmt.settings import Settings
from rimeur.nmt.source import Source
from rimeur.nmt.support import Support
from rimeur.nmt.wishes import LineWishes
from rimeur.ragged import Floats


@dataclass(frozen=True)
class Job:
    source: Source
    support: Support
    meter: Meter | None
    rhymed: bool = False
    wishes: LineWishes = field(default_factory=LineWishes)

    @property
    def rhythm(self) -> Rhythm:
        # A free line's limit is rounded, so that lines share acceptors.
        return self.meter or 16 * (1 + len(self.source.words) // 8)


@dataclass(frozen=True)
class Candidate:
    words: tuple[str, ...]
    """Lower-case words and inner marks."""
    stress: str
    sound: int
    """The last word's, in the drafter's lexicon."""
    score: float
    features: tuple[float, ...] = ()


class Drafter:
    def __init__(
        self, model: Model, english: EnglishWords, jobs: Sequence[Job], settings: Settings, banned: Iterable[str]
    ) -> None:
        self._model, self._jobs, self._settings = model, jobs, settings
        gains = [job.support.gains for job in jobs]
        self.lexicon, charges, self._ending_costs = english.with_words(chain(*gains), banned)
        self._bias = Bias(self.lexicon, charges, gains)
        self._style = Style.METRICAL if jobs[0].meter else Style.LITERAL
        encode = model.vocabulary.encode
        self._french = [french_tokens(model.vocabulary, job.source.words) for job in jobs]
        self._decoder = Decoder(
            model.network,
            [
                source(tokens, encode(job.source.before), encode(job.source.after))
                for tokens, job in zip(self._french, jobs, strict=True)
            ],
        )
        self._steps_over = partial(self._decoder.steps, Direction.RIGHT_TO_LEFT, self._style)

    def last_word_scores(self) -> Floats:
        """[lines, sounds]; minus infinity where the sound cannot end the line."""
        rhythms, marks, rhymed = zip(*((job.rhythm, job.source.mark, job.rhymed) for job in self._jobs), strict=True)
        scores = last_word_scores(self._steps_over, self.lexicon, self._bias, rhythms, marks, rhymed)
        return scores - self._ending_costs[self.lexicon.sounds["word"]]

    def write(self, endings: Sequence[Sequence[int]], beam: BeamSettings) -> list[list[Candidate]]:
        """Each line's candidates, for the sounds that it is to end on."""
        if not any(endings):
            return [[] for _ in endings]
        lexicon, settings = self.lexicon, self._settings
        lines = np.repeat(np.arange(len(endings)), [len(sounds) for sounds in endings])
        sounds = np.array([sound for line_sounds in endings for sound in line_sounds], dtype=np.int64)
        words = lexicon.sounds["word"][sounds]
        rhymed = np.array([self._jobs[line].rhymed for line in lines])
        costs = lexicon.sound_costs(sounds, rhymed) + self._ending_costs[words, None]
        targets = [
            Target(self._jobs[line].rhythm, words[i : i + 1], costs[i : i + 1], self._jobs[line].source.mark)
            for i, line in enumerate(lines)
        ]
        inner_words = np.union1d(np.arange(min(settings.shortlist, len(lexicon.words))), self._bias.favoured)
        controller = Controller(lexicon, inner_words, targets, right_to_left=True, end_token=END)
        written = beam_search(self._steps_over(controller.tokens), controller, lines, self._bias, beam)

        owners = lines[[line.target for line in written]]
        texts = [tuple(lexicon.words[word] for word in reversed(line.words)) for line in written]
        scores = np.array([line.score for line in written])
        feats = np.zeros((len(written), 4))
        if settings.forward_weight or settings.backward_weight:
            marks = (self._jobs[line].source.mark for line in owners)
            english = [self._model.vocabulary.encode((*text, mark)) for text, mark in zip(texts, marks, strict=True)]
            french = [self._french[line][0] for line in owners]
            feats[:, 0] = [line.model_score for line in written]
            feats[:, 1] = forward_scores(self._decoder, self._style, owners, english, controller.tokens)
            feats[:, 2] = backward_scores(self._model.network, self._style, english, french)
            scores += feats[:, :3] @ [settings.writing_weight - 1, settings.forward_weight, settings.backward_weight]
        candidates: list[list[Candidate]] = [[] for _ in endings]
        for line, text, owner, score in zip(written, texts, owners, scores.tolist(), strict=True):
            candidates[owner].append(Candidate(text, "".join(reversed(line.beats)), int(sounds[line.target]), score))
        return candidates
