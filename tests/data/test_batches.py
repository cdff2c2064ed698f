from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest

from rimeur.data.arrays import Examples, write_examples
from rimeur.data.batches import Mixture, make_row
from rimeur.data.corpus import Pair
from rimeur.data.inputs import Direction, Role, Style
from rimeur.data.vocabulary import END, Vocabulary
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


def test_a_row_from_the_right_counts_down_its_syllables(tmp_path):
    (example,) = islice(stored(tmp_path / "one", [Pair(["le", "jardin"], ["the", "old", "garden"], ["et"])]), 1)
    row = make_row(example, Direction.RIGHT_TO_LEFT, context=True, countdown=True)
    assert row.target == [*VOCABULARY.encode(["garden", "old", "the"]), END]
    assert row.countdown == [4, 2, 1, 0]
    assert row.roles == [Role.BEFORE, Role.WORD, Role.WORD, Role.WORD]


def test_a_pass_meets_every_example_once(numbers):
    batch, _ = next(Mixture([(numbers, 1.0)], (0, 1, 0), 10_000, "seed").batches())
    assert sorted(int(VOCABULARY.decode(row)[0]) for row in batch.target.tolist()) == list(range(50))


def test_the_stream_goes_on_from_any_position(numbers):
    mixture = Mixture([(numbers, 1.0)], (1, 1, 1), 40, "seed")
    whole = list(islice(mixture.batches(), 15))
    for (_, position), (expected, _) in pairwise(whole):
        assert np.array_equal(next(mixture.batches(position))[0].target, expected.target)
