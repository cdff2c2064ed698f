import pytest

from rimeur.errors import RimeurError
from rimeur.fsa.cipai import Cipai, find_cipai
from rimeur.fsa.cipai_text import cipai_poem, parse_cipai_draft

SHORT = Cipai.like("小令|山外云，流水清风。落花红。")


@pytest.mark.parametrize(
    "draft",
    [
        "山?云\n?\n落花红\n",
        "山？雲，□□□□。落花紅。",
        "小令|山_云,？.落花红？",
        "《小令》\n\n山 ? 云\n\n???\n落、花红",
        "山?云？\n?\n落，花红",
    ],
)
def test_ways_to_write_a_draft(draft):
    assert parse_cipai_draft(draft, SHORT) == {0: ["山", None, "云"], 2: [*"落花红"]}


def test_a_question_ends_a_line_and_lines_not_reached_are_open():
    assert parse_cipai_draft("山外云？流水清？", SHORT) == {0: [*"山外云"], 1: [*"流水清", None]}


@pytest.mark.parametrize(
    ("draft", "message"),
    [
        ("?\n流水清", "line 2 of 小令 has 4 characters, but 流水清 has 3"),
        ("?\n?\n?\n明月", "has 3 lines.*明月"),
        ("山外云\nwind", "'w' in row 2"),
        (" \n", "empty"),
    ],
)
def test_bad_drafts(draft, message):
    with pytest.raises(RimeurError, match=message):
        parse_cipai_draft(draft, SHORT)


def test_the_record():
    cipai = find_cipai("浣溪沙")
    lines = [[*"小院风来独自看", f"{line.mark}/"] for line in cipai.lines]
    poem = cipai_poem(cipai, lines)
    assert [(stanza.scheme, stanza.headings) for stanza in poem.stanzas] == [("AAA", ("浣溪沙",)), ("xAA", ())]
    first, fourth = poem.lines[0], poem.lines[3]
    assert (first.text, first.meter, first.syllables) == ("小院风来独自看。", "浣溪沙", 7)
    assert (first.stress, fourth.stress) == ("1100110", "1100111")  # 看 has both tones.


def test_lines_that_stray_from_the_pattern_claim_no_scheme():
    poem = cipai_poem(SHORT, [["山", "<unk>", "。/"], [*"明月"]])
    assert [(line.text, line.stress) for line in poem.lines] == [("山□。", "0?"), ("明月", "01")]
    assert poem.stanzas[0].scheme is None
