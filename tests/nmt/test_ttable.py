import numpy as np
import pytest

from rimeur.errors import RimeurError
from rimeur.nmt.ttable import FORMAT_VERSION, SHIPPED, TTable


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "table.npz"
    translations = {"mer": [("ocean", 0.2, 0.5), ("sea", 0.8, 0.999986)], "âme": [("soul", 1.0, 0.75)]}
    TTable.from_translations(translations, {"mer": 70_000, "or": 3}, {"sea": 9, "the": 40}).save(path)
    return path


@pytest.fixture(scope="module")
def shipped():
    return TTable.load()


def rewrite(path, **changes):
    with np.load(path) as stored:
        arrays = dict(stored)
    np.savez(path, **arrays | changes)


def test_a_saved_table_comes_back_exactly_and_best_first(saved):
    table = TTable.load(saved)
    assert table.translations("mer") == [("sea", 0.8, 0.999986), ("ocean", 0.2, 0.5)]
    assert table.translations("âme") == [("soul", 1.0, 0.75)]
    assert [table.french_count(word) for word in ("mer", "or", "âme")] == [70_000, 3, 0]
    assert [table.english_count(word) for word in ("sea", "the", "soul")] == [9, 40, 0]
    assert table.french_total == 70_003


@pytest.mark.parametrize("word", ["", "a", "me", "mers", "être"])
def test_an_unknown_word_has_nothing(saved, word):
    table = TTable.load(saved)
    assert (table.translations(word), table.french_count(word), table.english_count(word)) == ([], 0, 0)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(RimeurError, match=r"no t-table at .*absent"):
        TTable.load(tmp_path / "absent.npz")


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b"mer sea 1", lambda b: b[:-40], lambda b: b[300:]])
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(RimeurError, match="damaged"):
        TTable.load(saved)


@pytest.mark.parametrize(
    "change", [{"targets": np.array([0, 1, 99])}, {"sizes": np.array([3])}, {"french": np.array([{}], dtype=object)}]
)
def test_arrays_that_disagree_or_are_pickled_are_refused(saved, change):
    rewrite(saved, **change)
    with pytest.raises(RimeurError, match="damaged"):
        TTable.load(saved)


def test_a_later_format_is_refused(saved):
    rewrite(saved, format_version=FORMAT_VERSION + 1)
    with pytest.raises(RimeurError, match="later Rimeur"):
        TTable.load(saved)


@pytest.mark.parametrize(
    ("french", "english"),
    [("albatros", "albatross"), ("gouffres", "gulfs"), ("langueur", "languor"), ("amers", "bitter"), ("l'", "the")],
)
def test_the_shipped_table_ranks_the_plain_translation_first(shipped, french, english):
    assert shipped.translations(french)[0][0] == english


def test_the_shipped_table_offers_synonyms_and_no_marks(shipped):
    assert {"abysses", "chasms"} <= {english for english, _, _ in shipped.translations("gouffres")}
    assert shipped.translations(",") == []
    assert shipped.english_count(",") == 0
    assert SHIPPED.stat().st_size <= 3_000_000
