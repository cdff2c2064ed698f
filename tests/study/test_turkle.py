"""Each task from export to table, through a real Turkle and a real browser.

The answers are scripted, to test the plumbing. They are nobody's opinion of any verse.
Each test leaves a screenshot of its task in its temporary folder (see pytest's --basetemp).
"""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from rimeur.cli.main import main
from rimeur.poem import Line, Poem, Stanza, to_json
from rimeur.record import read_poems

DATA = Path(__file__).with_name("data")
TURKLE_PYTHON = Path(sys.prefix, "turkle", "bin", "python")
JUDGES = ["kind", "stern", "careless"]
AWKWARD = [
    "=SUM(A1) and ${item} stay as they are,",
    "<script>document.body.remove()</script> &amp; <b>too</b>;",
    '-Un cœur « blessé », "ému", \\1 à l\'été.',
    "明月几时有，把酒问青天 🌙",
]

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not TURKLE_PYTHON.exists(), reason="needs Turkle: run .ci/install-browser-tools"
)


@pytest.fixture(scope="module")
def tabs(browser, tmp_path_factory):
    """A browser tab for each user, logged in to a fresh Turkle."""
    database, password = tmp_path_factory.mktemp("turkle") / "turkle.sqlite", secrets.token_hex()
    command = [TURKLE_PYTHON, "-I", Path(__file__).with_name("turkle_site.py"), database, password, "admin", *JUDGES]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = f"http://127.0.0.1:{int(server.stdout.readline())}"
            yield {user: log_in(browser, site, user, password) for user in ["admin", *JUDGES]}
        finally:
            server.terminate()


def log_in(browser, site, user, password):
    tab = browser.new_page(base_url=site, viewport={"width": 1100, "height": 800})
    tab.goto("/login/")
    tab.fill("#username", user)
    tab.fill("#password", password)
    tab.get_by_role("button", name="Login").click()
    tab.wait_for_url(site + "/")
    return tab


def publish(tab, study):
    """Upload the two files through Turkle's own forms, and return the batch's number."""
    name = study.parent.name
    tab.goto("/admin/turkle/project/add/")
    tab.fill("#id_name", name)
    tab.set_input_files("#id_template_file_upload", study / "template.html")
    tab.wait_for_function("document.querySelector('#id_html_template').value")
    with tab.expect_navigation():
        tab.click("[name=_save]")

    with tab.expect_navigation():
        tab.get_by_role("row", name=name).get_by_text("Publish Tasks").click()
    tab.fill("#id_name", "Poems")
    tab.fill("#id_assignments_per_task", str(len(JUDGES)))
    tab.set_input_files("#id_csv_file", study / "batch.csv")
    tab.click("#batch_form [type=submit]")
    tab.wait_for_url("**/review/")
    assert tab.locator(".warning, .alert-warning").count() == 0
    batch = tab.url.split("/")[-3]
    with tab.expect_navigation():
        tab.click("#publishButton")
    return batch


def judge(tab, batch, user, choose, screenshot):
    """Answer every page, from what it shows and nothing else."""
    tab.goto(f"/batch/{batch}/accept_next_task/")
    while "/assignment/" in tab.url:
        frame = tab.frames[1]
        assert not re.search("metrical|literal|machine|rimeur", frame.content(), re.IGNORECASE)
        assert not frame.evaluate("document.forms[0].checkValidity()"), "a blank form must not submit"
        texts = frame.locator(".verse").all_inner_texts()
        asked = re.search("answer “(.*)”", texts[-1])
        for question in frame.get_by_role("group").all():
            if user == "careless":
                label = question.locator("label").filter(has_not_text=asked[1] if asked else "?").first.inner_text()
            else:
                label = asked[1] if asked else choose(user, texts, question.locator("legend").inner_text())
            question.get_by_label(label.strip(), exact=True).check()
        if not asked and not screenshot.exists():
            tab.screenshot(path=screenshot)
        with tab.expect_navigation():
            frame.click("#submitButton")


