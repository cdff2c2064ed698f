import gzip
import json
import re
import sys
from itertools import product
from pathlib import Path

import pytest

from rimeur.cli.main import main
from rimeur.nmt.ttable import TTable

NOUNS = {"mer": "sea", "nuit": "night", "lune": "moon", "rose": "flower", "neige": "snow", "aube": "dawn"}
ADJECTIVES = {"amère": "bitter", "noire": "black", "pâle": "wan", "douce": "sweet", "froide": "cold"}
VERBS = {"dort": "sleeps", "chante": "sings", "tombe": "falls", "meurt": "dies"}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        f"{noun} {adjective} {verb}.\t{ADJECTIVES[adjective]} {NOUNS[noun]} {VERBS[verb]}.\n"
        for noun, adjective, verb in product(NOUNS, ADJECTIVES, VERBS)
    )
    Path("text.tsv.gz").write_bytes(gzip.compress("".join(rows).encode()))
    Path("lex.f2e").write_text("night nuit 1\n")


@pytest.fixture
def extra():
    pytest.importorskip("eflomal")
    pytest.importorskip("lemminflect")


def test_builds_a_table_from_text_and_a_dictionary(extra):
    Path("dictionary.tsv").write_text("gouffre\tabyss\tn\n")
    assert main(["align", "text.tsv.gz", "--dictionary", "dictionary.tsv", "-o", "new.npz"]) == 0
    table = TTable.load(Path("new.npz"))
    expected = NOUNS | ADJECTIVES | VERBS | {"gouffres": "abysses"}
    assert {french: table.translations(french)[0][0] for french in expected} == expected
    assert (table.french_count("mer"), table.french_total) == (20, 360)


def test_scores_the_shipped_table(extra, capsys):
    links = {"sure": [[0, 1], [1, 0]], "possible": []}
    # Only the table can tell that each noun goes with the second English word: each pair always occurs together.
    phrases = [(["nuit", "noire"], ["black", "night"]), (["mer", "froide"], ["cold", "sea"])] * 100
    Path("gold.jsonl").write_text("\n".join(json.dumps({"fr": fr, "en": en} | links) for fr, en in phrases))
    assert main(["align", "--gold", "gold.jsonl"]) == 0
    report = re.fullmatch(r"AER ([\d.]+)% \(precision .*, 200 sentences\)\n", capsys.readouterr().out)
    assert float(report[1]) < 10  # eflomal takes no seed.


def test_converts_and_overwrites_only_when_forced(capsys):
    Path("old.npz").write_text("precious")
    command = ["align", "--table", "lex.f2e", "-o", "old.npz"]
    assert main(command) == 1
    assert "--force" in capsys.readouterr().err
    assert Path("old.npz").read_text() == "precious"
    assert main([*command, "--force"]) == 0
    assert TTable.load(Path("old.npz")).translations("nuit") == [("night", 1, 1)]


def test_names_the_missing_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    assert main(["align", "text.tsv.gz", "-o", "new.npz"]) == 1
    assert "rimeur[align]" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "message"), [("", "no sentence pairs"), ("la mer\n", "line 1")])
def test_bad_text_leaves_no_table(extra, capsys, text, message):
    Path("bad.tsv").write_text(text)
    assert main(["align", "bad.tsv", "-o", "new.npz"]) == 1
    assert message in capsys.readouterr().err
    assert not Path("new.npz").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give parallel text"),
        ("text.tsv.gz", "--output"),
        ("text.tsv.gz --table lex.f2e -o new.npz", "not both"),
        ("--table lex.f2e --dictionary text.tsv.gz -o new.npz", "--dictionary"),
        ("text.tsv.gz -o text.tsv.gz --force", ".npz"),
        ("text.tsv.gz -o absent/new.npz", "not a writable folder"),
    ],
)
def test_bad_arguments(capsys, arguments, message):
    assert main(["align", *arguments.split()]) == 1
    assert message in capsys.readouterr().err
