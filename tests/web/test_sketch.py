"""The second tab's requests."""

import json

import pytest

from rimeur.api.brief import Brief
from rimeur.api.tasks import make_tasks

QUATRAIN = {"form": "shakespearean", "rhyme": "ABAB"}
SONGCI = {"form": "songci", "cipai": "浣溪沙", "rhyme": "ABAB"}


def locked(*texts):
    return [{"text": text, "locked": True} for text in texts]


def sheet(client, sketch):
    return client.post("/api/sketch/sheet", json=sketch).json


def rows(client, sketch):
    return [row for stanza in sheet(client, sketch)["stanzas"] for row in stanza["rows"]]


def written(client, sketch):
    return list(map(json.loads, client.post("/api/sketch/writing", json=sketch).text.splitlines()))


def test_an_empty_form_is_laid_out_without_a_poet(client, poet):
    reply = sheet(client, {"form": "petrarchan"})
    schemes = ["".join(row["letter"] for row in stanza["rows"]) for stanza in reply["stanzas"]]
    assert schemes == ["ABBA", "ABBA", "CDE", "CDE"]
    assert reply["patterns"] == ["iambic pentameter"] * 14
    assert client.get("/").text.partition('id="cipai"')[2].partition("</datalist>")[0].count("<option") == 817
    assert poet.loaded == []


def test_settings_and_locked_lines_reach_the_poet_which_loads_once(client, poet):
    lines = [{"text": "Not locked"}, *locked("My  own\nline", "", "The ? sea")]
    sketch = QUATRAIN | {"topic": "sea", "seed": " 7", "method": "continuous", "cipai": "浣溪沙", "lines": lines}
    written(client, sketch)
    loading, guess, _, finished = written(client, sketch)
    assert (loading, guess) == ({"loading": True}, {"forming": [poet.guess] * 4})
    assert finished == {"lines": [poet.quatrain[0], "My  own\nline", poet.quatrain[2], "The idle sea"], "seed": 7}
    assert poet.asked[0] == Brief(**QUATRAIN, topic="sea", seed=7, keep="?\nMy own line\n?\nThe ? sea")
    assert poet.loaded == ["continuous"]


def test_a_songci_keeps_whole_lines_as_typed_and_fills_gaps(client, poet):
    lines = written(client, SONGCI | {"lines": locked("一曲新詞酒一杯", "去年??旧亭台。")})[-1]["lines"]
    assert lines == ["一曲新詞酒一杯", *poet.songci[1:]]
    assert poet.asked[0] == Brief(cipai="浣溪沙", keep="一曲新词酒一杯\n去年??旧亭台\n?\n?\n?\n?")


@pytest.mark.parametrize(
    ("sketch", "message"),
    [
        ({"seed": "-1"}, "the seed must be a whole number"),
        ({"meter": "waltz"}, "unknown metre"),
        ({"topic": "sea " * 13}, "1 to 12 words"),
        ({"rhyme": "AA", "lines": locked("", "", "A third")}, "line 3 is locked, and the form ends at line 2"),
        (SONGCI | {"cipai": "浣溪"}, "nearest names"),
        (SONGCI | {"variant": "99"}, "not 99"),
        (SONGCI | {"lines": locked("一曲新词酒一杯，去年天气旧亭台。")}, "line 1 holds more than one line"),
        (SONGCI | {"lines": locked("", "去年")}, "line 2 of 浣溪沙 has 7 characters"),
    ],
)
def test_a_mistake_is_named_before_a_poet_loads(client, poet, sketch, message):
    (event,) = written(client, sketch)
    assert message in event["error"]
    assert poet.loaded == []


def test_another_form_hides_no_work(client, poet):
    lines = locked(*poet.quatrain)
    faults = [row["faults"] for row in rows(client, {"rhyme": "AA", "lines": lines})]
    assert faults == [
        [],
        ["“deep” does not rhyme with “game” (line 1)"],
        *[["this line is past the end of the form"]] * 2,
    ]
    assert "unknown metre" in sheet(client, {"meter": "waltz", "lines": lines})["problem"]
    assert [row["text"] for row in rows(client, {"meter": "waltz", "lines": lines})] == poet.quatrain


def test_a_songci_shows_its_tones_rhymes_and_faults(client, poet):
    sound = rows(client, SONGCI | {"lines": locked(*poet.songci)})
    assert [row["letter"] for row in sound] == ["A", "A", "A", "", "A", "A"]
    assert [piece["stress"] for piece in sound[1]["pieces"]] == [*"1001100", None]
    assert [piece["text"] for piece in sound[1]["pieces"] if piece["rhymes"]] == ["台"]
    assert [row["faults"] for row in sound] == [[]] * 6

    faulty = rows(
        client, SONGCI | {"lines": locked("?曲新词酒一杯", "去岁天气旧亭台", "夕阳西下几时风", "无可", "Moon")}
    )
    assert [piece["stress"] for piece in faulty[0]["pieces"]] == [None, *"100110"]
    assert faulty[1]["faults"] == ["岁 stands where the tone must be level"]
    assert faulty[2]["faults"] == ["风 does not rhyme with 杯 (line 1)"]
    assert "has 7 characters" in faulty[3]["faults"][0]
    assert "use Chinese characters" in faulty[4]["faults"][0]


def test_exports_are_read_back_by_the_command_line(client, poet):
    def export(kind, sketch):
        return client.post(f"/api/sketch/export/{kind}", json=sketch).text

    english = QUATRAIN | {"lines": locked("", poet.quatrain[1]), "last_seed": 0}
    assert make_tasks(Brief(**QUATRAIN, keep=export("text", english)))[0].draft.rows == {1: poet.quatrain[1]}
    (record,) = json.loads(export("json", english))["poems"]
    assert (record["seed"], record["stanzas"][0]["scheme"]) == (0, "ABAB")
    songci = export("text", SONGCI | {"lines": locked("", poet.songci[1])})
    assert make_tasks(Brief(cipai="浣溪沙", keep=songci))[0].kept == {1: list("去年天气旧亭台")}
