import json
from concurrent.futures import Future

import pytest

from rimeur.api.companions import read_draft
from rimeur.reading import parse_poem
from rimeur.record import from_json
from rimeur.web.app import MOST_BYTES, make_app


def rows(client, draft):
    return [row for stanza in client.post("/api/sheet", json=draft).json["stanzas"] for row in stanza["rows"]]


def translated(client, draft):
    events = list(map(json.loads, client.post("/api/translation", json=draft).text.splitlines()))
    return {line["number"]: line["text"] for event in events for line in event.get("lines", ())}, events[-1]


def offers(client, path, draft):
    return [{line["number"]: line["text"] for line in offer} for offer in client.post(path, json=draft).json]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8642", "Origin": "http://127.0.0.1:8642"}, 200),
        ({"Host": "localhost:8642", "Origin": "http://localhost:8642"}, 200),
        ({"Host": "poems.example"}, 400),
        ({"Host": "localhost.example", "Origin": "http://localhost.example"}, 400),
        ({"Origin": "http://poems.example"}, 403),
        ({"Host": "localhost:8642", "Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(client, draft, headers, status):
    for path in ("sheet", "sketch/sheet", "sketch/writing", "sketch/export/text"):
        assert client.post(f"/api/{path}", json=draft, headers=headers).status_code == status
    for path in ("/", "/static/main.js"):
        with client.get(path, headers=headers) as response:
            assert response.status_code == status
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["sheet", "sketch/sheet", "sketch/writing", "sketch/export/json"])
def test_only_json_of_a_sane_size_is_taken(client, draft, path):
    assert client.post(f"/api/{path}", data=json.dumps(draft), content_type="text/plain").status_code == 415
    assert client.post(f"/api/{path}", json={"topic": "x" * MOST_BYTES}).status_code == 413


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("lines", {"french": " "}, "empty"),
        ("lines", {"french": "The curfew tolls the knell of parting day,\nAnd leaves the world to me."}, "French"),
        ("lines", {"french": "La mer est belle et le ciel est bleu\n" * 2001}, "2,000 lines"),
        ("lines", {"french": "x" * MOST_BYTES}, "4 MB"),
        ("sheet", {"french": 7}, "draft.french"),
        ("sheet", {"lines": []}, "0 lines and the French has 4"),
        ("alternatives/5", {}, "no line 5"),
        ("rhymes/1", {"shape": {"meter": "waltz"}}, "unknown metre"),
    ],
)
def test_bad_input_is_named(client, draft, path, change, message):
    response = client.post(f"/api/{path}", json=draft | change)
    assert response.status_code in (400, 413)
    assert message in response.json["error"]


def test_the_sheet_marks_stress_and_rhyme_before_the_model_has_loaded(draft):
    sheet = rows(make_app(Future()).test_client(), draft)
    for language in ("french", "english"):
        assert [row[language]["letter"] for row in sheet] == list("ABAB")
    pieces = sheet[3]["english"]["pieces"]
    assert "".join(piece["text"] for piece in pieces) == draft["lines"][3]["text"]
    assert "".join(piece["stress"] or "" for piece in pieces) == "0101010101"
    assert "".join(piece["text"] for piece in pieces if piece["rhymes"]) == "asleep"
    assert [piece["text"] for piece in sheet[0]["french"]["pieces"] if piece["rhymes"]] == ["équipage"]
    assert [row["english"]["faults"] for row in sheet] == [[]] * 4


def test_faults_are_named_and_an_unwritten_partner_makes_none(client, draft):
    draft["lines"][1]["text"] = ""
    draft["lines"][2]["text"] = "Who trail the vessel south"
    faults = [row["english"]["faults"] for row in rows(client, draft)]
    assert faults[2] == ["4 syllables short at the end", "“south” does not rhyme with “game” (line 1)"]
    assert rows(client, draft)[0]["english"]["notes"] == ["10 syllables", "iambic pentameter"]
    assert faults[:2] + faults[3:] == [[]] * 3


