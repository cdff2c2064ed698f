import pytest

from rimeur.evaluation.form_check import FormReport, scans
from rimeur.poem import Line, Poem, Stanza


@pytest.mark.parametrize(
    ("text", "meter", "expected"),
    [
        ("The MOON is rising over Rome", "01010101", True),
        ("The moon is rising over Rome", "010101", False),
        ("The garden sleeps", "1010", False),
        ("Under the moon", "0101", False),
        ("Under the moon", "iambic-dimeter", True),
        ("In the dark night", "0101", False),
        ("Eternity", "0101", True),
    ],
)
def test_scans(text, meter, expected):
    assert scans(text, meter) is expected


@pytest.mark.parametrize(
    ("first", "second", "rhymes"),
    [
        ("the light", "the flight", True),
        ("the art", "the heart", True),
        ("the night", "tonight", False),
        ("the seas", "to seize", False),
        ("the night", "a night", False),
        ("the night", "the day", False),
    ],
)
def test_rhymes(first, second, rhymes):
    report = FormReport()
    report.add(Poem((Stanza((Line(first, meter="01"), Line(second, meter="01")), "AA"),)))
    assert (report.lines, report.pairs, report.unmetrical) == (2, 1, [])
    assert bool(report.false_rhymes) is not rhymes


def test_words_outside_cmudict_are_counted_apart():
    report = FormReport()
    report.add(Poem((Stanza((Line("Zorblax", meter="01"), Line("relax", meter="01")), "AA"),)))
    assert (report.lines, report.unchecked_lines, report.pairs, report.unchecked_pairs) == (1, 1, 0, 1)
