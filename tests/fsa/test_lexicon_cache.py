import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rimeur.fsa import lexicon_cache
from rimeur.fsa.lexicon import Lexicon

WORDS = [",", "time", "mine", "tear", "eternity", "naïve"]


def spell(word):
    return list(word.encode())


def contents(lexicon):
    arrays = (array.tolist() for array in (lexicon.spellings, lexicon.sounds, lexicon.readings))
    return lexicon.words, lexicon.ids, lexicon.classes, lexicon.pronunciations, *arrays


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(lexicon_cache.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "rimeur"


def was_built(origin=b"model", slant=False):
    """Whichever way it came, the lexicon must be right."""
    asked = []
    lexicon = lexicon_cache.cached_lexicon(origin, lambda: asked.append(1) or WORDS, spell, slant)
    assert contents(lexicon.extended(["sign"])) == contents(Lexicon([*WORDS, "sign"], spell, slant))
    return bool(asked)


def test_it_is_built_once_for_each_model_and_kind_of_rhyme(folder):
    kinds = [(b"model", False), (b"model", True), (b"other", False)]
    assert [was_built(*kind) for kind in kinds * 2] == [True] * 3 + [False] * 3


def test_an_upgrade_builds_it_again_in_the_same_file(folder, monkeypatch, tmp_path):
    monkeypatch.setattr(lexicon_cache, "_PACKAGE", tmp_path)
    (tmp_path / "words.py").write_text("old")
    was_built()
    (tmp_path / "words.py").write_text("newer")
    assert [was_built(), was_built()] == [True, False]
    assert len(list(folder.iterdir())) == 1


def test_damage_is_never_believed(folder):
    was_built()
    (path,), rng = folder.iterdir(), random.Random(0)
    whole = path.read_bytes()
    for size in (0, 3, len(whole) // 2):
        path.write_bytes(whole[:size])
        assert was_built()
    for place in rng.sample(range(len(whole)), 300):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[place] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged.tobytes())
        was_built()


def test_several_may_write_at_once(folder):
    with ThreadPoolExecutor(8) as pool:
        assert any(list(pool.map(lambda _: was_built(), range(32))))


def test_a_folder_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("a file is in the way")
    assert [was_built(), was_built()] == [True, True]
