import io
import json
import shutil
import subprocess
import sys

import pytest

from rimeur import RimeurError
from rimeur.cli.translate import main
from rimeur.nmt.model import SHIPPED

COUPLET = "La lune dort sur la rivière,\nJe garde encore ta lumière.\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "poem.txt").write_text(COUPLET, encoding="utf-8")

    def run(*arguments):
        status = main(arguments)
        return status, *capsys.readouterr()

    return run


def test_standard_output_holds_only_the_poem(run, monkeypatch):
    status, out, err = run("poem.txt")
    assert (status, err) == (0, "")
    first, second = out.splitlines()
    assert (first[0].isupper(), first[-1], second[-1]) == (True, ",", ".")
    saved_on_windows = COUPLET.replace("\n", "\r\n").encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved_on_windows)))
    assert run() == (0, out, "")


def test_lost_words_go_to_standard_error_and_json(run):
    _, out, err = run("poem.txt", "--meter", "1", "--format", "json")
    lost = json.loads(out)["poems"][0]["stanzas"][0]["lines"][0]["lost"]
    assert f"line 1: the metre left no room for {', '.join(lost)}\n" in err


def test_bilingual_sets_the_languages_side_by_side(run):
    english = run("poem.txt")[1].splitlines()
    rows = run("poem.txt", "--format", "bilingual")[1].splitlines()
    assert rows == [f"{french:32}{line}" for french, line in zip(COUPLET.splitlines(), english, strict=True)]


def test_companion_files(run, tmp_path):
    (tmp_path / "draft.txt").write_text("The moon is sleeping on the stream,\n?\n")
    (tmp_path / "form.txt").write_text("01010101 A\n010101 A\n")
    (tmp_path / "glossary.txt").write_text("# mine\nlumière = gleam\n", encoding="utf-8")
    _, out, _ = run("poem.txt", "--keep", "draft.txt", "--form-file", "form.txt", "--glossary", "glossary.txt")
    assert out.startswith("The moon is sleeping on the stream,\n")
    assert out.endswith(" gleam.\n")


def test_one_bad_file_loses_no_other_and_nothing_is_overwritten(run, tmp_path):
    (tmp_path / "empty.txt").touch()
    status, _, err = run("empty.txt", "poem.txt", "--out", "english")
    saved = tmp_path / "english" / "poem.en.txt"
    assert (status, "empty.txt is empty" in err, len(saved.read_text().splitlines())) == (1, True, 2)
    saved.write_text("my revision")
    status, _, err = run("poem.txt", "--out", "english")
    assert (status, "--force" in err, saved.read_text()) == (1, True, "my revision")
    assert run("poem.txt", "--out", "english", "--force")[0] == 0
    assert saved.read_text() != "my revision"


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", [], "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", [], "binary"),
        (b"The moon is sleeping on the river\nAnd I am walking with the wind\n", [], "French"),
        (None, ["--meter", "0120"], "unknown metre"),
        (None, ["--rhyme", "A-B"], "malformed rhyme scheme"),
        (None, ["--rhyme", "ABAB"], "Try 'AA'"),
        (None, ["--form", "limerick"], "needs 5 lines"),
        (None, ["--form", "haiku"], "unknown form"),
        (None, ["--meter", "0000", "--rhyme", "AA"], "cannot be met"),
        (None, ["--plain", "--rhyme", "AA"], "has no form"),
        (None, ["--end", "3:night"], "lines 1 to 2"),
        (None, ["--keep", "poem.txt", "--end", "1:night"], "is kept"),
        (None, ["--model", "nowhere"], "no model at nowhere"),
        (None, ["--t-table", "poem.txt"], "not a t-table"),
        (None, ["--device", "abacus"], "unknown device"),
    ],
)
def test_bad_input_gets_a_short_message(run, tmp_path, content, arguments, message):
    if content is not None:
        (tmp_path / "poem.txt").write_bytes(content)
    status, out, err = run("poem.txt", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "vocabulary.model", "words.txt"])
def test_a_damaged_model_is_named(run, tmp_path, name):
    file = shutil.copytree(SHIPPED, tmp_path / "model") / name
    file.write_bytes(file.read_bytes()[:100])
    assert run("poem.txt", "--model", "model") == (
        1,
        "",
        f"translate-poem: the model at model is damaged: cannot read its {name}\n",
    )
    file.unlink()
    assert f"lacks its {name}" in run("poem.txt", "--model", "model")[2]


@pytest.mark.parametrize(
    ("module", "arguments"),
    [
        ("translate", ["--help"]),
        ("translate", ["--example", "--meter", "2"]),
        ("main", ["--version"]),
        ("main", ["--help"]),
    ],
)
def test_help_and_mistakes_never_wait_for_torch(module, arguments):
    program = f"import sys; sys.modules['torch'] = None; from rimeur.cli.{module} import main; sys.exit(main())"
    result = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    assert result.stdout or "unknown metre" in result.stderr


def test_careful_asks_for_its_reader_and_no_other_search_does(run, monkeypatch):
    def unavailable(name, kind):
        raise RimeurError(f"cannot load {name}")

    monkeypatch.setattr("rimeur.nmt.reader.load_pretrained", unavailable)
    assert [run("poem.txt", *flags)[0] for flags in ([], ["--fast"])] == [0, 0]
    status, out, err = run("poem.txt", "--careful")
    assert (status, out) == (1, "")
    assert "cannot load HuggingFaceTB/SmolLM2-135M" in err
