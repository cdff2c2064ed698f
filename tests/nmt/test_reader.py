import random
from dataclasses import replace

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from rimeur import Options, RimeurError, Translator
from rimeur.evaluation.form_check import FormReport
from rimeur.evaluation.perplexity import JUDGE
from rimeur.nmt import reader
from rimeur.nmt.reader import Reader
from rimeur.nmt.settings import SEARCHES

COUPLET = "Le chien dort dans la maison,\nLe chat regarde le jardin."
RHYMED = Options(meter="iambic-pentameter", rhyme="AA")
END = "<|endoftext|>"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """An untrained language model's folder, tokeniser and network."""
    folder, pieces = tmp_path_factory.mktemp("reader"), ByteLevelBPETokenizer()
    pieces.train_from_iterator(["the dog sleeps in the house"] * 2, special_tokens=[END], show_progress=False)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, eos_token=END)
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), initializer_range=0.5, **shape)).eval()
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return str(folder), tokenizer, model


@pytest.mark.parametrize("seed", range(5))
@torch.inference_mode()
def test_lines_read_as_a_tree_score_as_they_do_alone(tiny, monkeypatch, seed):
    folder, tokenizer, model = tiny
    monkeypatch.setattr(reader, "fast_dtype", lambda device: torch.float32)
    rng = random.Random(seed)
    lead = rng.choice([",", ",\n", "the dog,\n"])
    texts = [" ".join(rng.choices(["the", "dog", "café", END], k=rng.randint(1, 4))) for _ in range(12)]

    def alone(text):
        before, own = (tokenizer.encode(part, split_special_tokens=True) for part in (lead, text))
        logits = model(torch.tensor([before + own])).logits[0, len(before) - 1 : -1]
        return -float(torch.nn.functional.cross_entropy(logits, torch.tensor(own), reduction="sum"))

    together = Reader(folder, torch.device("cpu"), {}).log_probabilities(lead, texts)
    assert together == pytest.approx(list(map(alone, texts)), abs=1e-3)


def careful(folder):
    return Translator(search=replace(SEARCHES["careful"], reader=folder))


def test_the_reader_sees_printed_lines_and_sways_the_choice(tiny, monkeypatch):
    translator, seen, disliked = careful(tiny[0]), [], []

    def judge(self, lead, texts):
        seen.extend(texts)
        return [-500.0 * (text in disliked) for text in texts]

    monkeypatch.setattr(Reader, "log_probabilities", judge)
    disliked += [f"{line.text}\n" for line in translator.translate(COUPLET, RHYMED).lines]
    assert set(disliked) <= set(seen)
    assert not {f"{line.text}\n" for line in translator.translate(COUPLET, RHYMED).lines} & set(disliked)


def test_a_careful_search_keeps_the_form_and_kept_lines(tiny):
    kept = "The dog is sleeping by the kitchen door,"
    poem = careful(tiny[0]).translate(COUPLET, replace(RHYMED, keep={1: kept}, alternatives=1))
    report = FormReport()
    report.add(poem)
    assert (report.lines, report.pairs, report.unmetrical, report.false_rhymes) == (2, 1, [], [])
    assert poem.lines[0].text == kept


def test_a_reader_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(RimeurError, match=f"cannot load {tmp_path}"):
        careful(str(tmp_path))


def test_the_yardstick_is_no_reader():
    assert JUDGE not in {settings.reader for settings in SEARCHES.values()}
