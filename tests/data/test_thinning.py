import random

from rimeur.data.thinning import thinned
from rimeur.words import english_words

FUNCTION_WORDS = {"and", "the", "in", "all", "is", "."}


def test_only_padding_is_taken_out():
    line = english_words("and the pale moon is shining in the sky.")
    versions = {" ".join(thinned(line, FUNCTION_WORDS, random.Random(seed))) for seed in range(200)}
    assert {"the pale moon is shining in the sky .", "and the moon is shining .", " ".join(line)} <= versions
    assert all("moon is shining" in version and version.endswith(" .") for version in versions)
