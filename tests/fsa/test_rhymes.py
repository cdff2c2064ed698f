from itertools import product

import numpy as np
import pytest

from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.rhymes import Bundle, Choice, RhymeChooser, RhymeLedger, bundles

WORDS = "night tonight knight light bright seas seize breeze trees wind kind sinned orange day away gray"
LEXICON = Lexicon(WORDS.split(), lambda word: [5])
SOUND_WORDS = [LEXICON.words[word] for word in LEXICON.sounds["word"]]
PAIR = Bundle((0, 1), frozenset({(0, 1)}))


def best_words(*wishes):
    scores = np.array([[wish.get(word, -np.inf) for word in SOUND_WORDS] for wish in wishes], dtype=np.float32)
    found = RhymeChooser(LEXICON).promising(PAIR, scores, 1, 1)
    return [SOUND_WORDS[option.sound] for choice, *_ in found for option in choice.options]


@pytest.mark.parametrize(
    ("first", "false", "true"),
    [
        ("night", "night", "light"),
        ("night", "tonight", "light"),
        ("night", "knight", "light"),
        ("seas", "seize", "trees"),
    ],
)
def test_a_word_does_not_rhyme_with_itself_a_homophone_or_its_compound(first, false, true):
    assert best_words({first: 0}, {false: 0, true: -9}) == [first, true]


@pytest.mark.parametrize("partner", ["kind", "sinned"])
def test_wind_rhymes_both_ways(partner):
    assert best_words({"wind": 0}, {partner: 0}) == ["wind", partner]


def test_nothing_is_found_where_nothing_rhymes():
    assert best_words({"orange": 0}, dict.fromkeys(LEXICON.words, 0)) == []


@pytest.mark.parametrize("seed", range(10))
def test_the_joint_choice_is_the_best_of_all_pairs(seed):
    scores = np.random.default_rng(seed).normal(size=(2, len(SOUND_WORDS))).astype(np.float32)
    chooser, classes = RhymeChooser(LEXICON), LEXICON.sounds["rhyme_class"]
    pairs = product(range(len(SOUND_WORDS)), repeat=2)
    best = max(scores[0, a] + scores[1, b] for a, b in pairs if classes[a] == classes[b] and not chooser.clash(a, b))
    assert chooser.promising(PAIR, scores, 1, 1)[0][0].score == pytest.approx(best, abs=1e-5)


def test_a_refrain_joins_the_groups_that_it_stands_in():
    assert bundles([0, 0, None, 1, 1], [0, 1, 2, 3, 1]) == [
        Bundle((0, 1, 3), frozenset({(0, 1), (1, 3)})),
        Bundle((2,)),
    ]


def test_a_sound_costs_more_the_nearer_it_was_heard():
    ledger = RhymeLedger(range(40))
    ledger.settle(PAIR, Choice(0, "AY T", ()))
    near, further, far = (ledger.costs(Bundle((n, n + 1), frozenset({(n, n + 1)})))["AY T"] for n in (2, 10, 30))
    assert near > further > far == 0
