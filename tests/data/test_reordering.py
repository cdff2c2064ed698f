import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimeur.data.corpus import Pair
from rimeur.data.reordering import reorderings, with_reordered


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("et le vent souffle sur la mer .", ["et sur la mer le vent souffle ."]),
        ("dans la nuit il chante", ["il chante dans la nuit"]),
        ("un ciel triste et doux", ["un ciel doux et triste"]),
        ("ce fier exil , ce long exil ?", ["ce long exil , ce fier exil ?"]),
        ("il dit que le vent souffle sur la mer", []),
    ],
)
def test_whole_phrases_move(line, others):
    assert [" ".join(other) for other in reorderings(line.split())] == others


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(["et", "sur", "de", "la", "il", "mer", "bleu", ",", "-", "."]), min_size=1))
def test_no_word_is_lost_or_added(line):
    for other in reorderings(line):
        assert sorted(word for word in other if word != ",") == sorted(word for word in line if word != ",")


def test_a_copy_keeps_its_english_and_only_a_name_keeps_its_capital():
    pairs = [
        Pair(["Anne", "dort", "sous", "la", "lune"], ["Anne", "sleeps"]),
        Pair(["Vent", "froid", "du", "soir"], ["Evening", "wind"]),
    ]
    assert list(with_reordered(pairs, 0, random.Random(0))) == pairs
    assert list(with_reordered(pairs, 1, random.Random(0)))[1::2] == [
        Pair(["sous", "la", "lune", "Anne", "dort"], ["Anne", "sleeps"]),
        Pair(["du", "soir", "vent", "froid"], ["Evening", "wind"]),
    ]
