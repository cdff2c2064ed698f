"""Writing candidate translations for a batch of lines: last words first, then whole lines, then rescoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from rimeur.data.inputs import Direction, Style, french_tokens, sources
from rimeur.data.vocabulary import END
from rimeur.fsa.controller import Controller, Target
from rimeur.fsa.lexicon import Lexicon
from rimeur.nmt.beam import BeamSearch, BeamSettings
from rimeur.nmt.bias import Bias
from rimeur.nmt.decoder import Decoder, StepsOver
from rimeur.nmt.english_words import EnglishWords
from rimeur.nmt.jobs import Candidate, Job
from rimeur.nmt.last_words import last_word_scores
from rimeur.nmt.model import Model
from rimeur.nmt.phrases import Company
from rimeur.nmt.race import Race
from rimeur.nmt.reader import Reader
from rimeur.nmt.settings import Settings
from rimeur.nmt.wishes import Wishes
from rimeur.ragged import Floats, padded

if TYPE_CHECKING:
    from rimeur.nmt.hub import HubModel

Endings = Sequence[Sequence[Sequence[int]]]
"""For each line, its searches; for each search, the sounds that it may end on."""


@dataclass(frozen=True)
class Models:
    own: Model
    english: EnglishWords
    hub: "HubModel | None" = None
    """Writes the lines, if given. Our own model still proposes the rhymes and rescores."""
    reader: Reader | None = None


@dataclass(frozen=True)
class _Writer:
    steps_over: StepsOver
    lexicon: Lexicon
    bias: Bias
    end_token: int
    company: Company | None = None


class Drafter:
    def __init__(self, models: Models, jobs: Sequence[Job], settings: Settings, wishes: Wishes) -> None:
        self._models, self._jobs, self._settings = models, jobs, settings
        self.right_to_left = models.hub is None and not settings.paper
        gains = [job.support.gains for job in jobs]
        uses_table = wishes.bias == "table"
        words = models.english.with_words(chain(*gains), wishes.banned, uses_table)
        self.lexicon = words.lexicon
        self._ending_costs = np.tile(words.ending_costs, (len(jobs), 1))  # [lines, words]
        for costs, job in zip(self._ending_costs, jobs, strict=True):
            if job.meter and uses_table:
                strengths = {self.lexicon.ids[w]: s for w, s in job.support.strengths() if w in self.lexicon.ids}
                costs[list(strengths)] -= settings.support.ending * np.fromiter(strengths.values(), np.float32)
        self._banned = [self.lexicon.ids[word] for word in wishes.banned if word in self.lexicon.ids]
        weights = settings.phrases if jobs[0].meter else settings.free_phrases
        self._company = Company(models.own.phrases, weights, words.codes, [job.source.mark for job in jobs])
        self._bias_for = partial(
            Bias,
            charges=words.charges,
            gains=gains,
            repeat=settings.support.repeat * uses_table,
            fines=[job.support.fines for job in jobs],
        )
        self._bias = self._bias_for(self.lexicon)
        self._style = Style.METRICAL if jobs[0].meter else Style.LITERAL
        vocabulary = models.own.vocabulary
        parts = (
            (*french_tokens(vocabulary, line.words), vocabulary.encode(line.before), vocabulary.encode(line.after))
            for line in (job.source for job in jobs)
        )
        self._decoder = Decoder(models.own.network, sources(*map(padded, zip(*parts, strict=True))))

    def last_word_scores(self, followed: int) -> Floats:
        """[lines, sounds]; minus infinity where the sound cannot end the line."""
        rhythms, marks, rhymed = zip(*((job.rhythm, job.source.mark, job.rhymed) for job in self._jobs), strict=True)
        steps_over = self._steps_over(Direction.RIGHT_TO_LEFT)
        scores = last_word_scores(steps_over, self.lexicon, self._bias, rhythms, marks, rhymed, followed)
        return scores - self._ending_costs[:, self.lexicon.sounds["word"]]

    def write(self, endings: Endings, beam: BeamSettings, race: Race | None = None) -> list[list[Candidate]]:
        candidates: list[list[Candidate]] = [[] for _ in endings]
        if not any(endings):
            return candidates
        lexicon, writer = self.lexicon, self._writer
        lines = np.repeat(np.arange(len(endings)), [len(searches) for searches in endings])
        # A word is spelt once in a search, so of its sounds there the first is taken.
        sound_words = lexicon.sounds["word"]
        closings = [dict(zip(sound_words[s[::-1]].tolist(), s[::-1], strict=True)) for s in map(list, chain(*endings))]
        targets = self._targets(lines.tolist(), closings)
        common = np.arange(min(self._settings.shortlist, len(lexicon.words)))
        inner_words = np.setdiff1d(np.union1d(common, self._bias.favoured), self._banned)
        controller = Controller(writer.lexicon, inner_words, targets, self.right_to_left, writer.end_token)
        order = -1 if self.right_to_left else 1
        steps = writer.steps_over(controller.tokens)
        for line in BeamSearch(steps, controller, lines, writer.bias, beam, writer.company, race).run():
            words = line.words[::order]
            text, stress = tuple(lexicon.words[word] for word in words), "".join(line.beats[::order])
            candidate = Candidate(text, stress, closings[line.target][words[-1]], line.score, line.model_score)
            candidates[lines[line.target]].append(candidate)
        return candidates

    def rescored(self, candidates: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
        """Each line's candidates, with part of the writer's opinion replaced by a reading from the left.

        Read so, a line whose opening was squeezed in scores badly.
        """
        share, vocabulary = self._settings.rereading, self._models.own.vocabulary
        lines = np.repeat(np.arange(len(candidates)), [len(found) for found in candidates])
        if not (len(lines) and share):
            return [list(found) for found in candidates]
        spelt = [vocabulary.encode(c.words) for c in chain(*candidates)]
        marks = [vocabulary.spell(job.source.mark) for job in self._jobs]
        english = [tokens + marks[line] for tokens, line in zip(spelt, lines.tolist(), strict=True)]
        columns = np.union1d(self.lexicon.spellings[: self._settings.shortlist], [END, *set(chain(*english))])
        # A literal translator forgives padding less than a metrical one.
        opinions = self._decoder.scores(Direction.LEFT_TO_RIGHT, Style.LITERAL, lines, english, columns)
        changes = share * (opinions - [c.model_score for c in chain(*candidates)])
        if self._jobs[0].meter:
            pieces = [len(tokens) - len(c.words) for tokens, c in zip(spelt, chain(*candidates), strict=True)]
            changes += self._settings.word_piece * np.array(pieces)
            if reader := self._models.reader:
                second_opinions = chain(*map(reader.opinions, self._jobs, candidates))
                changes += self._settings.reader_weight * np.array(list(second_opinions))
        each = iter(changes.tolist())
        return [[replace(c, score=c.score + next(each)) for c in found] for found in candidates]

    @cached_property
    def _writer(self) -> _Writer:
        if hub := self._models.hub:
            lexicon = self.lexicon.respelled(hub.spell)
            return _Writer(
                hub.reading([job.source for job in self._jobs]), lexicon, self._bias_for(lexicon), hub.end_token
            )
        if self._settings.paper:
            return _Writer(self._steps_over(Direction.LEFT_TO_RIGHT), self.lexicon, self._bias, END)
        return _Writer(self._steps_over(Direction.RIGHT_TO_LEFT), self.lexicon, self._bias, END, self._company)

    def _steps_over(self, direction: Direction) -> StepsOver:
        return partial(self._decoder.steps, direction, self._style)

    def _targets(self, lines: list[int], closings: list[dict[int, int]]) -> list[Target]:
        sizes = [len(closing) for closing in closings]
        words, sounds = np.array([pair for closing in closings for pair in closing.items()], dtype=np.int64).T
        rhymed = np.repeat([self._jobs[line].rhymed for line in lines], sizes)
        costs = self.lexicon.sound_costs(sounds, rhymed) + self._ending_costs[np.repeat(lines, sizes), words, None]
        bounds = np.cumsum(sizes)[:-1]
        return [
            Target(self._jobs[line].rhythm, own_words, own_costs, self._jobs[line].source.mark)
            for line, own_words, own_costs in zip(lines, np.split(words, bounds), np.split(costs, bounds), strict=True)
        ]