@pytest.fixture
def run_study(tabs, tmp_path, capsys):
    def run(task, inputs, choose, *, checked=False):
        study = tmp_path / "study"
        checks = ["--checks", "1"] if checked else []
        assert main(["study", "export", "--task", task, *map(str, inputs), *checks, "--out", str(study)]) == 0
        batch = publish(tabs["admin"], study)
        for user in JUDGES if checked else JUDGES[:-1]:
            judge(tabs[user], batch, user, choose, tmp_path / f"{task}.png")
        download = tabs["admin"].request.get(f"/admin/turkle/batch/{batch}/download/")
        (tmp_path / "answers.csv").write_bytes(download.body())
        capsys.readouterr()
        assert main(["study", "results", str(study), str(tmp_path / "answers.csv")]) == 0
        # The intervals have tests of their own.
        return [" ".join(re.sub(r"\[.*?\]", "", line).split()) for line in capsys.readouterr().out.splitlines()]

    return run


def stanzas(name):
    return ["\n".join(line.text for line in stanza.lines) for stanza in read_poems(DATA / name)[0].stanzas]


def test_rate(run_study):
    french, metrical, literal = map(stanzas, ["french.txt", "metrical.json", "literal.txt"])

    def choose(user, texts, _):
        if texts[1] == metrical[french.index(texts[0])]:
            return {"kind": "Very good", "stern": "Good"}[user]
        assert texts[1] == literal[french.index(texts[0])]
        return {"kind": "OK", "stern": "Very bad" if texts[1] == literal[0] else "Bad"}[user]

    table = run_study("rate", [DATA / "metrical.json", DATA / "literal.txt"], choose)
    assert table[0] == "metrical literal"
    assert table[2:11] == [
        "Very bad 0.0% 16.7%",
        "Bad 0.0% 33.3%",
        "OK 0.0% 50.0%",
        "Good 50.0% 0.0%",
        "Very good 50.0% 0.0%",
        "OK or better 100.0% 50.0%",
        "Good or better 100.0% 0.0%",
        "Stanzas 3 3",
        "Judgements 6 6",
    ]


def test_compare(run_study):
    metrical = stanzas("metrical.json")

    def choose(user, texts, _):
        if user == "stern" and metrical[0] in texts:
            return "Cannot decide"
        return "First" if texts[1] in metrical else "Second"

    table = run_study("compare", [DATA / "metrical.json", DATA / "literal.txt"], choose, checked=True)
    assert table[2:7] == [
        "metrical 83.3% 3",
        "literal 0.0% 0",
        "Cannot decide 16.7% 0",
        "All 6 3",
        "Sign test over stanzas: p = 0.25. Identical pairs, not shown: 0.",
    ]
    assert table[-3:] == [
        "Rows read: 12. Counted: 6. Judges counted: 2.",
        "Left out: 0 rejected, 4 from judges who failed a check, 0 incomplete, 0 duplicate, 2 attention checks.",
        "Judges who failed a check: careless.",
    ]


def test_criteria(run_study, tmp_path):
    (tmp_path / "awkward.json").write_text(to_json([Poem((Stanza(tuple(map(Line, AWKWARD))),) * 2)]), encoding="utf-8")
    scores = {"\n\n".join(stanzas("metrical.json")): [5, 4, 3, 2], "\n\n".join(["\n".join(AWKWARD)] * 2): [2, 2, 4, 5]}

    def choose(user, texts, question):
        criterion = ["Fluency", "Coherence", "Meaningfulness", "Poeticness"].index(question.split()[0])
        return str(scores[texts[0]][criterion] - (user == "stern"))  # Found only if every character shows as written.

    table = run_study("criteria", [DATA / "metrical.json", tmp_path / "awkward.json"], choose)
    assert table[0] == "metrical awkward"
    assert table[2:8] == [
        "Fluency 4.50 1.50",
        "Coherence 3.50 1.50",
        "Meaningfulness 2.50 3.50",
        "Poeticness 1.50 4.50",
        "Poems 1 1",
        "Judgements 2 2",
    ]
