import json

import pytest

from rimeur.errors import RimeurError
from rimeur.evaluation.alignment import read_gold, score_alignments

RECORD = {"fr": ["la", "mer", "amère"], "en": ["the", "bitter", "sea"], "sure": [[1, 2], [2, 1]], "possible": [[0, 0]]}


def gold_of(tmp_path, text):
    path = tmp_path / "gold.jsonl"
    path.write_text(text)
    return read_gold(path)


@pytest.mark.parametrize(
    ("links", "error_rate", "precision", "recall"),
    [({(1, 2), (2, 1)}, 0, 1, 1), ({(0, 0), (1, 2), (2, 2)}, 2 / 5, 2 / 3, 1 / 2), (set(), 1, 0, 0)],
)
def test_scores(tmp_path, links, error_rate, precision, recall):
    score = score_alignments([links], gold_of(tmp_path, json.dumps(RECORD)))
    assert (score.error_rate, score.precision, score.recall) == pytest.approx((error_rate, precision, recall))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no sure links"),
        ("la mer", "line 1"),
        ("[]", "line 1"),
        (json.dumps(RECORD | {"sure": [[3, 0]]}), "line 1"),
        (json.dumps(RECORD | {"fr": "la mer amère"}), "line 1"),
    ],
)
def test_bad_gold_is_refused(tmp_path, text, message):
    with pytest.raises(RimeurError, match=message):
        gold_of(tmp_path, text)
