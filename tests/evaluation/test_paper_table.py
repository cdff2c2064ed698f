import json
import math

import pytest
import torch
import transformers
from sacrebleu.metrics import BLEU

from rimeur.cli.main import main
from rimeur.evaluation.line_store import LineStore
from rimeur.evaluation.paper_table import distinct, overall
from rimeur.evaluation.perplexity import STRIDE, pseudo_perplexity
from rimeur.evaluation.poem_sets import poem_words, read_poem_set
from rimeur.evaluation.verse_check import check_verse, format_score, sonnet_rhyme_score
from rimeur.poem import Line, Poem, Stanza, to_json
from tests.rhymes import ENDINGS

VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ENDINGS]


def poem(*lines):
    return Poem((Stanza(tuple(map(Line, lines))),))


def sonnet(opening):
    return [f"{opening} {word}" for word in ENDINGS]


@pytest.fixture
def judge(monkeypatch):
    """A BERT that knows nothing, and the inputs that it was given."""
    tokenizer = transformers.BertTokenizer(vocab={token: number for number, token in enumerate(VOCABULARY)})
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    model = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(tokenizer), **sizes)).eval()
    torch.nn.init.zeros_(model.get_output_embeddings().weight)
    inputs = []
    model.register_forward_pre_hook(lambda _, given: inputs.append(given[0]))
    monkeypatch.setattr("rimeur.evaluation.perplexity._load", lambda *_: (tokenizer, model))
    return inputs


@pytest.fixture
def table(judge, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(tests, files, *options):
        for name, text in {"test.txt": tests, **files}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        status = main(["evaluate", *files, "--paper", "test.txt", *options])
        return capsys.readouterr()[status]

    return run


SONNETS = "\n".join(" <eos> ".join([*sonnet(f"{who} came to find the"), ""]) for who in ("we", "they", "you"))
SONGCI = "甲|春江花月，秋山风。夜雨空。\n乙|白日青天。绿水前。\n"


def test_overall_gives_the_figure_worked_out_from_the_paper():
    assert overall([32.94, 44.75, 87.15], 10.44, [100, 52.28]) == pytest.approx(69.87)
    assert overall([40, 40, 40], 900, [100]) == 65


def test_bleu_is_sacrebleus_with_every_other_poems_line_as_a_reference():
    references = ["the rain is on the hill", "and on the sea the rain", "so cold"]
    ours = ["the rain is on the sea", "the the the cold hill"]
    store = LineStore([poem(*ours), poem(*references)])
    expected = BLEU().corpus_score(ours, [[line] * 2 for line in references])
    assert store.bleu([poem_words(poem(*ours))]) == pytest.approx(expected.score / expected.bp)


def test_rouge_takes_the_nearest_line_outside_the_poem_and_its_copies():
    own = "The rain is on the quiet sea,"
    store = LineStore([poem(own), poem(own.lower(), "a later edition"), poem("rain on sea", "the hill")])
    assert store.rouge([poem_words(poem(own))]) == pytest.approx(100 * 2 * 3 / (7 + 3))


def test_distinct_counts_words_without_case_or_marks():
    assert distinct(poem_words(poem("The sea, the sea!"))) == 50


def test_a_sonnet_is_scored_by_its_length_and_its_best_scheme():
    assert (format_score(14), format_score(7), format_score(21), format_score(40)) == (100, 50, 50, 0)
    assert sonnet_rhyme_score(ENDINGS) == 100
    assert sonnet_rhyme_score(ENDINGS[:13]) == pytest.approx(100 * 6 / 7)


def test_missing_lines_and_unknown_words_count_as_wrong():
    assert check_verse(["The sea", "The tree", "The zzyqx"], ["01"] * 4, [0, 0, 1, 1]) == (75, 50, 50)


def test_pseudo_perplexity_hides_each_token_once(judge):
    assert math.isclose(pseudo_perplexity([" ".join(ENDINGS), ""], "").value, len(VOCABULARY), rel_tol=1e-4)
    (hidden,) = (tokens == VOCABULARY.index("[MASK]") for tokens in judge)
    assert hidden.sum(0).tolist() == [0, *[1] * len(ENDINGS), 0]
    assert hidden.sum(1).tolist() == [2] * STRIDE


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("a b\nc d\n\ne f\ng h\n\n\ni j\nk l\n", [4, 2]),
        ("a b\n\nc d\n\n\ne f\n\ng h\n", [4]),
        (SONNETS, [14, 14, 14]),
        (SONGCI, [3, 2]),
    ],
)
def test_a_file_is_parted_into_its_poems(tmp_path, text, sizes):
    (tmp_path / "poems.txt").write_text(text, encoding="utf-8")
    assert [len(poem_words(each)) for each in read_poem_set(tmp_path / "poems.txt")] == sizes


def test_the_sonnet_table_has_a_row_a_file_and_as_many_human_poems(table):
    whole = "\n".join(sonnet("I went to see the"))
    files = {"exact.txt": f"{whole}\n\n\n{whole}", "none.json": to_json([poem(*sonnet("One")[:7])])}
    rows = json.loads(table(SONNETS, files, "--format", "json"))["rows"]
    found = [(row["name"], row["poems"], row["scores"]["format"], round(row["scores"]["rhyme"])) for row in rows]
    assert found == [("exact", 2, 100, 100), ("none", 1, 50, 43), ("human", 2, 100, 100)]
    assert rows[2]["scores"]["ROUGE"] == pytest.approx(100 * 5 / 6)
    header, *_, last = table(SONNETS, files).splitlines()
    assert header.split() == ["poems", "BLEU", "ROUGE", "Distinct", "PPL", "format", "rhyme", "overall"]
    assert last.startswith("overall: ")


def test_each_songci_is_scored_against_the_test_poem_in_its_place(table):
    record = to_json([poem("春江花月，", "秋山风。", "夜雨空。"), poem("白日青天。")])
    ours, human = (row["scores"] for row in json.loads(table(SONGCI, {"a.json": record}, "--format", "json"))["rows"])
    assert [human[name] for name in ("format", "tone", "rhyme")] == [100, 100, 100]
    assert ours["format"] == ours["tone"] == pytest.approx((100 + 100 * 5 / 9) / 2)
    assert ours["rhyme"] == 75


@pytest.mark.parametrize(
    ("tests", "files", "message"),
    [
        (SONGCI, {"a.txt": SONGCI * 2}, "a has 4 poems for 2 test poems"),
        (SONGCI, {"a.txt": "乙|白日青天。绿水前。"}, "poem 1 of a is a 乙 and test poem 1 is a 甲"),
        (SONNETS, {"a.txt": SONGCI}, "poem 1 of a is not in English"),
        (SONNETS, {"human.txt": SONNETS}, "give the file another name"),
        ("The sea\nThe tree", {"a.txt": SONNETS}, "must hold several poems"),
    ],
)
def test_files_that_do_not_pair_up_are_refused(table, tests, files, message):
    assert message in table(tests, files)
