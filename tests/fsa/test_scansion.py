import random

import pytest

from rimeur.api.scan import scan_line, syllable_spans
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.readings import readings
from rimeur.rhyme.english import pronunciations

PENTAMETER = "iambic-pentameter"
WORDS = """a an the of and in it sea stone cold fire hour every heaven garden despair fifteen eternity melancholy
    record present into upon beautiful gaoler's 'tis kings' o'er th'eternal blessed understand flowering""".split()  # noqa: SIM905
READINGS = [(word, beats) for word in WORDS for sounds in pronunciations(word) for beats, _ in readings(word, sounds)]


def written_to(pattern, chance):
    """A line as the translator may write it: any readings that spell the pattern."""
    words = []
    while pattern:
        word, beats = chance.choice(READINGS)
        if len(beats) <= len(pattern) and all(
            place in (beat, "?") for beat, place in zip(beats, pattern, strict=False)
        ):
            words.append(word + chance.choice(["", "", ","]))
            pattern = pattern[len(beats) :]
    return " ".join(words)


@pytest.mark.parametrize(
    "name", [PENTAMETER, "trochaic-tetrameter", "anapestic-trimeter", "dactylic-hexameter", "iambic-11", "0110?1??00"]
)
def test_any_readings_that_spell_a_pattern_pass(name):
    chance = random.Random(0)
    for pattern, _ in parse_meters(name)[0].patterns * 20:
        text = written_to(pattern, chance)
        line = scan_line(text, name)
        assert line.faults == (), text
        assert len(syllable_spans(text, pattern)) == len(pattern)
        assert len(syllable_spans(text, line.stress)) == line.syllables


@pytest.mark.parametrize(
    ("text", "meter", "stress"),
    [
        ("The river bends beneath a silent hill", PENTAMETER, "0101010101"),
        ("Gather the apples fallen in the grass", PENTAMETER, "1001010101"),
        ("Over meadows, under willows", "trochaic-tetrameter", "10101010"),
        ("And the wind in the night was a voice at the door", "anapestic-tetrameter", "001001001001"),
        ("Carry the lantern and follow the road to the river", "dactylic-pentameter", "10010010010010"),
    ],
)
def test_a_line_alone_shows_its_metre(text, meter, stress):
    line = scan_line(text)
    assert (line.meter, line.stress, line.departures) == (meter, stress, ())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("The river bends", "6 syllables short at the end"),
        ("The river bends beneath a silent hill and sleeps alone", "4 syllables too many at the end"),
        ("The river bends beneath the hill slowly", '"slowly" (syllable 9) is stressed against the beat'),
        ("The river wanders in the silent the hill", 'a syllable too many at "the" (syllable 10)'),
        ("The river bends beneath silent hill", 'a syllable is missing before "silent" (syllable 7)'),
        ("The quiet lion bends beneath a silent hill", "2 syllables too many at the end"),
        ("The hunted fox, despised, lay asleep", '"despised" (syllable 5) needs its ending sounded as a syllable'),
    ],
)
def test_a_departure_is_named_and_placed(text, fault):
    (found,) = scan_line(text, PENTAMETER).faults
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("text", "meter", "licences"),
    [
        ("Gather the apples lying in the garden", PENTAMETER, ("inverted first foot", "feminine ending")),
        ("Apples lie forgotten in the grass", PENTAMETER, ("headless",)),
        ("Apples lying in the grass", "trochaic-tetrameter", ("catalectic",)),
        ("A murmuring river bends below the hill", PENTAMETER, ('elision in "murmuring"',)),
    ],
)
def test_licences_are_told_and_break_nothing(text, meter, licences):
    line = scan_line(text, meter)
    assert (line.licences, line.faults) == (licences, ())


def test_a_line_with_no_words_yet_has_no_stress():
    assert (scan_line("“").stress, scan_line("").meter) == ("", None)
    assert scan_line("", PENTAMETER).faults[0].endswith("short at the end")


def test_a_slurred_syllable_keeps_its_digit():
    assert scan_line("A murmuring river bends below the hill").stress == "01001010101"


@pytest.mark.parametrize(
    ("apart", "joined"),
    [
        ("'T is late, and all the boats are in", "'Tis late, and all the boats are in"),
        ("I ’ve seen the river in the spring", "I’ve seen the river in the spring"),
        ("And she 'll be waiting at the gate", "And she'll be waiting at the gate"),
        ("The river ' s bend is out of sight", "The river's bend is out of sight"),
    ],
)
def test_a_contraction_printed_apart_adds_no_syllable(apart, joined):
    assert scan_line(apart).stress == scan_line(joined).stress == "01010101"


def test_a_quoted_word_is_no_contraction():
    assert scan_line("He drew a 'T' and whispered 'stay'").syllables == 8


def test_an_opening_stress_goes_to_the_weightier_word():
    assert scan_line("Drink to the morning, for the night is done", PENTAMETER).stress.startswith("1001")
    assert scan_line("And drink the morning, for the night is done", PENTAMETER).stress.startswith("0101")


def test_old_spelling_is_read_as_new():
    assert (
        scan_line("Vpon the riuer, loue and ioy are one").stress
        == scan_line("Upon the river, love and joy are one").stress
    )


def test_a_line_far_from_every_metre_has_none():
    line = scan_line("far " * 60)
    assert (line.meter, line.syllables, line.departures) == (None, 60, ())


@pytest.mark.parametrize(
    ("text", "stress", "syllables"),
    [
        ("“The lonely gardener’s table,” she said", "0101001001", "The lone ly gar de ner’s ta ble she said"),
        ("The lonely gardener", "01010", "The lone ly garde ner"),
        ("quiet half-dying fire", "101101", "qui et half dy ing fire"),
        ("a fire", "010", "a fi re"),
        ("cafe\u0301 door", "011", "ca fe\u0301 door"),
        ("the silent hill", "01", "the si"),
        ("the hill", "0101", "the hill"),
    ],
)
def test_spans_follow_the_given_stress(text, stress, syllables):
    assert [text[start:end] for start, end in syllable_spans(text, stress)] == syllables.split()
