import pytest

from rimeur.evaluation.songci_check import SongCiScores, check_songci, mean_scores, paper_scores
from rimeur.fsa.cipai import Cipai, CipaiLine, Repeat

CIPAI = Cipai(
    "",
    (
        CipaiLine("中仄", "，"),
        CipaiLine("仄平", "。", 0),
        CipaiLine("平平", "。", 0),
        CipaiLine("平平", "。", 0, Repeat(2, 2)),
        CipaiLine("中仄", "。", 0),
    ),
)
POEM = "明月，晚风。花红。花红。如梦。"


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (POEM, (100, 100, 100)),
        ("明月，\n晚風。\n花紅。\n花紅。\n如夢。", (100, 100, 100)),
        ("明月，春风。花红。花红。如梦。", (100, 87.5, 100)),
        ("明月，晚山。花红。花红。如梦。", (100, 100, 75)),
        ("明月，晚红。花红。花红。如梦。", (100, 100, 75)),  # A rhyme character twice.
        ("明月，晚风。花红。山红。如梦。", (100, 100, 75)),  # No repeat.
        ("明月，晚风。花红。花红。如东。", (100, 87.5, 75)),
        ("明月，晚风。花红。花红。", (80, 87.5, 75)),
        ("明月夜，晚风。花红。花红。如梦。", (80, 100, 100)),
        (POEM + "春山。", (500 / 6, 100, 100)),
        ("", (0, 0, 0)),
    ],
)
def test_against_a_pattern(text, scores):
    assert check_songci(text, CIPAI) == pytest.approx(scores)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (POEM, (100, 100, 100)),
        ("春雨，远山。天寒。天寒。秋晚。", (100, 100, 100)),  # Another rhyme, kept throughout.
        ("春雨，远山。天寒。天寒。秋花。", (100, 1400 / 15, 75)),
        ("明月，晚风。花红。花红。", (80, 80, 75)),
        ("", (0, 0, 0)),
    ],
)
def test_against_a_target(text, scores):
    assert paper_scores(text, POEM) == pytest.approx(scores)


def test_mean():
    assert mean_scores([SongCiScores(100, 50, 0), SongCiScores(0, 50, 50)]) == (50, 50, 25)
