from itertools import product

import numpy as np
import pytest

from rimeur.fsa.canvas import OPEN, canvas_of
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.symbol_sounds import SymbolSounds
from rimeur.fsa.verse_projector import VerseProjector

NAMES = ["/", "./", ",", "the", "night", "light", "delight", "day", "away", "river", "silent"]
SOUNDS = SymbolSounds(NAMES, len(NAMES), [], slant=False)
RHYMES = [{"night", "light"}, {"night", "delight"}, {"day", "away"}]


def versions(scores):
    """Every three-slot line of four beats' places, with its score less the cost of its readings."""
    from rimeur.fsa.readings import PAUSE, READINGS

    beats = [*READINGS, ""]
    for line in product(range(2, len(NAMES)), repeat=3):
        for labels in product(*(np.flatnonzero(np.isfinite(SOUNDS.costs[symbol])) for symbol in line)):
            if "".join(beats[label] for label in labels) == "0101" and PAUSE not in (labels[0], labels[2]):
                yield (scores[range(3), line] - SOUNDS.costs[line, labels]).sum(), line


@pytest.mark.parametrize("seed", range(8))
def test_projection_finds_what_exhaustive_search_finds(seed):
    scores = np.random.default_rng(seed).normal(scale=3, size=(2, 4, len(NAMES))).astype(np.float32)
    best = [{line[-1]: (score, line) for score, line in sorted(versions(own))} for own in scores]
    pairs = (p for p in product(*(each.values() for each in best)) if {NAMES[line[-1]] for _, line in p} in RHYMES)
    wanted = max(pairs, key=lambda pair: pair[0][0] + pair[1][0])

    projector = VerseProjector(SOUNDS, parse_meters("0101,0101"), [0, 0], [1], {})
    (canvas,) = projector.project(canvas_of([[OPEN] * 4] * 2)[None], scores.reshape(8, -1))
    assert [tuple(row[:3]) for row in canvas] == [line for _, line in wanted]
    assert NAMES[canvas[1, 3]] == "./"
    assert projector.beats(canvas) == ["0101", "0101"]


def test_a_line_that_cannot_be_filled_stays_open_and_spoils_no_other():
    projector = VerseProjector(SOUNDS, parse_meters("0101,0101"), [None, None], [], {})
    canvas = canvas_of([[NAMES.index("river"), OPEN, 0], [NAMES.index("away"), OPEN, 0]])
    scores = np.tile(np.arange(len(NAMES), dtype=np.float32), (2, 1))
    assert projector.project(canvas[None], scores)[0, :, 1].tolist() == [OPEN, NAMES.index("away")]


@pytest.mark.parametrize("kept", [{}, {0: [1, 2, 0]}])
def test_a_word_of_two_sounds_rhymes_by_its_usual_one(kept):
    names = ["/", "the", "tear", "hair", "fear"]
    projector = VerseProjector(SymbolSounds(names, 5, [], slant=False), parse_meters("01,01"), [0, 0], [], kept)
    scores = np.array([[0, 0, 0, 5, 1]], dtype=np.float32)
    assert names[projector.project(canvas_of([[1, 2, 0], [1, OPEN, 0]])[None], scores)[0, 1, 1]] == "fear"
