import json
import math

import pytest
import torch

from rimeur.cli.main import main
from rimeur.evaluation.perplexity import perplexity
from rimeur.reading import parse_poem

VERSE = "The moon is on the sea,\nThe wind is in the tree,\nAnd nobody is walking home\nTonight along with me.\n"


@pytest.fixture
def verse(tmp_path):
    (tmp_path / "verse.txt").write_text(VERSE)
    return str(tmp_path / "verse.txt")


def test_plain_text_is_checked_against_a_given_form(verse, capsys):
    assert main(["evaluate", verse, "--meter", "010101", "--rhyme", "AABB", "--format", "json"]) == 0
    form = json.loads(capsys.readouterr().out)["form"]
    assert (form["lines"], form["unmetrical"]) == (4, ["And nobody is walking home"])
    assert (form["pairs"], form["false_rhymes"]) == (2, [["And nobody is walking home", "Tonight along with me."]])


def test_scores_ignore_case_and_state_their_settings(verse, tmp_path, capsys):
    (tmp_path / "reference.txt").write_text(VERSE.lower())
    assert main(["evaluate", verse, "--reference", str(tmp_path / "reference.txt")]) == 0
    chrf, bleu = capsys.readouterr().out.splitlines()
    assert chrf.startswith("chrF: 100.0 (nrefs:1|case:lc")
    assert bleu.startswith("BLEU: 100.0")
    assert bleu.endswith("unit:line)")


def test_a_reference_that_does_not_pair_up_is_refused(verse, tmp_path, capsys):
    (tmp_path / "reference.txt").write_text(f"{VERSE}\n{VERSE}")
    assert main(["evaluate", verse, "--reference", str(tmp_path / "reference.txt")]) == 1
    assert "must pair up" in capsys.readouterr().err


def test_a_judge_that_knows_nothing_has_its_vocabulary_size_as_perplexity(tmp_path):
    transformers = pytest.importorskip("transformers")
    tokenizer = transformers.GPT2Tokenizer().train_new_from_iterator([VERSE], 300)
    config = transformers.GPT2Config(vocab_size=len(tokenizer), n_positions=8, n_embd=4, n_layer=1, n_head=1)
    model = transformers.GPT2LMHeadModel(config)
    torch.nn.init.zeros_(model.lm_head.weight)
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    assert math.isclose(perplexity([parse_poem(VERSE)], str(tmp_path)).value, len(tokenizer), rel_tol=1e-4)
