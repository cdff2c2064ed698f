"""The answers in data/version-1 are scripted. Turkle wrote one file; the other has Mechanical Turk's columns."""

import csv
from pathlib import Path

import pytest

from rimeur.errors import RimeurError
from rimeur.study.answers import Judgement, read_answers
from rimeur.study.design import design_study
from rimeur.study.key import read_key
from rimeur.study.tasks import CRITERIA

DATA = Path(__file__).with_name("data") / "version-1"
KEY = read_key(DATA / "key.json")
MTURK, TURKLE = DATA / "scripted-mturk.csv", DATA / "scripted-turkle.csv"


def edited(tmp_path, edit, original=MTURK):
    (tmp_path / "answers.csv").write_text(edit(original.read_text()), newline="")
    return tmp_path / "answers.csv"


def test_both_sites_files_are_read():
    turkle, mturk = read_answers(TURKLE, KEY), read_answers(MTURK, KEY)
    assert turkle[0] == Judgement("p1", "kind", "1", {"rating": "ok"}, rejected=False)
    assert [(each.item, each.answers) for each in mturk] == [(each.item, each.answers) for each in turkle]
    assert {(each.judge, each.rejected) for each in mturk} == {("AKIND", False), ("ASTERN", False), ("ACARELESS", True)}


@pytest.mark.parametrize("original", [MTURK, TURKLE], ids=["mturk", "turkle"])
@pytest.mark.parametrize(
    ("delimiter", "newline", "encoding"), [(",", "\r", "utf-8-sig"), (";", "\r\n", "cp1252"), ("\t", "\n", "utf-16")]
)
def test_a_spreadsheet_may_save_the_file_again(tmp_path, original, delimiter, newline, encoding):
    header, *rows = csv.reader(original.read_text().splitlines())
    retyped = [[f"{cell.title()} " for cell in row] for row in rows]
    with (tmp_path / "saved.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator=newline)
        writer.writerows([["Résultats"], [], header, *retyped[:5], [""] * 9, header, *retyped[5:], ["Total", "21"]])
    saved, expected = read_answers(tmp_path / "saved.csv", KEY), read_answers(original, KEY)
    assert [(j.item, j.judge, j.answers, j.rejected) for j in saved] == [
        (j.item, j.judge, j.answers, j.rejected) for j in expected
    ]


def test_a_reason_in_the_reject_column_rejects(tmp_path):
    path = edited(tmp_path, lambda text: text.replace('"ok"\n', '"ok","","Too fast"\n', 1))
    assert [each.rejected for each in read_answers(path, KEY) if each.judge == "AKIND"] == [True] + [False] * 6


def test_scores_may_have_gained_decimals(tmp_path, translation):
    key, _ = design_study(CRITERIA, {"a": translation("a", 1)})
    header = "WorkerId;AssignmentId;Input.item;Input.study;" + ";".join(f"Answer.{q.name}" for q in CRITERIA.questions)
    (tmp_path / "answers.csv").write_text(f"{header}\n7;1;p1;{key.study};4.0;2,00;5;\n")
    [judgement] = read_answers(tmp_path / "answers.csv", key)
    assert judgement.answers == {"fluency": "4", "coherence": "2", "meaningfulness": "5"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (KEY.study, "s0123456789", f"answers.csv, line 2: .*another study, s0123456789; this one is {KEY.study}"),
        ("Input.study", "study", "answers.csv has no Input.study column"),
        ("WorkerId", "Name", "answers.csv has no WorkerId column"),
        ("Answer.rating", "Answer.mark", "there is no Answer.rating column"),
        ('"p1"', '"p99"', "line 2: the study has no page 'p99'"),
        ('"ok"', '"fine"', "line 2: Answer.rating is 'fine', not one of very-bad, bad, ok, good, very-good"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, old, new, message):
    with pytest.raises(RimeurError, match=message):
        read_answers(edited(tmp_path, lambda text: text.replace(old, new)), KEY)


def test_a_download_that_broke_off_is_refused(tmp_path):
    with pytest.raises(RimeurError, match="line 22: not valid CSV"):
        read_answers(edited(tmp_path, lambda text: text[:-40]), KEY)
