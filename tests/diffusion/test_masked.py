"""Masked diffusion from recipe to poem, on a tiny random BERT: the form must hold whatever the network says."""

import json
import random
import string

import pytest
import torch
import transformers

from rimeur import Brief, Poet, RimeurError, Translator, to_json
from rimeur.api.train import train
from rimeur.cli.main import main
from rimeur.diffusion.model import PoetModel
from rimeur.evaluation.form_check import FormReport
from rimeur.evaluation.songci_check import check_songci
from rimeur.fsa.cipai import find_cipai

WORDS = """the a and of in my we sea tree free day away gray night light white bright rain again plain cold gold old
sky high cry deep sleep sweep moon soon tune rose snow low glow river shadow silent golden beneath above
love dove remember beautiful wind air fair there thou nigger""".split()  # noqa: SIM905
CHARACTERS = "山间闲还关天年烟前边风中东红空花家斜霞月雪别叶水里起醉梦酒去雨处树一不人春江长小落无"
RECIPE = """
method = "masked"
language = "{language}"
development = {{ path = "development.txt", layout = "{layout}" }}
shape = {{ base = "{base}", layers = 1, width = 16, rank = 2 }}
corpora = {{ poems = {{ path = "poems.txt", layout = "{layout}" }} }}
stages = [{{ name = "adapting", steps = 3, learning_rate = 0.01, batch_tokens = 64, mix = {{ poems = 1 }} }}]
"""


def trained(folder, language):
    rng = random.Random(0)
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *",.;:!?/，。", *WORDS, *CHARACTERS]
    vocabulary = dict.fromkeys([*vocabulary, *string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase)])
    transformers.BertTokenizer(vocab={token: n for n, token in enumerate(vocabulary)}).save_pretrained(folder / "base")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    base = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(vocabulary), **sizes))
    base.save_pretrained(folder / "base")
    for name, count in (("poems", 60), ("development", 4)):
        if language == "english":
            rows = ["".join(" ".join(rng.choices(WORDS, k=6)) + " <eos> " for _ in range(4)) for _ in range(count)]
        else:
            rows = [
                "词|" + "".join("".join(rng.choices(CHARACTERS, k=7)) + m for m in "，。，。") for _ in range(count)
            ]
        (folder / f"{name}.txt").write_text("\n".join(rows), encoding="utf-8")
    layout = "sonnets" if language == "english" else "songci"
    (folder / "recipe.toml").write_text(RECIPE.format(language=language, layout=layout, base=folder / "base"))
    return train(folder / "recipe.toml", folder / "run")


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("english"), "english")


@pytest.fixture(scope="module")
def poet(english):
    return Poet(english)


def write(poet, **brief):
    (poem,) = poet.poems(Brief(**{"seed": 1} | brief))
    return poem


def faults(poem):
    report = FormReport()
    report.add(poem)
    assert report.lines == len(poem.lines)
    return report.unmetrical + report.false_rhymes


def test_training_changes_the_adapter_and_stores_no_base(english):
    before, after = (PoetModel.load(folder).network.state_dict() for folder in (english.parent / "start", english))
    assert all(not torch.equal(before[name], after[name]) for name in before)
    assert sum(tensor.numel() for tensor in after.values()) < 2000


def test_slurs_and_antiques_cannot_be_written(english):
    symbols = PoetModel.load(english).symbols
    assert set(WORDS) - set(symbols.names[: symbols.writable]) == {"thou", "nigger"}


@pytest.mark.parametrize(
    ("brief", "schemes"),
    [
        ({}, ["ABAB", "CDCD", "EFEF", "GG"]),
        ({"form": "limerick"}, ["AABBA"]),
        ({"form": "ballad", "lines": 8}, ["xAxA", "xBxB"]),
        ({"form": "blank-verse", "lines": 3}, ["xxx"]),
        ({"meter": "trochaic-tetrameter,0101", "rhyme": "AAB CCB"}, ["AAB", "CCB"]),
        ({"like": "The night is cold and still,\nThe moon is on the hill."}, ["AA"]),
    ],
)
def test_a_poem_is_in_form(poet, brief, schemes):
    poem = write(poet, **brief)
    assert [stanza.scheme for stanza in poem.stanzas] == schemes
    assert not faults(poem)
    assert poem.lines[-1].text[-1] in ".!?"


