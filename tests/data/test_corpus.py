import pytest

from rimeur.data.corpus import Pair, clauses, read_pairs, with_neighbours
from rimeur.errors import RimeurError
from rimeur.words import capitalised, english_words, french_words


def test_french_is_split_at_elisions_and_marks():
    assert french_words("« L’amour, dit-il... c'est mon cœur ! »") == [
        *["L'", "amour", ",", "dit", "-", "il", "…", "c'", "est", "mon", "coeur", "!"]
    ]


def test_english_keeps_its_apostrophes():
    assert english_words("'Tis the gaoler’s--don't!") == ["'Tis", "the", "gaoler's", "—", "don't", "!"]


def test_only_an_unexplained_capital_marks_a_name():
    assert capitalised(["Vers", "Cythère", ".", "Là", "TOUT"]) == [False, True, False, False, False]


def test_a_sentence_is_cut_where_both_languages_pause():
    french = french_words("Le vent souffle sur la mer, et la nuit tombe sur nous.")
    english = english_words("The wind blows on the sea, and night falls on us.")
    first, second = clauses(Pair(french, english))
    assert " ".join(first.english) == "The wind blows on the sea ,"
    assert (first.after, second.before) == (second.french, first.french)


def test_a_sentence_stays_whole_where_the_pauses_disagree():
    pair = Pair(
        french_words("Le vent souffle sur la mer, et la nuit tombe."),
        english_words("Yes, the wind is up at sea tonight."),
    )
    assert list(clauses(pair)) == [pair]


def test_versions_of_one_line_share_its_neighbours():
    lines = [Pair([french], [english]) for french, english in ("aw", "bx", "by", "cz")]
    assert [(p.before, p.after) for p in with_neighbours(lines)] == [
        ([], ["b"]),
        (["a"], ["c"]),
        (["a"], ["c"]),
        (["b"], []),
    ]


def test_a_row_without_a_tab_is_named(tmp_path):
    (tmp_path / "pairs.tsv").write_text("oui\tyes\n\nnon no\n")
    with pytest.raises(RimeurError, match="line 3"):
        list(read_pairs(tmp_path / "pairs.tsv"))
