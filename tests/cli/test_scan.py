import io
import json
import subprocess
import sys

import pytest

from rimeur.cli.main import main

COUPLET = "The river bends beneath a silent hill,\nThe evening settles, and the air is still.\n"


@pytest.fixture
def poem(tmp_path):
    path = tmp_path / "poem.txt"
    path.write_text(COUPLET, encoding="utf-16")
    return str(path)


def test_marks_stand_over_their_vowels(poem, capsys):
    assert main(["scan", poem, "--form", "heroic-couplets"]) == 0
    rows = capsys.readouterr().out.splitlines()
    assert rows[0] == "       x  / x   /     x /    x  / x    /"
    assert rows[1] == "1 A  The river bends beneath a silent hill,      iambic-pentameter"
    assert rows[-1] == "rhyme scheme: AA"


def test_a_broken_form_fails(poem, capsys):
    assert main(["scan", poem, "--meter", "iambic-pentameter,iambic-hexameter"]) == 1
    shown = capsys.readouterr()
    assert "! 2 syllables short at the end" in shown.out
    assert "broken in 1 of 2 lines" in shown.err


def test_the_record_can_be_piped_back_in(poem, capsys, monkeypatch):
    assert main(["scan", poem, "--format", "json"]) == 0
    record = capsys.readouterr().out
    assert json.loads(record)["poems"][0]["stanzas"][0]["lines"][0]["stress"] == "0101010101"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(record.encode())))
    assert main(["scan", "--format", "json"]) == 0
    assert capsys.readouterr().out == record


def test_torch_is_not_imported(poem):
    code = f"import sys; from rimeur.cli.main import main; main(['scan', {poem!r}]); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0