def test_a_seed_repeats_its_poem_wherever_it_stands(poet):
    first, second = poet.poems(Brief(rhyme="AA", count=2, seed=7))
    assert second == write(poet, rhyme="AA", seed=8) != first


def test_kept_lines_and_words_stay_and_are_rhymed_with(poet):
    draft = "Engines (don't ask) hum all *night*\n?\nThe Danube ? the ?\n… moon"
    poem = write(poet, rhyme="ABAB", keep=draft)
    first, second, third, fourth = (line.text.rstrip(",.;:!?") for line in poem.lines)
    assert first == "Engines (don't ask) hum all *night*"
    assert third.startswith("The Danube")
    assert "the" in third.replace(",", "").split()[3:-1]
    assert third.split()[-1] in ("light", "white", "bright")
    assert fourth.endswith(" moon")
    assert second.split()[-1] in ("soon", "tune")
    assert faults(poem) == [first]


def test_kept_lines_need_not_rhyme_with_each_other(poet):
    poem = write(poet, rhyme="AAA", keep="I saw the sea\nI saw the night")
    assert poem.lines[2].text.rstrip(".!?").split()[-1].lower() in ("tree", "free", "we")


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ({"rhyme": "AA", "keep": "I ate an orange"}, "no rhyming word ends line 2"),
        ({"rhyme": "xx", "meter": "0101", "keep": "Beautiful remember ?"}, "no way to write line 1"),
        ({"rhyme": "AA", "keep": "One\nTwo\nThree"}, "the draft has 3 lines and the form has 2"),
        ({"keep": "I have 2 ?"}, "numbers in words"),
        ({"lines": 10**9}, "1 to 32 lines"),
        ({"form": "shakespearean", "lines": 12}, "needs 14 lines"),
        ({"count": 0}, "1 to 1,000 poems"),
        ({"topic": "月"}, "in English"),
        ({"control": "none"}, "always keeps the form"),
        ({"cipai": "浣溪沙"}, "writes English, not Chinese"),
        ({"cipai": "浣溪沙", "rhyme": "AA"}, "leave out rhyme"),
    ],
)
def test_what_cannot_be_written_is_refused_with_its_cause(poet, brief, message):
    with pytest.raises(RimeurError, match=message):
        write(poet, **brief)


def test_a_poet_and_a_translator_are_not_taken_for_each_other(english):
    from rimeur.nmt.model import SHIPPED

    with pytest.raises(RimeurError, match="does not translate"):
        Translator(english)
    with pytest.raises(RimeurError, match="is a translator"):
        write(Poet(SHIPPED))


def test_without_its_base_the_message_names_the_other_method(english, tmp_path):
    PoetModel.load(english).save(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    config["shape"]["base"] = str(tmp_path / "missing")
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(RimeurError, match="--method continuous"):
        write(Poet(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_command_prints_what_python_writes(english, poet, tmp_path, capsys, encoding):
    (tmp_path / "draft.txt").write_bytes("\r\n  The winter’s ?\r\n".encode(encoding))
    arguments = ["--model", str(english), "--rhyme", "AA", "--seed", "1", "--keep", str(tmp_path / "draft.txt")]
    assert main(["generate", *arguments, "--format", "json"]) == 0
    assert capsys.readouterr().out == to_json([write(poet, rhyme="AA", keep="The winter's ?")]) + "\n"


def test_a_drafts_title_is_printed_above_it(poet):
    assert str(write(poet, rhyme="AA", keep="The Moon\n\n?\n? moon")).startswith("The Moon\n\n")


def test_a_songci_keeps_its_pattern_its_repeats_and_its_draft(tmp_path):
    poet = Poet(trained(tmp_path, "chinese"))
    for name, keep in (("浣溪沙", "明月？？？？？"), ("如梦令", None)):
        poem = write(poet, cipai=name, keep=keep)
        text = "".join(line.text for line in poem.lines)
        assert tuple(check_songci(text, find_cipai(name))) == (100, 100, 100)
        assert text.startswith("明月") if keep else poem.lines[4].text[:2] == poem.lines[5].text[:2]
