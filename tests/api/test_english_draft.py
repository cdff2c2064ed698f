import pytest

from rimeur import Brief, RimeurError, to_json
from rimeur.api.english_draft import GAP_SYMBOL, kept_symbols
from rimeur.api.tasks import make_tasks
from rimeur.reading import parse_poem

LINE = "I kept a lantern burning by the door"


def draft(text):
    return make_tasks(Brief(keep=text))[0].draft


@pytest.mark.parametrize("title", ["The Lantern\n\n", "THE LANTERN\n\n\n", "XIV\n\n", "[Verse 1]\n"])
def test_a_heading_takes_no_place(title):
    read = draft(f"{title}{LINE}\n?\nThe harbour ? shore\n")
    assert read.rows == {0: LINE, 2: "The harbour ? shore"}
    assert read.headings == ((0, title.strip()),)


@pytest.mark.parametrize("first", [LINE, "The lantern ?"])
@pytest.mark.parametrize("rest", ["", "\n", "\n?\n?", "\n\n?\n\n?\n\n?\n", "\r\n\r\n"])
def test_a_first_line_is_no_title(first, rest):
    assert draft(first + rest).rows == {0: first}


def test_a_question_mark_after_a_no_break_space_is_no_gap():
    assert GAP_SYMBOL not in kept_symbols(draft("And who will come\u00a0?").rows[0])
    assert GAP_SYMBOL in kept_symbols(draft("And who will come ?").rows[0])


def test_the_shared_record_reads_as_its_text():
    text = f"The Lantern\n\n{LINE},\nAnd watched the boats go out along the shore."
    record = to_json([parse_poem(text)])
    assert draft(record) == draft(text)
    assert make_tasks(Brief(like=record)) == make_tasks(Brief(like=text))
    with pytest.raises(RimeurError, match="this one has 2"):
        draft(to_json([parse_poem(text)] * 2))


@pytest.mark.parametrize("rest", ["", "\r\n\r\n", "\n?\n?"])
def test_a_short_line_is_no_title_unless_it_stands_apart(rest):
    assert draft(f"Too short to scan{rest}").rows == {0: "Too short to scan"}
