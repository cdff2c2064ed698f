import gzip
import json

import pytest

from rimeur import Line, Poem, Stanza
from scripts import generation_results
from tests.rhymes import ENDINGS

LINES = [f"And when we came again to find the {word}" for word in ENDINGS]


@pytest.fixture
def measure(tmp_path, monkeypatch, capsys):
    """Runs one step with a poet that has a single sonnet. Gives the output, and the seeds of the poems written."""
    human = [[f"{first} {second}" for second in ENDINGS] for first in ENDINGS[:10]]
    rows = "\n".join(json.dumps({"stanzas": [poem]}) for poem in [*human, [LINES[0].upper() + "!"]])
    for name, text in {"verse/english-poems.jsonl.gz": rows, "sonnet/sonnet_train.txt.gz": f"{LINES[1]} <eos>"}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))

    def run(step, count):
        seeds = []

        def poems(_, brief):
            seeds.append(brief.seed)
            return [Poem((Stanza(tuple(map(Line, LINES))),), brief.seed)]

        monkeypatch.setattr(generation_results.Poet, "poems", poems)
        options = ["--cache", str(tmp_path / "cache"), "--poems", str(count), "--only", step]
        assert generation_results.main([str(tmp_path), *options]) == 0
        return capsys.readouterr().out.strip(), seeds

    return run


def test_only_the_poems_that_the_cache_lacks_are_written(measure):
    assert measure("sonnet-form", 2) == ("sonnet form, 2 poems: format 100.00, stress 100.00, rhyme 100.00", [1, 2])
    assert measure("sonnet-form", 3)[1] == [3]
    assert measure("sonnet-form", 1) == ("sonnet form, 1 poems: format 100.00, stress 100.00, rhyme 100.00", [])


def test_a_copy_is_found_in_either_corpus_whatever_its_case_and_marks(measure):
    assert measure("sonnet-copies", 1)[0].startswith("sonnet lines copied: 2 of the 14 ")


def test_variety_counts_pairs_within_lines(measure):
    assert measure("variety", 10)[0].endswith("21 of 1120, human 140 of 140: 0.15x by number, 0.02x by share")