def test_a_form_that_does_not_fit_hides_no_work(client, draft):
    draft["shape"] = {"form": "shakespearean"}
    assert "needs 14 lines" in client.post("/api/sheet", json=draft).json["problem"]
    assert [row["english"]["text"] for row in rows(client, draft)] == [line["text"] for line in draft["lines"]]
    assert "needs 14 lines" in translated(client, draft)[1]["error"]


def test_english_follows_its_french_through_an_edit(client, draft):
    first, second, _, fourth = draft["french"].splitlines()
    draft["french"] = "\n".join([fourth, "Le Poète est semblable au prince des nuées", first, second[:-2] + " !"])
    english = [line["text"] for line in draft["lines"]]
    lines = client.post("/api/lines", json=draft).json
    assert [line["text"] for line in lines] == [english[3], "", english[0], english[1]]
    assert [line["source"] for line in lines] == draft["french"].splitlines()


def test_locked_lines_are_kept_and_wishes_reach_the_model(client, model, draft):
    draft["lines"][0] |= {"text": "My own", "locked": True, "end": "sea"}
    draft["lines"][1] |= {"require": "birds", "end": "deep", "crib": "They catch birds"}
    draft |= {"ban": "ocean", "shape": {"form": "ballad", "slant": True}}
    assert list(translated(client, draft)[0]) == [2, 3, 4]
    (asked,) = model.asked
    assert (asked.form, asked.meter, asked.slant, asked.ban) == ("ballad", None, True, ["ocean"])
    assert (asked.keep, asked.require, asked.end) == ({1: "My own"}, {2: "birds"}, {2: "deep"})
    assert asked.crib == {2: "They catch birds"}


def test_offers_leave_out_the_present_line_and_spare_locked_partners(client, model, draft):
    assert offers(client, "/api/alternatives/1", draft) == [{1: model.alternative}]
    assert offers(client, "/api/rhymes/1", draft) == [dict(zip((1, 3), model.other_rhyme, strict=True))]
    assert [sorted(asked.keep) for asked in model.asked] == [[2, 3, 4], [2, 4]]
    draft["lines"][2]["locked"] = True
    assert offers(client, "/api/rhymes/1", draft) == []


def test_a_refrain_is_not_held_by_its_own_repeat(client, model, draft):
    draft["lines"][3] = draft["lines"][0]
    draft |= {"french": "\n".join(line["source"] for line in draft["lines"]), "shape": {"rhyme": "x"}}
    client.post("/api/alternatives/4", json=draft)
    assert sorted(model.asked[0].keep) == [2, 3]


def test_one_line_of_a_long_poem_is_revised_from_its_neighbours_alone(client, model, draft):
    sources = [f"Le {bird} traverse la mer" for bird in ("cygne", "corbeau", "merle", "faucon", "héron", "pigeon")]
    sources += draft["french"].splitlines()
    lines = [{"source": source, "text": f"Verse {number}"} for number, source in enumerate(sources, 1)]
    lines[9]["end"] = "deep"
    draft = {"french": "\n".join(sources), "lines": lines, "shape": {"rhyme": "x"}}
    assert offers(client, "/api/alternatives/10", draft)[1] == {10: model.alternative}
    assert [line.text for line in model.plan.french.lines] == sources[6:]
    wishes = {line: wish.kept or wish.ending for line, wish in model.plan.wishes.lines.items()}
    assert wishes == {0: "Verse 7", 1: "Verse 8", 2: "Verse 9", 3: "deep"}


def test_exports_are_read_back_by_the_command_line(client, draft, tmp_path):
    draft["french"] = "L'Albatros\n\n" + draft["french"]
    draft["lines"][1]["text"] = ""
    text, bilingual, record = (client.post(f"/api/export/{k}", json=draft).text for k in ("text", "bilingual", "json"))
    (tmp_path / "draft.txt").write_text(text, encoding="utf-8")
    written = {number: line["text"] for number, line in enumerate(draft["lines"], 1) if line["text"]}
    assert read_draft(tmp_path / "draft.txt", parse_poem(draft["french"])) == written
    assert bilingual.splitlines()[2] == f"{draft['lines'][0]['source']}      {written[1]}"
    (stanza,) = from_json(record)[0].stanzas
    assert (stanza.headings, stanza.scheme, stanza.lines[3].stress) == (("L'Albatros",), "ABAB", "0101010101")
