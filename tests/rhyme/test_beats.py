import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from rimeur.rhyme.beats import beat_chance, line_end_chance

SCRIPT = Path(__file__).parents[2] / "scripts" / "learn_beats.py"


def test_content_words_take_the_beat_and_articles_do_not():
    assert 0 < beat_chance("the") < 0.1 < beat_chance("of") < 0.6 < beat_chance("moon") < 1


def test_lines_seldom_end_on_words_that_lean_forward():
    assert all(0 < line_end_chance(word) < 0.005 for word in ("of", "my", "the"))
    assert all(line_end_chance(word) > 0.25 for word in ("night", "eternity"))


def test_an_unseen_word_is_taken_for_a_content_word():
    assert 0.6 < beat_chance("zorp") < 0.9
    assert 0.1 < line_end_chance("zorp") < 0.3


def test_case_and_apostrophes_change_nothing():
    assert beat_chance("The") == beat_chance("the")
    assert beat_chance("O’er") == beat_chance("o'er") != beat_chance("zorp")


def test_learning_leaves_out_last_words_and_lines_that_are_not_iambic(tmp_path):
    iambic = ["The moon above the quiet sea"] * 20
    trochaic = ["Moon and river, moon and meadow"] * 20
    corpus, table = tmp_path / "poems.jsonl", tmp_path / "beats.tsv.gz"
    corpus.write_text("".join(json.dumps({"stanzas": [lines]}) + "\n" for lines in (iambic, trochaic)))
    subprocess.run([sys.executable, SCRIPT, corpus, "--output", table], check=True, capture_output=True)

    rows = (line.split("\t") for line in gzip.decompress(table.read_bytes()).decode().splitlines())
    chances = {word: (float(beat), float(end)) for word, beat, end in rows}
    assert chances["*"] == pytest.approx((1 / 3, 1 / 6), abs=0.001)
    assert chances["moon"][0] == pytest.approx((20 + 5 / 3) / 25, abs=0.001)
    assert chances["sea"] == pytest.approx((1 / 3, (20 + 5 / 6) / 25), abs=0.001)
