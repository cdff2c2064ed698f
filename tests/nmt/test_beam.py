from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch

from rimeur.data.inputs import HIDDEN_COUNT, Direction, Style, french_tokens, sources
from rimeur.data.vocabulary import END, START, Vocabulary
from rimeur.fsa.controller import Controller, Target
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.readings import readings
from rimeur.nmt.beam import BeamSearch, BeamSettings
from rimeur.nmt.bias import Bias
from rimeur.nmt.decoder import Decoder
from rimeur.nmt.network import Network, Shape
from rimeur.ragged import padded
from rimeur.rhyme.english import pronunciations

WORDS = ["the", "sea", "seas", "garden", "again"]
VOCABULARY = Vocabulary.learn(Counter({"the": 90, "sea": 80, "garden": 2, "again": 2, "la": 9, "mer": 9}), 280)
WIDE = BeamSettings(width=5000, kept=1, margin=np.inf)
GAINS = {"sea": {0: 1.5}, "seas": {0: 2.0}, "garden": {1: 1.0}}
CHARGE = 0.3


def tiny_network(seed):
    torch.manual_seed(seed)
    network = Network(Shape(len(VOCABULARY), 8, 16, 2, 1, 2, attention_layers=1, feed_forward=24)).eval()
    torch.nn.init.normal_(network.tokens.weight)
    return network


def read(*lines):
    return sources(*map(padded, zip(*(french_tokens(VOCABULARY, words) for words in lines), strict=True)))


def line_score(steps, columns, words, beats, direction):
    """The search's score for one line, worked out a token at a time with no controller."""
    tokens, counts = [], [sum(map(len, beats))]
    backwards = direction is Direction.RIGHT_TO_LEFT
    for word, reading in list(zip(words, beats, strict=True))[:: -1 if backwards else 1]:
        spelling = VOCABULARY.spell(word)[:: -1 if backwards else 1]
        tokens += spelling
        counts += [counts[-1]] * (len(spelling) - 1) + [counts[-1] - len(reading)]
    total, row = 0.0, np.array([0])
    for place, (previous, token) in enumerate(zip([START, *tokens], [*tokens, END], strict=True)):
        scores = steps(row, row if place else None, np.array([previous]), np.array([counts[place]]))
        total += float(scores[0, np.searchsorted(columns, token)])
    bonus = max(2.0 * ("seas" in words), 1.5 * ("sea" in words)) + 1.0 * ("garden" in words)
    return total + bonus - CHARGE * len(words)


def all_lines(meter, last_words):
    options = [
        (word, *reading) for word in WORDS for sound in pronunciations(word) for reading in readings(word, sound)
    ]
    patterns = dict(meter.patterns)
    for length in range(1, max(map(len, patterns)) + 1):
        for line in product(sorted(set(options)), repeat=length):
            words, beats, costs = zip(*line, strict=True)
            if words[-1] in last_words and "".join(beats) in patterns:
                yield words, beats, sum(costs) + patterns["".join(beats)]


@pytest.mark.parametrize("direction", [Direction.RIGHT_TO_LEFT, Direction.LEFT_TO_RIGHT])
@pytest.mark.parametrize(("seed", "name"), [(0, "0101"), (1, "iambic-monometer"), (2, "anapestic-monometer")])
@torch.inference_mode()
def test_a_wide_beam_finds_what_exhaustive_search_finds(seed, name, direction):
    lexicon = Lexicon(WORDS, VOCABULARY.spell)
    assert lexicon.spellings.shape[1] > 1
    (meter,) = parse_meters(name)
    last_words = ["sea", "garden", "again"]
    last = np.array([lexicon.ids[word] for word in last_words])
    backwards = direction is Direction.RIGHT_TO_LEFT
    controller = Controller(
        lexicon, np.arange(len(WORDS)), [Target(meter, last, lexicon.word_costs(last))], backwards, END
    )
    decoder = Decoder(tiny_network(seed), read(["la", "mer"]))
    steps = decoder.steps(direction, Style.METRICAL, controller.tokens)
    bias = Bias(lexicon, np.full(len(WORDS), CHARGE, dtype=np.float32), [GAINS])

    (found,) = BeamSearch(steps, controller, np.array([0]), bias, WIDE).run()

    score, words = max(
        (line_score(steps, controller.tokens, words, beats, direction) - cost, words)
        for words, beats, cost in all_lines(meter, last_words)
    )
    assert tuple(lexicon.words[word] for word in found.words)[:: -1 if backwards else 1] == words
    assert found.score == pytest.approx(score, abs=0.02)


@torch.inference_mode()
def test_a_line_scores_the_same_alone_and_in_a_batch():
    network, columns = tiny_network(0), np.arange(len(VOCABULARY))
    short, long = ["mer"], ["la", "mer", "la", "mer"]
    target = VOCABULARY.encode(["the", "sea"])
    task = Direction.LEFT_TO_RIGHT, Style.LITERAL
    alone = Decoder(network, read(short)).scores(*task, np.array([0]), [target], columns)
    both = Decoder(network, read(long, short))
    batched = both.scores(*task, np.array([0, 0, 1]), [target * 2, target, target], columns)
    assert batched[2] == pytest.approx(alone[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
@torch.inference_mode()
def test_lines_that_begin_alike_score_as_in_training(seed):
    network, rng = tiny_network(seed), np.random.default_rng(seed)
    french, lines = read(["mer"], ["la", "mer"]), np.sort(rng.integers(2, size=30))
    targets = [rng.integers(5, 7, size=rng.integers(1, 5)).tolist() for _ in lines]
    previous, wanted = (
        torch.from_numpy(padded(rows)) for rows in zip(*(([START, *t], [*t, END]) for t in targets), strict=True)
    )
    task = torch.tensor([[Direction.LEFT_TO_RIGHT], [Style.LITERAL]])
    memory = network.encode(*(torch.from_numpy(table[lines]) for table in french))
    features, _ = network.decode(memory, previous, torch.full_like(previous, HIDDEN_COUNT), *task)
    table = (features @ network.tokens.weight.T + network.token_bias).log_softmax(dim=-1)
    expected = (table.gather(2, wanted[..., None])[..., 0] * (wanted != 0)).sum(dim=1)
    columns = np.arange(len(VOCABULARY))
    found = Decoder(network, french).scores(Direction.LEFT_TO_RIGHT, Style.LITERAL, lines, targets, columns)
    assert found == pytest.approx(expected.numpy(), abs=1e-3)


def test_a_bonus_is_paid_once_for_each_french_word():
    lexicon = Lexicon(WORDS, VOCABULARY.spell)
    bias = Bias(lexicon, np.zeros(len(WORDS), dtype=np.float32), [GAINS])
    paid, earned = bias.unpaid(1), []
    for word in ("sea", "sea", "seas", "garden", "the"):
        gain, paid = bias.pay(np.array([0]), np.array([lexicon.ids[word]]), paid)
        earned.append(float(gain[0]))
    assert earned == [1.5, 0.0, 0.5, 1.0, 0.0]
