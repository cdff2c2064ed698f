from rimeur.study.answers import Judgement
from rimeur.study.key import Item, Key
from rimeur.study.screening import Screening, screen
from rimeur.study.tasks import RATE

PAGE = Item(("a",), "poem 1")
KEY = Key("s1", RATE, 0, ("a",), {"p1": PAGE, "p2": PAGE, "check": Item(("a",), "poem 1", expected="bad")}, ())


def row(judge, item, rating, assignment="1", rejected=False):
    return Judgement(item, judge, assignment, {"rating": rating} if rating else {}, rejected)


def test_each_row_is_counted_or_left_out_for_one_reason():
    rows = [
        row("ann", "p1", "good"),
        row("ann", "p1", "bad", assignment="2"),
        row("ann", "p2", None),
        row("ann", "check", "bad"),
        row("bob", "p1", "ok"),
        row("bob", "check", "good"),
        row("cy", "p1", "ok"),
        row("cy", "p2", "ok", rejected=True),
    ]
    kept, screening = screen(rows, KEY)
    assert kept == [rows[0], rows[6]]
    assert screening == Screening(
        rows=8,
        counted=2,
        left_out={"rejected": 1, "failed_judge": 2, "incomplete": 1, "duplicate": 1, "attention_check": 1},
        judges=2,
        failed_judges=["bob"],
        unchecked_judges=1,
        anonymous=0,
        unjudged_pages=1,
    )


def test_a_rejection_holds_for_an_earlier_download():
    kept, screening = screen([row("ann", "p1", "ok"), row("ann", "p1", "ok", rejected=True)], KEY)
    assert (kept, screening.left_out["rejected"]) == ([], 2)


def test_rejecting_a_failed_check_does_not_clear_its_judge():
    kept, screening = screen([row("bob", "p1", "ok"), row("bob", "check", "good", rejected=True)], KEY)
    assert (kept, screening.failed_judges) == ([], ["bob"])


def test_anonymous_judges_are_not_taken_for_one_person():
    rows = [row("", "p1", "ok", "1"), row("", "p1", "bad", "2"), row("", "p1", "bad", "2"), row("", "check", "ok", "3")]
    kept, screening = screen(rows, KEY)
    assert kept == rows[:2]
    assert "no judge's name, which cannot be screened: 2." in str(screening)
