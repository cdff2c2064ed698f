import random

from rimeur.data.corpus import Pair
from rimeur.data.lyrics import as_sung
from rimeur.words import english_words, french_words


def test_ne_and_the_full_stop_are_sometimes_dropped():
    pairs = [Pair(french_words("Je ne dors plus."), english_words("I sleep no more."))] * 100
    sung = {(" ".join(p.french), p.english[-1]) for p in as_sung(pairs, lambda word: True, random.Random(0))}
    assert sung == {
        ("Je ne dors plus .", "."),
        ("Je dors plus .", "."),
        ("Je ne dors plus", "more"),
        ("Je dors plus", "more"),
    }
