import pytest

from rimeur.errors import RimeurError
from rimeur.fsa.cipai import Cipai, Repeat, cipai_variants, find_cipai


def test_a_pattern():
    cipai = find_cipai("浣溪沙")
    assert cipai.lines[0].tones == "中仄中平中仄平"
    assert [line.group for line in cipai.lines] == [0, 0, 0, None, 0, 0]
    assert "".join(line.mark for line in cipai.lines) == "。。。，。。"
    assert cipai.stanza_lengths == (3, 3)


def test_a_pause_ends_no_line_and_a_change_of_rhyme_takes_no_slot():
    assert [len(line.tones) for line in find_cipai("相见欢").lines] == [6, 3, 9, 3, 3, 3, 9]
    assert [len(line.tones) for line in find_cipai("菩萨蛮").lines] == [7, 7, 5, 5, 5, 5, 5, 5]
    assert [line.group for line in find_cipai("菩萨蛮").lines] == [0, 0, 1, 1, 2, 2, 3, 3]


def test_repeats():
    assert find_cipai("如梦令").lines[5].repeat == Repeat(4, 2)
    assert find_cipai("忆秦娥").lines[2].repeat == Repeat(1, 3)
    assert find_cipai("长相思").lines[1].repeat == Repeat(0, 1)


@pytest.mark.parametrize("name", ["忆秦娥", "憶秦娥", " 《忆 秦娥》\n", "秦樓月"])
def test_names(name):
    assert find_cipai(name).name == "忆秦娥"


def test_every_true_name_finds_its_own_cipai():
    names = list(cipai_variants())
    assert len(names) == 817
    assert [find_cipai(name).name for name in names] == names


def test_variants():
    assert [len(find_cipai("竹枝", variant).lines) for variant in (1, 3)] == [2, 4]


@pytest.mark.parametrize(
    ("name", "variant", "message"),
    [
        ("浣溪纱", 1, "nearest names are .*浣溪沙"),
        ("sonnet", 1, "Chinese name"),
        ("", 1, "Chinese name"),
        ("木兰花", 1, "several cipai.*玉楼春"),
        ("竹枝", 0, "variants 1 to 3"),
        ("竹枝", 4, "variants 1 to 3"),
    ],
)
def test_bad_names(name, variant, message):
    with pytest.raises(RimeurError, match=message):
        find_cipai(name, variant)


def test_like():
    cipai = Cipai.like("小令|山外雲，□水清風。落花紅！落花紅。一夜、雪。千里月")
    assert cipai.name == "小令"
    assert [line.tones for line in cipai.lines] == ["平仄平", "中仄平平", "仄平平", "仄平平", "仄仄仄", "平仄仄"]
    assert "".join(line.mark for line in cipai.lines) == "，。。。。。"
    assert [line.group for line in cipai.lines] == [None, 0, 0, 0, 1, 1]
    assert [line.repeat for line in cipai.lines] == [None, None, None, Repeat(2, 3), None, None]


@pytest.mark.parametrize("text", ["", "浣溪沙|", "Upon a hill, a tree.", "山外清风落花红"])
def test_like_needs_a_punctuated_chinese_poem(text):
    with pytest.raises(RimeurError):
        Cipai.like(text)
