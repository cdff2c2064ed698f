from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest

from rimeur.data.arrays import Examples, write_examples
from rimeur.data.batches import Batch, Mixture, Tasks
from rimeur.data.corpus import Pair
from rimeur.data.inputs import HIDDEN_COUNT, TOKENS_AFTER, TOKENS_BEFORE, Direction, Role, Style
from rimeur.data.vocabulary import END, PAD, START, Vocabulary
from rimeur.rhyme.english import syllable_count

VOCABULARY = Vocabulary.learn(Counter(dict.fromkeys(["le", "jardin", "the", "garden", "old", "et"], 9)), 400)


def stored(path, pairs):
    write_examples(path, ((pair, Style.LITERAL) for pair in pairs), VOCABULARY, syllable_count)
    return Examples(path)


@pytest.fixture
def numbers(tmp_path):
    return stored(tmp_path / "numbers", [Pair([str(n)], [str(n)]) for n in range(50)])


def test_any_word_can_be_spelled():
    assert VOCABULARY.decode(VOCABULARY.encode(["Ñandú", "浣", "garden"])) == ["ñandú", "浣", "garden"]


def batch_of(examples, directions, context=True):
    each = np.ones(len(examples), dtype=bool)
    tasks = Tasks(np.array(directions), each * Style.LITERAL, each & context, each)
    return Batch.of(examples.at(np.arange(len(examples))), tasks)


def test_a_row_from_the_right_counts_down_its_syllables(tmp_path):
    pairs = [Pair(["le", "jardin"], ["the", "old", "garden"], ["et"]), Pair(["le"], ["old", "garden"], [], ["et"])]
    batch = batch_of(stored(tmp_path / "two", pairs), [Direction.RIGHT_TO_LEFT, Direction.LEFT_TO_RIGHT])
    the, old, garden, le, jardin, et = VOCABULARY.encode(["the", "old", "garden", "le", "jardin", "et"])
    assert batch.target.tolist() == [[garden, old, the, END], [old, garden, END, PAD]]
    assert batch.previous.tolist() == [[START, garden, old, the], [START, old, garden, PAD]]
    assert batch.countdown.tolist() == [[4, 2, 1, 0], [HIDDEN_COUNT] * 4]
    assert batch.source.tolist() == [[et, le, jardin, END], [le, END, et, PAD]]
    assert batch.roles.tolist() == [[Role.BEFORE, *[Role.WORD] * 3], [Role.WORD, Role.WORD, Role.AFTER, PAD]]


def test_a_line_is_read_with_the_near_ends_of_its_neighbours_or_alone(tmp_path):
    examples = stored(tmp_path / "one", [Pair(["le"], ["the"], ["12345678", "9"], ["9", "12345678"])])
    before, after = VOCABULARY.encode(["12345678", "9"]), VOCABULARY.encode(["9", "12345678"])
    line = [*VOCABULARY.spell("le"), END]
    directions = [Direction.LEFT_TO_RIGHT]
    assert batch_of(examples, directions).source.tolist() == [before[-TOKENS_BEFORE:] + line + after[:TOKENS_AFTER]]
    assert batch_of(examples, directions, context=False).source.tolist() == [line]


def test_the_networks_own_french_is_never_a_target(tmp_path):
    rows = [(Pair(["le"], ["the"]), style) for style in (Style.BACK_TRANSLATED, Style.UNSCANNED)] * 20
    write_examples(tmp_path / "verse", rows, VOCABULARY, syllable_count)
    batch, _ = next(Mixture([(Examples(tmp_path / "verse"), 1.0)], (0, 0, 1), 1000, "seed").batches())
    assert batch.target.tolist() == [[*VOCABULARY.spell("the"), END]] * 40
    assert Counter(batch.style.tolist()).keys() == {Style.BACK_TRANSLATED, Style.METRICAL, Style.UNSCANNED}


def test_a_pass_meets_every_example_once(numbers):
    batch, _ = next(Mixture([(numbers, 1.0)], (0, 1, 0), 10_000, "seed").batches())
    assert sorted(int(VOCABULARY.decode(row)[0]) for row in batch.target.tolist()) == list(range(50))


def test_the_stream_goes_on_from_any_position(numbers):
    mixture = Mixture([(numbers, 1.0)], (1, 1, 1), 40, "seed")
    whole = list(islice(mixture.batches(), 15))
    for (_, position), (expected, _) in pairwise(whole):
        assert np.array_equal(next(mixture.batches(position))[0].target, expected.target)
