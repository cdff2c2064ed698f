import gzip

import pytest

from rimeur.errors import RimeurError
from rimeur.nmt.ttable import TTable

# One text in every format: nuit is night 6 times; soir is night twice and evening twice.
FILES = {
    "fr-en.trn.src.vcb": "2 nuit 6\n3 soir 4\n4 , 9\n",
    "fr-en.trn.trg.vcb": "2 evening 2\n3 night 8\n4 , 9\n5 the 3\n",
    "fr-en.t3.final": "0 5 1\n2 3 1\n3 2 0.5\n3 3 0.5\n4 4 1\n",
    "fr-en.actual.ti.final": "night nuit 0.75\nnight soir 0.25\nevening soir 1\nthe NULL 1\n, , 1\n",
    "lex.f2e": "night nuit 1\nevening soir 0.5\nnight soir 0.5\nthe NULL 1\n, , 1\n",
    "lex.e2f": "nuit night 0.75\nsoir night 0.25\nsoir evening 1\nNULL the 1\n, , 1\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("name", ["fr-en.t3.final", "fr-en.actual.ti.final", "lex.f2e", "lex.e2f"])
def test_every_format_gives_both_directions(folder, name):
    table = TTable.load(folder / name)
    assert table.translations("nuit") == [("night", 1, 0.75)]
    assert table.translations("soir") == [("evening", 0.5, 1), ("night", 0.5, 0.25)]
    assert table.translated_words == 2


def test_counts_come_from_the_vocabularies(folder):
    table = TTable.load(folder / "fr-en.t3.final")
    assert (table.french_count("nuit"), table.english_count("night"), table.french_total) == (6, 8, 10)


def test_a_lone_gzipped_moses_file_is_completed(tmp_path):
    path = tmp_path / "lex.f2e.gz"
    path.write_bytes(gzip.compress(FILES["lex.f2e"].encode()))
    table = TTable.load(path)
    assert table.translations("nuit") == [("night", 1, 0.5)]
    assert table.french_count("soir") == 2


def test_words_are_respelled_and_merged(tmp_path):
    path = tmp_path / "lex.f2e"
    path.write_text("the l&apos; 1\nheart cœur 1\nCore Coeur 1\n&apos;s de 1\n", encoding="utf-8")
    table = TTable.load(path)
    assert table.translations("l'") == [("the", 1, 1)]
    assert table.translations("coeur") == [("core", 0.5, 1), ("heart", 0.5, 1)]
    assert table.translations("de") == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("lex.f2e", "night nuit 1\nnight nuit\n", "line 2"),
        ("lex.f2e", "night nuit 1.5\n", "probability"),
        ("lex.f2e", "night nuit nan\n", "probability"),
        ("lex.e2f", "", "is empty"),
        ("fr-en.t3.final", "4 4 1\n", "no translations"),
        ("fr-en.t3.final", "2 77 1\n", "word number 77"),
        ("other.t3.final", "2 3 1\n", r"other\.trn\.src\.vcb"),
    ],
)
def test_a_bad_table_is_refused(folder, name, text, message):
    (folder / name).write_text(text)
    with pytest.raises(RimeurError, match=message):
        TTable.load(folder / name)
