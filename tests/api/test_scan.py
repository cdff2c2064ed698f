import pytest

from rimeur.api.scan import scan, scan_line
from rimeur.errors import RimeurError
from rimeur.poem import to_json
from rimeur.record import from_json

QUATRAIN = """\
The river bends beneath a silent hill,
And carries off the letters of my love;
The evening settles, and the air is still,
And only shadows in the garden move.
"""
FRENCH = """\
Souvent, pour s'amuser, les hommes d'équipage
Prennent des albatros, vastes oiseaux des mers,
Qui suivent, indolents compagnons de voyage,
Le navire glissant sur les gouffres amers.
"""


def faults(poem):
    return {number: line.faults for number, line in enumerate(poem.lines, 1) if line.faults}


def test_metre_and_rhyme_are_found():
    poem = scan(f"THE RIVER\n\n{QUATRAIN}\n[Refrain]")
    assert [(stanza.headings, stanza.scheme) for stanza in poem.stanzas] == [
        (("THE RIVER",), "ABAB"),
        (("[Refrain]",), None),
    ]
    assert {line.meter for line in poem.lines} == {"iambic-pentameter"}
    assert [line.rhyme_kind for line in poem.lines] == ["perfect", "eye"] * 2
    assert from_json(to_json([poem])) == [poem]


def test_the_other_lines_settle_a_doubtful_one():
    doubtful = "Apples lie forgotten in the grass."
    assert scan_line(doubtful).meter == "trochaic-pentameter"
    assert scan(QUATRAIN * 3 + doubtful).lines[-1].meter == "iambic-pentameter"


def test_mixed_lines_keep_their_own_metres():
    poem = scan(QUATRAIN + "And the wind in the night was a voice at the door,\nOver meadows, under willows.")
    assert [line.meter for line in poem.lines[3:]] == [
        "iambic-pentameter",
        "anapestic-tetrameter",
        "trochaic-tetrameter",
    ]


def test_only_what_was_asked_for_can_be_broken():
    long = QUATRAIN.replace("a silent hill", "a solitary hill").replace("is still", "is so very still")
    assert faults(scan(QUATRAIN, meter="iambic-pentameter", rhyme="ABAB")) == {}
    assert faults(scan(long, rhyme="ABAB")) == {}
    assert faults(scan(long, meter="iambic-pentameter")).keys() == {1, 3}
    assert faults(scan(QUATRAIN, meter="iambic-pentameter,iambic-trimeter")).keys() == {2, 4}
    assert faults(scan(QUATRAIN, form="heroic-couplets")).keys() == {2, 4}


@pytest.mark.parametrize(
    ("word", "fault"),
    [("cold", "does not rhyme with"), ("hill", "only repeats"), ("full", "is only a slant rhyme for")],
)
def test_a_broken_rhyme_names_its_partner(word, fault):
    assert faults(scan(QUATRAIN.replace("still", word), rhyme="ABAB")) == {3: (f'"{word}" {fault} "hill" (line 1)',)}


def test_slant_rhyme_keeps_the_scheme_when_allowed():
    poem = scan(QUATRAIN.replace("still", "full"), rhyme="ABAB", slant=True)
    assert (faults(poem), poem.stanzas[0].scheme, poem.lines[2].rhyme_kind) == ({}, "ABAB", "slant")


def test_only_the_odd_line_of_a_group_is_blamed():
    assert faults(scan("I saw the stone\nI saw the day\nI went away\nI could not stay", rhyme="AAAA")).keys() == {1}


def test_unrhymed_places_still_show_their_rhymes():
    assert scan(QUATRAIN, form="blank-verse").stanzas[0].scheme == "ABAB"


def test_french_is_counted():
    poem = scan(FRENCH, meter="?" * 12, rhyme="ABAB")
    assert [(line.syllables, line.stress, line.faults) for line in poem.lines] == [(12, None, ())] * 4
    assert poem.stanzas[0].scheme == "ABAB"
    assert faults(scan(FRENCH, meter="?" * 8))[1] == ("12 syllables, and not 8",)
    assert faults(scan(FRENCH, rhyme="AABB")).keys() == {2, 4}


def test_english_without_small_words_is_not_taken_for_french():
    assert scan("Tyger, tyger, burning bright").lines[0].stress == "1010101"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (QUATRAIN.replace("\n", " ") * 2, {}, "prose"),
        ("Nel mezzo del cammin di nostra vita\nmi ritrovai per una selva oscura", {}, "neither English nor French"),
        (FRENCH, {"meter": "iambic-pentameter"}, "counted"),
        (QUATRAIN, {"meter": "spondaic"}, "unknown metre"),
        (QUATRAIN, {"form": "shakespearean"}, "needs 14 lines"),
    ],
)
def test_bad_input_is_refused(text, options, message):
    with pytest.raises(RimeurError, match=message):
        scan(text, **options)


@pytest.mark.parametrize(("text", "meter"), [("la " * 400, None), ("The river", "01,10")])
def test_a_line_is_refused_when_too_long_or_given_two_metres(text, meter):
    with pytest.raises(RimeurError):
        scan_line(text, meter)
