import json

import pytest

from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza, to_json
from rimeur.record import from_json, read_poems, with_french


def poem(*stanzas):
    return Poem(tuple(Stanza(tuple(map(Line, lines))) for lines in stanzas))


def test_a_record_comes_back_whole(tmp_path):
    line = Line("My heart", source="Mon cœur", stress="01", meter="01", lost=("langueur",))
    poems = [
        Poem((Stanza((line, Line("is sore")), scheme="xx", headings=("I",)), Stanza((), headings=("1866",)))),
        Poem(poem(["Another"]).stanzas, seed=0),
    ]
    (tmp_path / "ours.out").write_text(to_json(poems), encoding="utf-16")
    assert read_poems(tmp_path / "ours.out") == poems


def test_unknown_fields_are_ignored():
    record = {"model": 1, "poems": [{"mood": 2, "stanzas": [{"cost": 3, "lines": [{"text": "Rain", "score": 4}]}]}]}
    assert from_json(json.dumps(record)) == [poem(["Rain"])]


def test_plain_text_is_one_poem(tmp_path):
    (tmp_path / "poem.txt").write_text("The rain falls,\nthe bell calls.\n\nThe night ends.\n")
    assert read_poems(tmp_path / "poem.txt") == [poem(["The rain falls,", "the bell calls."], ["The night ends."])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"poems": [}', "not valid JSON at line 2, column 11"),
        ("[]", 'record must be an object with "poems"'),
        ('{"poems": [{"seed": "7", "stanzas": [{"lines": [{"text": "a"}]}]}]}', '"seed" must be a whole number'),
        ('{"poems": []}', 'record needs a list of "poems"'),
        ('{"poems": [{"stanzas": [{"lines": "a"}]}]}', 'poem 1, stanza 1 needs a list of "lines"'),
        ('{"poems": [{"stanzas": [{"lines": [{"text": "a"}, {}]}]}]}', 'poem 1, stanza 1, line 2 has no "text"'),
        ('{"poems": [{"stanzas": [{"lines": [{"text": "a", "stress": 1}]}]}]}', 'line 1: "stress" must be a string'),
        ('{"poems": [{"stanzas": [{"lines": [{"text": "a", "lost": "b"}]}]}]}', '"lost" must be a list of strings'),
    ],
)
def test_a_malformed_record_says_where(tmp_path, text, message):
    (tmp_path / "ours.json").write_text(text)
    with pytest.raises(RimeurError, match=f"ours.json: .*{message}"):
        read_poems(tmp_path / "ours.json")


def test_french_is_given_stanza_by_stanza_and_none_is_lost():
    english = [poem(["one", "two"]), poem(["three", "four"])]
    sourced = with_french(english, [poem(["un", "deux", "trois"], ["quatre"])])
    assert [line.source for each in sourced for line in each.lines] == ["un", "deux\ntrois", "quatre", None]


def test_a_closing_date_is_no_stanza_to_pair():
    date = Stanza((), headings=("1866",))
    english = [Poem((*poem(["one"]).stanzas, date)), poem(["two"])]
    sourced = with_french(english, [Poem((*poem(["un"], ["deux"]).stanzas, date))])
    assert [line.source for each in sourced for line in each.lines] == ["un", "deux"]


def test_french_with_other_stanzas_is_refused():
    with pytest.raises(RimeurError, match="the English has 1 and the French has 2"):
        with_french([poem(["one"])], [poem(["un"], ["deux"])])
