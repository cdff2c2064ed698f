import random

import numpy as np
import pytest

from rimeur.nmt.phrase_counts import learn_phrases
from rimeur.nmt.phrases import EDGE, word_codes


def lift(phrases, *words):
    return float(phrases.lift(*word_codes(words)[:, None])[0])


def test_seen_company_is_lifted_and_avoided_company_is_not():
    phrases = learn_phrases([["the", "deep", "sea"], ["a", "dark", "night"]] * 20)
    assert lift(phrases, "deep", "sea", EDGE) > 1 > -1 > lift(phrases, "dark", "sea", EDGE)
    assert lift(phrases, "deep", "unheard", "of") == 0


def test_chances_before_any_context_sum_to_one():
    rng = random.Random(0)
    lines = [rng.choices("abcde", (8, 4, 2, 1, 1), k=rng.randint(2, 6)) for _ in range(300)]
    written = [word for line in lines for word in (EDGE, *line)]
    phrases = learn_phrases(lines)
    for context in (("a", "b"), ("e", "d"), ("c", EDGE)):
        chances = [written.count(word) / len(written) * np.exp(lift(phrases, word, *context)) for word in set(written)]
        assert sum(chances) == pytest.approx(1, abs=0.1)
