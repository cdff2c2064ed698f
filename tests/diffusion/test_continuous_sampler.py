from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
import torch

from rimeur.data.symbols import PADDING, UNKNOWN, Symbols, is_ending
from rimeur.diffusion.continuous.network import ContinuousDenoiser
from rimeur.diffusion.continuous.sampler import ContinuousSampler
from rimeur.diffusion.continuous.shape import ContinuousShape
from rimeur.diffusion.denoiser import Commission
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import LAST_WORD, OPEN, canvas_of
from rimeur.fsa.cipai import find_cipai
from rimeur.fsa.cipai_projector import CipaiProjector
from rimeur.rhyme.chinese import rhyme_number, tone_class

WORDS = ["/", "./", "the", "and", "cold", "sea", "day", "way", "night", "light", "free", "stone"]
ENGLISH = Symbols([*WORDS, UNKNOWN, PADDING, "paris"], len(WORDS))
CHARACTERS = ["，/", "。/", *"风中红空东同花家霞沙月雪夜水雨路酒梦"]
CHINESE = Symbols([*CHARACTERS, UNKNOWN, PADDING], len(CHARACTERS))
SHAPE = ContinuousShape(48, 0.5, 16, "mean", 16, 1, 2, 8, 1, 19)
CONTROLS = ContinuousDenoiser.controls


class Couplet:
    """Its lines end on day and way."""

    syllables, groups = (4, 3), (0, 0)

    def __init__(self, lines=([OPEN] * 5, [OPEN] * 4)):
        self.lines = lines

    def blank(self, rng):
        return canvas_of(self.lines)

    def project(self, canvases, scores):
        filled = canvases.copy()
        filled[canvases == OPEN] = scores[:, 2:].argmax(axis=1) + 2
        filled[0, :, LAST_WORD:] = [ENGLISH.encode(["day", "/"]), ENGLISH.encode(["way", "./"])]
        return np.where(canvases == OPEN, filled, canvases)


def sampler(symbols=ENGLISH, **changes):
    """Untrained, it knows each slot only by its own state."""
    torch.manual_seed(0)
    language = "english" if symbols is ENGLISH else "chinese"
    return ContinuousSampler(ContinuousDenoiser.new(replace(SHAPE, **changes), symbols, language), step_count=20)


def written(writer, commission, seed=0):
    *_, last = writer.steps(commission, np.random.default_rng(seed))
    return [[commission.symbols.names[symbol] for symbol in line] for line in last.poem]


@pytest.mark.parametrize("prediction", ["mean", "direct"])
@pytest.mark.parametrize("control", CONTROLS)
def test_every_step_is_whole_lines_of_writable_symbols(control, prediction):
    commission = Commission(ENGLISH, Couplet(), ENGLISH.encode(["paris", "xyz"]), control)
    steps = list(sampler(prediction=prediction).steps(commission, np.random.default_rng(0)))
    assert len(steps) == 20
    for line in chain.from_iterable(step.poem + step.guess for step in steps):
        assert max(line) < ENGLISH.writable
        assert [is_ending(WORDS[symbol]) for symbol in line] == [False] * (len(line) - 1) + [True]


@pytest.mark.parametrize("control", CONTROLS)
def test_a_seed_repeats_its_poem_and_torch_is_left_as_it_was(control):
    writer, commission = sampler(), Commission(ENGLISH, Couplet(), control=control)
    state = torch.get_rng_state()
    assert written(writer, commission, 1) == written(writer, commission, 1) != written(writer, commission, 2)
    steps = writer.steps(commission, np.random.default_rng(0))
    next(steps)
    assert torch.equal(state, torch.get_rng_state())
    assert torch.is_grad_enabled() and not torch.is_autocast_enabled("cpu")


def test_without_control_the_model_places_its_own_line_ends():
    assert len(written(sampler(), Commission(ENGLISH, Couplet(), control="none"))) > 2


def test_guidance_alone_brings_the_format_and_the_rhyme():
    poem = written(sampler(), Commission(ENGLISH, Couplet(), control="guidance"))
    assert [len(line) for line in poem] == [5, 4]
    assert {line[LAST_WORD] for line in poem} <= {"day", "way"}


def test_guidance_follows_the_lengths_and_rhyme_of_a_given_poem():
    like = [ENGLISH.encode(line.split()) for line in ("the night /", "and the cold stone and xyz /")]
    poem = written(sampler(), Commission(ENGLISH, Couplet(), control="guidance", like=like))
    assert [len(line) for line in poem] == [3, 7]
    assert {line[LAST_WORD] for line in poem} <= {"night", "light"}


def test_under_exact_control_the_state_comes_round_to_the_projection():
    steps = list(sampler().steps(Commission(ENGLISH, Couplet()), np.random.default_rng(0)))
    assert all([WORDS[line[LAST_WORD]] for line in step.poem] == ["day", "way"] for step in steps)
    assert steps[0].guess != steps[0].poem
    assert [line[:-1] for line in steps[-1].guess] == [line[:-1] for line in steps[-1].poem]


@pytest.mark.parametrize("control", CONTROLS)
def test_a_kept_line_stands_apart_with_the_words_that_the_model_lacks(control):
    symbols, kept = ENGLISH.extended(["zebra"]), ["the", "zebra", "paris", "./"]
    commission = Commission(symbols, Couplet([[OPEN] * 5, symbols.encode(kept)]), control=control)
    assert kept in written(sampler(), commission)


def test_a_topic_word_is_written_more_often():
    writer, plain = sampler(), Commission(ENGLISH, Couplet())
    uses = [
        sum(line.count("stone") for seed in range(4) for line in written(writer, commission, seed))
        for commission in (plain, replace(plain, topic=ENGLISH.encode(["stone"])))
    ]
    assert uses[1] > uses[0]


@pytest.mark.parametrize("control", ["guidance", "exact"])
def test_a_songci_gets_its_lines_tones_and_rhyme(control):
    cipai = find_cipai("浣溪沙")
    projector = CipaiProjector(cipai, CHINESE.names, CHINESE.writable)
    poem = written(sampler(CHINESE), Commission(CHINESE, projector, control=control))
    assert [len(line) for line in poem] == [8] * 6
    for line, pattern in zip(poem, cipai.lines, strict=True):
        assert all(sign in ("中", "中平仄"[tone_class(c)]) for c, sign in zip(line[:-1], pattern.tones, strict=True))
    rhymed = [line[LAST_WORD] for line, group in zip(poem, projector.groups, strict=True) if group is not None]
    assert len(set(map(rhyme_number, rhymed))) == 1


@pytest.mark.parametrize(
    ("commission", "message"),
    [
        (Commission(ENGLISH, Couplet([[OPEN] * 30] * 2)), "takes 60 words and marks, .* holds 48"),
        (Commission(ENGLISH, Couplet(), control="strict"), "unknown control 'strict'"),
        (Commission(ENGLISH, Couplet(), like=[[2, 0]] * 3), "has 3 lines, and the form 2"),
    ],
)
def test_what_cannot_be_written_is_refused(commission, message):
    with pytest.raises(RimeurError, match=message):
        written(sampler(), commission)
