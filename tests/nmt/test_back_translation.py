import json

import pytest

from rimeur.data.inputs import Style
from rimeur.data.prepare import Corpus, styled
from rimeur.nmt.back_translation import back_translated
from rimeur.nmt.model import Model

STANZA = [
    "The night has open'd all thy doors to me,",
    "Thou knowest that the morning comes too late,",
    "Under the window the children are singing.",
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("verse") / "poems.jsonl"
    path.write_text(json.dumps({"stanzas": [STANZA]}))
    corpus = Corpus(path, Style.BACK_TRANSLATED, "english-poems", passes=12)
    return list(styled(corpus, back_translated(corpus, Model.load())))


def test_old_words_are_replaced_or_their_lines_left_out_and_only_iambs_pass_as_metrical(rows):
    assert {(" ".join(pair.english), style) for pair, style in rows} == {
        ("the night has opened all your doors to me ,", Style.BACK_TRANSLATED),
        ("under the window the children are singing .", Style.UNSCANNED),
    }


def test_each_pass_may_bring_other_french(rows):
    french = {tuple(pair.french) for pair, _ in rows if "night" in pair.english}
    assert len(french) > 1
    assert all("nuit" in line for line in french)


def test_a_line_has_its_neighbours_french(tmp_path):
    stanza = ["The night is cold, the moon is white,", "The wind is on the sea,"]
    (tmp_path / "poems.jsonl").write_text(json.dumps({"stanzas": [stanza]}))
    pairs = list(back_translated(Corpus(tmp_path / "poems.jsonl", layout="english-poems", passes=12), Model.load()))
    assert any("vent" in pair.after for pair in pairs if "night" in pair.english)
    assert any("nuit" in pair.before for pair in pairs if "wind" in pair.english)
