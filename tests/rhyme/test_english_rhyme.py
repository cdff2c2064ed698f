from itertools import islice, product

import pytest

from rimeur.rhyme.english import pronunciations
from rimeur.rhyme.english_dictionary import cmudict_words
from rimeur.rhyme.english_rhyme import clash, rhyme_class, rhyming_syllables


def pairs(text):
    return [pair.split("/") for pair in text.split()]


def clashes(a, b, slant=False):
    """For each way to say the two words that puts them in one class, whether they clash."""
    ways = product(pronunciations(a), pronunciations(b))
    return {clash(a, p, b, q) for p, q in ways if rhyme_class(p, slant) == rhyme_class(q, slant)}


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "wind/kind wind/sinned light/flight art/heart ring/bring inductee/sea ocean/motion art/depart ear/appear "
        "old/behold rise/surprise tenderly/slenderly o'er/shore gaoler's/sailors"
    ),
)
def test_good_rhymes(a, b):
    assert clashes(a, b) == clashes(b, a) == clashes(a, b, slant=True) == {False}


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "moon/MOON wind/wind seas/seize night/tonight light/moonlight light/delight sight/excite rise/arise "
        "out/without right/upright play/display ease/disease daylight/lamplight other/another whine/wine new/knew eye/I"
    ),
)
def test_false_rhymes(a, b):
    assert clashes(a, b) == clashes(b, a) == clashes(a, b, slant=True) == {True}


@pytest.mark.parametrize(("a", "b"), pairs("me/eternity time/mine mine/kind dream/seems like/night bless/happiness"))
def test_near_rhymes_need_slant(a, b):
    assert clashes(a, b) == set()
    assert clashes(a, b, slant=True) == {False}


@pytest.mark.parametrize(("a", "b"), pairs("tea/eternity dream/dreams vanity/eternity"))
def test_near_rhymes_clash_too(a, b):
    assert clashes(a, b, slant=True) == {True}


@pytest.mark.parametrize(("a", "b"), pairs("me/city time/team night/nine heart/arm sky/skies"))
def test_slant_has_limits(a, b):
    assert clashes(a, b, slant=True) == set()


@pytest.mark.parametrize(
    ("word", "strict", "spans"),
    [
        ("me", "IY", (1, 1)),
        ("the", "AH", (1, 1)),
        ("inductee", "IY", (1, 1)),
        ("moonlight", "AY T", (1, 1)),
        ("ocean", "OW SH AH N", (2, 2)),
        ("eternity", "ER N AH T IY", (3, 1)),
    ],
)
def test_class_and_span(word, strict, spans):
    pronunciation = pronunciations(word)[0]
    assert rhyme_class(pronunciation) == strict
    assert (rhyming_syllables(pronunciation), rhyming_syllables(pronunciation, slant=True)) == spans


def test_a_strict_class_lies_in_one_slant_class_of_one_span():
    slant_of, span_of = {}, {}
    for word in islice(cmudict_words(), 0, None, 13):
        for variant in pronunciations(word):
            slant, span = rhyme_class(variant, slant=True), rhyming_syllables(variant, slant=True)
            assert slant_of.setdefault(rhyme_class(variant), slant) == slant
            assert span_of.setdefault(slant, span) == span
