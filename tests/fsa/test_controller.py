"""Random walks through the controller, judged by the check that shares none of its code."""

import random

import numpy as np
import pytest

from rimeur.data.vocabulary import END
from rimeur.evaluation.form_check import scans
from rimeur.fsa.controller import NO_WORD, Controller, Target
from rimeur.fsa.lexicon import Lexicon
from rimeur.fsa.meter import parse_meters

WORDS = """, the a of night light bright and moon over garden again eternity beautiful fifteen wandering
understand fire flower into shadow moonlight inductee every record responsibility away"""
METERS = ["iambic-pentameter", "trochaic-trimeter", "anapestic-dimeter", "dactylic-dimeter", "1", "0?1", "110001"]


def spell(word):
    """Two letters a token, so that words share beginnings and ends."""
    marked = f"_{word}"
    return [10 + int.from_bytes(marked[i : i + 2].encode()) for i in range(0, len(marked), 2)] if word else []


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(WORDS.split(), spell)


def controller_for(lexicon, rhythm, last_words, right_to_left, mark=""):
    last = np.array([lexicon.ids[word] for word in last_words])
    target = Target(rhythm, last, lexicon.word_costs(last), mark)
    return Controller(lexicon, np.arange(len(lexicon.words)), [target], right_to_left, END)


def next_columns(controller, places):
    (opening,), _, columns = controller.allowed(places)
    opened = np.flatnonzero(controller.openings[opening] == 0) if opening >= 0 else []
    return [*opened, *columns] + [controller.end] * bool(np.isfinite(controller.end_costs(places)[0]))


def walk(controller, rng):
    """Take allowed tokens at random to the end. Fails at a dead end."""
    places = controller.start()
    places = places.take(np.array([rng.randrange(len(places.state))]))
    words = []
    while (column := rng.choice(next_columns(controller, places))) != controller.end:
        moves = controller.advance(places, np.array([column]))
        move = rng.randrange(len(moves.word))
        places = moves.places.take(np.array([move]))
        words += [moves.word[move]] * int(moves.word[move] != NO_WORD)
    assert controller.remaining(places)[0] <= 0
    return words


@pytest.mark.parametrize("right_to_left", [True, False])
@pytest.mark.parametrize("name", METERS)
def test_every_allowed_prefix_ends_in_a_line_that_scans(lexicon, name, right_to_left):
    rng = random.Random(name)
    last_words = ["night", "eternity", "garden", "away"]
    controller = controller_for(lexicon, *parse_meters(name), last_words, right_to_left, mark=",")
    for _ in range(60):
        words = [lexicon.words[word] for word in walk(controller, rng)][:: -1 if right_to_left else 1]
        assert scans(" ".join(words), name), words
        assert words[-1] in last_words
        assert words[0] != ","
        assert ", ," not in " ".join(words)


@pytest.mark.parametrize("right_to_left", [True, False])
def test_a_last_word_that_cannot_fit_gives_no_start(lexicon, right_to_left):
    assert not len(controller_for(lexicon, *parse_meters("0101"), ["garden"], right_to_left).start().state)


def test_a_free_line_stops_at_its_limit(lexicon):
    controller = controller_for(lexicon, 4, ["night"], right_to_left=True)
    rng = random.Random(0)
    assert max(len(walk(controller, rng)) for _ in range(50)) == 4


def test_extending_a_lexicon_leaves_it_as_it_was(lexicon):
    longer = lexicon.extended(["cythère", "night"])
    assert longer.words == [*lexicon.words, "cythère"]
    assert "cythère" not in lexicon.ids
