from itertools import product

import numpy as np
import pytest

from rimeur.errors import RimeurError
from rimeur.evaluation.songci_check import check_songci
from rimeur.fsa.canvas import OPEN, lines_of
from rimeur.fsa.cipai import Cipai, CipaiLine, Repeat, cipai_variants, find_cipai
from rimeur.fsa.cipai_projector import CipaiProjector
from rimeur.rhyme.chinese import rhyme_number

ENDINGS = ["，/", "。/"]
SYMBOLS = ["<unk>", *map(chr, range(0x4E00, 0xA000, 5)), *ENDINGS]


def text_of(canvas, symbols):
    return "".join(symbols[symbol].removesuffix("/") for line in lines_of(canvas) for symbol in line)


def written(cipai, preferred, kept=None):
    """The poem when every slot prefers the characters in the order given. 雪 and 雨 can only be kept."""
    symbols = [*preferred, *ENDINGS, *"雪雨"]
    projector = CipaiProjector(cipai, symbols, len(preferred) + 2, kept)
    blank = projector.blank(np.random.default_rng(0))[None]
    scores = np.tile(-np.arange(len(preferred) + 2, dtype=np.float32), ((blank == OPEN).sum(), 1))
    return text_of(projector.project(blank, scores)[0], symbols)


def pattern(*lines):
    return Cipai("", tuple(CipaiLine(tones, "。", *rest) for tones, *rest in lines))


def test_random_scores_give_every_cipai_in_form():
    rng = np.random.default_rng(0)
    scores = rng.standard_normal((600, len(SYMBOLS)), dtype=np.float32)
    for name, variants in cipai_variants().items():
        cipai = find_cipai(name, rng.integers(variants) + 1)
        projector = CipaiProjector(cipai, SYMBOLS, len(SYMBOLS), {})
        blank = projector.blank(rng)[None]
        (canvas,) = projector.project(blank, scores[rng.integers(300) :][: (blank == OPEN).sum()])
        assert check_songci(text_of(canvas, SYMBOLS), cipai) == (100, 100, 100), name


@pytest.mark.parametrize("name", ["如梦令", "忆秦娥", "西江月", "定风波", "古调笑", "醉妆词", "钗头凤"])
def test_filling_by_degrees_keeps_what_is_written(name):
    rng = np.random.default_rng(1)
    cipai = find_cipai(name)
    projector = CipaiProjector(cipai, SYMBOLS, len(SYMBOLS), {})
    canvases = np.stack([projector.blank(rng)] * 3)
    for share in (0.2, 0.3, 0.5, 1, 1):
        scores = rng.standard_normal(((canvases == OPEN).sum(), len(SYMBOLS)), dtype=np.float32)
        scores[rng.random(len(scores)) < 0.1] = -np.inf
        before = canvases.copy(), scores.copy()
        filled = projector.project(canvases, scores)
        assert (canvases == before[0]).all() and (scores == before[1]).all()
        assert (filled == canvases)[canvases != OPEN].all()
        assert {check_songci(text_of(canvas, SYMBOLS), cipai) for canvas in filled} == {(100, 100, 100)}
        canvases = np.where(rng.random(canvases.shape) < share, filled, canvases)


def test_projection_equals_exhaustive_search():
    symbols = [*"东风红山寒梦动晚岸", *ENDINGS]
    cipai = pattern(("平", 0), ("仄", 1), ("平", 0), ("仄", 1), ("平", 0, Repeat(2, 1)))
    level, oblique = range(5), range(5, 9)
    valid = [
        (a, b, c, d, c)
        for a, b, c, d in product(level, oblique, level, oblique)
        if rhyme_number(symbols[a]) != rhyme_number(symbols[b])
        and check_songci("。".join(symbols[n] for n in (a, b, c, d, c)), cipai).rhyme == 100
    ]
    projector = CipaiProjector(cipai, symbols, 9, {})
    rng = np.random.default_rng(2)
    scores = rng.standard_normal((40, 5, 9), dtype=np.float32)
    found = projector.project(np.stack([projector.blank(rng)] * 40), scores.reshape(-1, 9))
    best = [max(valid, key=lambda poem: table[range(5), poem].sum()) for table in scores]
    assert list(map(tuple, found[:, :, 0].tolist())) == best


def test_only_usual_readings_of_simplified_characters_are_written():
    assert written(pattern(("中平仄",)), ["<unk>", "風", "了", "山"]) == "了山了。"


def test_a_rhyme_in_the_opposite_tone_shares_the_sound():
    assert written(pattern(("平", 0), ("仄", 0)), "山月梦东") == "东。梦。"


def test_groups_share_a_rhyme_only_when_they_must():
    couplets = pattern(("平", 0), ("平", 0), ("平", 1), ("平", 1))
    assert sorted(written(couplets, "东风红空山寒")) == sorted("东。风。山。寒。")
    assert sorted(written(couplets, "东风红空山")) == sorted("东。风。红。空。")


def test_kept_characters_stay_and_set_the_rhyme():
    couplet = pattern(("平仄", 0), ("平仄", 0))
    assert written(couplet, "山梦动月", {1: ["雨", "雪"]}) == "山月。雨雪。"
    assert written(couplet, "山梦动月别", {0: [None, "月"]}) == "山月。山别。"
    assert written(pattern(("平", 0), ("平", 0)), "东风书", {0: ["雨"]}) == "雨。书。"


def test_a_kept_repeat_fills_its_original():
    cipai = pattern(("平平仄", 0), ("平仄", 0, Repeat(0, 2)))
    assert written(cipai, "山风梦", {1: [*"风雪"]}) == "山风雪。风雪。"


@pytest.mark.parametrize(
    ("preferred", "kept", "message"),
    [
        ("东山月", None, "too few"),
        ("东风", None, "too few"),
        ("东风月", {0: ["东"]}, "no line 1 of 1"),
        ("东风月", {2: [None, "东"]}, "no line 3"),
    ],
)
def test_impossible_requests(preferred, kept, message):
    with pytest.raises(RimeurError, match=message):
        written(pattern(("仄平", 0), ("仄平", 0)), preferred, kept)
