import json
import math

import pytest
import torch

from rimeur.cli.main import main
from rimeur.evaluation.perplexity import perplexity
from rimeur.fsa.cipai import find_cipai
from rimeur.fsa.cipai_text import cipai_poem
from rimeur.poem import to_json
from rimeur.pretrained import load_pretrained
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


@pytest.fixture
def blank_judge(tmp_path):
    transformers = pytest.importorskip("transformers")
    tokenizer = transformers.GPT2Tokenizer().train_new_from_iterator([VERSE], 300)
    config = transformers.GPT2Config(vocab_size=len(tokenizer), n_positions=8, n_embd=4, n_layer=1, n_head=1)
    model = transformers.GPT2LMHeadModel(config)
    torch.nn.init.zeros_(model.lm_head.weight)
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    return str(tmp_path), len(tokenizer)


def test_a_judge_that_knows_nothing_has_its_vocabulary_size_as_perplexity(blank_judge):
    judge, size = blank_judge
    assert math.isclose(perplexity([parse_poem(VERSE)], judge).value, size, rel_tol=1e-4)


@pytest.mark.parametrize(
    ("options", "unit", "texts"),
    [
        ([], "stanza", ["a b\nc d", "e f\ng h", "i j\nk l"]),
        (["--whole-poems"], "poem", ["a b\nc d\ne f\ng h", "i j\nk l"]),
    ],
)
def test_perplexity_is_by_stanza_or_by_poem(blank_judge, tmp_path, monkeypatch, capsys, options, unit, texts):
    tokenizer, model = load_pretrained(blank_judge[0], "AutoModelForCausalLM")
    read = []
    monkeypatch.setattr(tokenizer, "encode", lambda text: read.append(text) or [1])
    monkeypatch.setattr("rimeur.evaluation.perplexity._load", lambda *_: (tokenizer, model))
    (tmp_path / "poems.txt").write_text("a b\nc d\n\ne f\ng h\n\n\ni j\nk l\n")
    assert main(["evaluate", "--perplexity", str(tmp_path / "poems.txt"), *options]) == 0
    assert read == texts
    assert capsys.readouterr().out.endswith(f"|unit:{unit})\n")


def test_english_has_no_songci_in_its_json(verse, capsys):
    main(["evaluate", verse, "--meter", "010101", "--format", "json"])
    assert list(json.loads(capsys.readouterr().out)) == ["form", "scores"]


def songci(variant):
    """Nonsense in the form of a 浣溪沙."""
    cipai = find_cipai("浣溪沙", variant)
    endings = {"平": iter("东风红空中同"), "仄": iter("雨语去处树路")}
    lines = [
        [*("月" if tone == "仄" else "天" for tone in line.tones[:-1]), next(endings[line.tones[-1]]), line.mark + "/"]
        for line in cipai.lines
    ]
    return cipai_poem(cipai, lines)


@pytest.mark.parametrize("saved", [to_json, lambda poems: "\n\n\n".join(map(str, poems))], ids=["json", "text"])
def test_a_songci_is_held_to_its_best_variant_or_to_the_given_one(tmp_path, capsys, saved):
    (path := tmp_path / "poems.out").write_text(saved([songci(1), songci(3)]), encoding="utf-8")
    assert main(["evaluate", str(path), "--format", "json"]) == 0
    perfect = {"format": 100, "tone": 100, "rhyme": 100}
    checked = json.loads(capsys.readouterr().out)["songci"]["checked"]
    assert [(each["variant"], each["scores"]) for each in checked] == [(1, perfect), (3, perfect)]
    assert main(["evaluate", str(path), "--variant", "1"]) == 0
    total, fault, _ = capsys.readouterr().out.splitlines()
    assert total == "SongCi true to their cipai: 1 of 2 (0 more name no known cipai)"
    assert fault.startswith("  not: poem 2, 浣溪沙 variant 1: format")


def test_a_songci_without_a_title_is_counted_apart(tmp_path, capsys):
    (path := tmp_path / "poem.txt").write_text("天月天东。\n天月天风。\n", encoding="utf-8")
    assert main(["evaluate", str(path)]) == 0
    assert capsys.readouterr().out == "SongCi true to their cipai: 0 of 0 (1 more name no known cipai)\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--variant", "99"], "浣溪沙 has variants 1 to"),
        (["--rhyme", "AA"], "checked against its cipai"),
        (["--perplexity"], "GPT-2 reads no Chinese"),
        (["--paper", "ci_test.txt", "--variant", "2"], "leave out --paper or --variant"),
    ],
)
def test_options_that_do_not_suit_a_songci_are_refused(tmp_path, capsys, options, message):
    (path := tmp_path / "poems.json").write_text(to_json([songci(1)]), encoding="utf-8")
    assert main(["evaluate", str(path), *options]) == 1
    assert message in capsys.readouterr().err
