"""All answers here are scripted."""

import pytest
from pytest import approx

from rimeur.errors import RimeurError
from rimeur.study.answers import Judgement
from rimeur.study.chart import draw, save_chart
from rimeur.study.design import design_study
from rimeur.study.estimates import SignTest
from rimeur.study.report import report
from rimeur.study.results import tally
from rimeur.study.tasks import COMPARE, CRITERIA, RATE


def scripted(task, systems, answer):
    """The results of two judges who both answer each page with `answer(versions, question)`."""
    key, pages = design_study(task, systems)
    rows = [
        Judgement(item, judge, "1", {each.name: answer(page.versions, each.name) for each in task.questions}, False)
        for item, page in zip(key.items, pages, strict=True)
        for judge in ["ann", "bob"]
    ]
    return tally(rows, key)


def test_ratings(translation):
    options = [*RATE.options, "good", "good", "very-good"]
    results = scripted(RATE, {"$a_$": translation("a", 8)}, lambda versions, _: options[int(versions[0][-1])])
    [row] = results.ratings
    assert row.counts == {"very-bad": 2, "bad": 2, "ok": 2, "good": 6, "very-good": 4}
    assert (row.ok_or_better.value, row.good_or_better.value, row.stanzas, row.judgements) == (6 / 8, 5 / 8, 8, 16)
    assert results.agreement["rating"].alpha == 1
    bars = [(bar.get_x(), bar.get_width()) for bar in draw(results).axes[0].patches]
    assert bars == [(0, 1 / 8), (1 / 8, 1 / 8), (2 / 8, 1 / 8), (3 / 8, 3 / 8), (6 / 8, 2 / 8)]


def test_preferences_follow_the_system_to_either_side(translation):
    def answer(versions, _):
        return "undecided" if versions[0].endswith("0") else "first" if versions[0] < versions[1] else "second"

    systems = {"elm": translation("elm", 7), "ash": translation("ash", 7), "twin": translation("elm", 7)}
    results = scripted(COMPARE, systems, answer)
    assert [(row.systems, row.sign_test) for row in results.preferences] == [
        (("elm", "ash"), SignTest(0, 6, 1, approx(1 / 32))),
        (("ash", "twin"), SignTest(6, 0, 1, approx(1 / 32))),
    ]
    row = results.preferences[0]
    assert [each.value for each in (*row.preferred, row.undecided)] == [0, 6 / 7, 1 / 7]
    assert [bar.get_width() for bar in draw(results).axes[0].patches][::2] == approx([0, 1 / 7, 6 / 7])


def test_a_taste_for_the_first_side_favours_no_system(translation):
    results = scripted(COMPARE, {"elm": translation("elm", 8), "ash": translation("ash", 8)}, lambda *_: "first")
    assert results.preferences[0].sign_test == SignTest(4, 4, 0, 1)


def test_criteria(translation, tmp_path):
    poems = [poem for word in "2344" for poem in translation(word, 1)]
    results = scripted(CRITERIA, {"$a_$": poems}, lambda versions, name: versions[0][0] if name == "fluency" else "1")
    lines = [" ".join(line.split()) for line in report(results).splitlines()]
    assert lines[2:4] == ["Fluency 3.25 [1.73, 4.77]", "Coherence 1.00 [1.00, 1.00]"]
    assert list(draw(results).axes[0].lines[0].get_xdata()) == [3.25, 1, 1, 1]
    save_chart(results, tmp_path / "chart.svg")
    assert "$a_$ (n = 8)" in (tmp_path / "chart.svg").read_text()


def test_with_nothing_to_count_the_message_says_why(translation):
    key, _ = design_study(RATE, {"a": translation("a", 1)})
    with pytest.raises(RimeurError, match=r"(?s)no judgement to count.*1 rejected"):
        tally([Judgement("p1", "ann", "1", {"rating": "ok"}, rejected=True)], key)
