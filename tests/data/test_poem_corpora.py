from itertools import islice

from rimeur.data.passages import Passage, Passages, passage_batches, write_passages
from rimeur.data.poem_corpora import PoemCorpus, passages_of, telling_lines, without_leaks
from rimeur.data.symbols import chinese_lines, english_line


def test_a_line_ends_on_one_symbol_for_its_mark_and_its_break():
    assert english_line('"Sea-born, I sing!"') == ["Sea", "born", ",", "I", "sing", "!/"]
    assert chinese_lines("山、水，月？") == [["山", "水", "，/"], ["月", "。/"]]


def test_a_poem_that_shares_a_line_with_a_test_poem_is_left_out(tmp_path):
    (tmp_path / "test.txt").write_text("the winter 's wind is on the sea <eos> alas <eos>\n")
    (held_out,) = PoemCorpus(tmp_path / "test.txt", "sonnets").poems()
    copy, other = ([english_line(text), english_line("Alas!")] for text in ("The Winter's wind is on the sea;", "Go"))
    assert list(without_leaks([copy, other], telling_lines(held_out))) == [other]


def test_passages_begin_and_end_with_sentences():
    poem = [[str(number), ending] for number, ending in enumerate(["/", "./", "/", ",/", "./", "/", "/", "/", "/"])]
    assert [[int(line[0]) for line in passage] for passage in passages_of(poem, 2, 3)] == [[0, 1], [2, 3, 4], [5, 6, 7]]


def test_an_epoch_holds_every_passage_once_and_the_stream_resumes(tmp_path):
    passages = [Passage([[n] * (1 + n % 3), [7]], [n, 1]) for n in range(20)]
    write_passages(tmp_path / "a.npz", passages)
    corpora = [(Passages(tmp_path / "a.npz"), 1.0)]
    stream = list(islice(passage_batches(corpora, 8, 1, (0, 0)), 30))
    assert sorted(passage for batch, (epoch, _) in stream if epoch == 0 for passage in batch) == sorted(passages)
    assert list(islice(passage_batches(corpora, 8, 1, stream[3][1]), 26)) == stream[4:]
