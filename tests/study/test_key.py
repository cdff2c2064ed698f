from pathlib import Path

import pytest

from rimeur.api.study import study_results
from rimeur.errors import RimeurError
from rimeur.study.design import design_study
from rimeur.study.key import read_key
from rimeur.study.tasks import COMPARE

VERSION_1 = Path(__file__).with_name("data") / "version-1"


@pytest.mark.parametrize("answers", ["scripted-turkle.csv", "scripted-mturk.csv"])
def test_a_version_1_study_still_opens(answers):
    results = study_results(VERSION_1, [VERSION_1 / answers])
    assert {row.system: list(row.counts.values()) for row in results.ratings} == {
        "metrical": [0, 0, 0, 3, 3],
        "literal": [1, 2, 3, 0, 0],
    }
    assert results.screening.left_out["attention_check"] == 2


def test_a_key_comes_back_whole(tmp_path, translation):
    systems = {"Ōkami": translation("oak", 3), "same": translation("oak", 3), "elm": translation("elm", 3)}
    key, _ = design_study(COMPARE, systems, checks=2, seed=5)
    (tmp_path / "key.json").write_text(key.to_json())
    assert read_key(tmp_path / "key.json") == key


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "format version 2; this Rimeur reads version 1"),
        ('"items"', '"pages"', "damaged"),
        ('"rate"', '"compare"', "damaged"),
        ("}", "", "damaged"),
    ],
)
def test_a_newer_or_damaged_key_is_refused(tmp_path, old, new, message):
    (tmp_path / "key.json").write_text((VERSION_1 / "key.json").read_text().replace(old, new))
    with pytest.raises(RimeurError, match=f"key.json .*{message}"):
        read_key(tmp_path / "key.json")
