import pytest

from rimeur.errors import RimeurError
from rimeur.fsa.meter import parse_meters
from rimeur.fsa.readings import readings
from rimeur.rhyme.english import pronunciations


def patterns(spec):
    (meter,) = parse_meters(spec)
    return dict(meter.patterns)


def beats(word):
    return {beats for sound in pronunciations(word) for beats, _ in readings(word, sound)}


def test_digits_are_exact():
    assert patterns("01?1") == {"01?1": 0.0}


def test_a_name_allows_the_usual_licences_at_a_cost():
    found = patterns("iambic-dimeter")
    assert found.keys() == {"0101", "01010", "1001", "10010", "101"}
    assert [pattern for pattern, cost in found.items() if not cost] == ["0101"]


def test_falling_metres_drop_their_last_slack_syllables():
    assert patterns("dactylic-dimeter").keys() == {"100100", "10010", "1001"}
    assert "1010101" in patterns("trochaic-tetrameter")


@pytest.mark.parametrize("spec", ["Iambic Pentameter", "iambic_pentameter", " iambic-5 "])
def test_names_as_people_type_them(spec):
    assert patterns(spec) == patterns("iambic-pentameter")


def test_a_comma_list():
    assert [meter.syllables for meter in parse_meters("01010101, anapaestic-dimeter")] == [8, 6]


@pytest.mark.parametrize("spec", ["", "0102", "iambic", "spondaic-dimeter", "0101,", "iambic-0"])
def test_a_malformed_metre_is_named(spec):
    with pytest.raises(RimeurError, match="unknown metre"):
        parse_meters(spec)


@pytest.mark.parametrize("spec", ["01" * 101, "iambic-999999999"])
def test_a_metre_past_the_limit_is_refused(spec):
    with pytest.raises(RimeurError, match="limit"):
        parse_meters(spec)


def test_articles_never_take_a_beat():
    assert beats("the") == beats("a") == beats("an") == {"0"}


def test_monosyllables_are_weighted_by_how_they_are_spoken():
    moon, of = (dict(readings(word, pronunciations(word)[0])) for word in ("moon", "of"))
    assert moon["1"] == 0 < moon["0"]
    assert of["0"] == 0 < of["1"]


def test_a_slack_syllable_is_promoted_only_away_from_a_stress():
    assert beats("eternity") == {"0100", "0101"}
    assert beats("garden") == {"10"}
