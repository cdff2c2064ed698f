import pytest

from rimeur import Options, RimeurError, Translator
from rimeur.evaluation.form_check import FormReport
from rimeur.pretrained import load_pretrained

NAME = "google/flan-t5-small"


def test_a_hub_model_is_decoded_in_form():
    try:
        load_pretrained(NAME, "AutoModelForSeq2SeqLM")
    except RimeurError as error:
        pytest.skip(str(error))
    poem = Translator(NAME).translate("Le chien dort dans la maison,\nLe chat regarde le jardin.", Options(rhyme="AA"))
    report = FormReport()
    report.add(poem)
    assert (report.lines, report.pairs, report.unmetrical, report.false_rhymes) == (2, 1, [], [])
    assert "dog" in poem.lines[0].text.lower()


def test_a_folder_that_holds_no_translator_is_named(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(RimeurError, match="cannot load"):
        Translator(tmp_path)
