import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rimeur.cli.main import main

DATA = Path(__file__).parents[1] / "study" / "data"


@pytest.fixture(autouse=True)
def in_a_copy_of_the_data(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA, tmp_path / "data"))


def study(command):
    return main(["study", *command.split()])


def test_plain_text_is_exported_beside_its_french(capsys):
    assert study("export --task rate human=literal.txt --french french.txt --checks 1 --out new/study") == 0
    assert "Pages: 4. Attention checks among them: 1." in capsys.readouterr().out
    assert sorted(path.name for path in Path("new/study").iterdir()) == ["batch.csv", "key.json", "template.html"]
    rows = csv.DictReader(Path("new/study/batch.csv").read_text().splitlines())
    assert {(row["french"][:7], row["english"][:6]) for row in rows} == {
        ("Souvent", "Often,"),
        ("&#192; ", "Hardly"),
        ("Ce voya", "This w"),
    }
    assert Path("new/study/key.json").stat().st_mode & 0o077 == 0


def test_a_folder_or_a_shared_name_makes_one_system():
    Path("poets").mkdir()
    for name in ["french.txt", "literal.txt"]:
        shutil.copy(name, "poets")
    assert study("export --task criteria poets ours=metrical.json ours=literal.txt --out study") == 0
    items = json.loads(Path("study/key.json").read_text())["items"].values()
    assert sorted((*item["systems"], item["place"]) for item in items) == [
        (name, f"poem {number}") for name in ["ours", "poets"] for number in [1, 2]
    ]


@pytest.mark.parametrize("name", ["key.json", "batch.csv", "template.html"])
def test_no_part_of_a_study_is_overwritten(name, capsys):
    Path("study").mkdir()
    Path("study", name).write_text("precious")
    assert study("export --task rate metrical.json --out study") == 1
    assert "never overwritten" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path("study").iterdir()} == {name: "precious"}


def test_results_as_json_and_a_chart_from_overlapping_downloads(capsys):
    assert study("results version-1" + " version-1/scripted-turkle.csv" * 2 + " --format json --chart chart.png") == 0
    results = json.loads(capsys.readouterr().out)
    assert (results["task"], results["screening"]["counted"]) == ("rate", 12)
    assert results["screening"]["left_out"]["duplicate"] == 14
    assert results["ratings"][0]["ok_or_better"] == {"value": 1, "interval": [pytest.approx(0.025 ** (1 / 3)), 1]}
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export --task rate literal.txt --out study", "literal does not hold the French"),
        ("export --task rate missing.json --out study", "cannot read missing.json"),
        ("export --task compare metrical.json ./metrical.json --out study", "two inputs would be called metrical"),
        ("results . version-1/scripted-turkle.csv", "cannot read key.json"),
        ("results version-1 literal.txt", "literal.txt has no Input.study column"),
        ("results version-1 version-1/scripted-turkle.csv --chart version-1/key.json", "ends in one of .png"),
        ("results version-1 version-1/scripted-turkle.csv --chart study/chart.png", "there is no folder study"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(command, message, capsys):
    assert study(command) == 1
    output = capsys.readouterr()
    assert message in output.err and not output.out
    assert not Path("study").exists()


def test_only_what_is_used_is_imported():
    script = """
import sys
from rimeur.cli.main import main
assert main("study export --task rate metrical.json --out study".split()) == 0
assert not {"torch", "scipy", "matplotlib"} & sys.modules.keys()
assert main("study results version-1 version-1/scripted-mturk.csv".split()) == 0
assert not {"torch", "matplotlib"} & sys.modules.keys()
"""
    script = f"import sys; sys.path[:0] = {sys.path!r}" + script
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
