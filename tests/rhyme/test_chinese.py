import pytest

from rimeur.rhyme.chinese import (
    LEVEL,
    OBLIQUE,
    RHYME_NUMBERS,
    TONE_CLASSES,
    readings,
    rhyme_number,
    simplified,
    tone_class,
    usual_readings,
)


@pytest.mark.parametrize(
    ("character", "tone", "rhyme"),
    [
        ("东", LEVEL, 1),
        ("風", LEVEL, 1),
        ("梦", OBLIQUE, 1),
        ("长", LEVEL, 2),
        ("斜", LEVEL, 10),
        ("白", OBLIQUE, 17),
        ("不", OBLIQUE, 18),
        ("他", LEVEL, 9),  # Only in the Pingshui Yun.
        ("沉", LEVEL, 13),  # Only in the poems.
        ("这", OBLIQUE, 0),
        ("。/", 0, 0),
        ("<unk>", 0, 0),
        ("", 0, 0),
    ],
)
def test_main_reading(character, tone, rhyme):
    assert (tone_class(character), rhyme_number(character)) == (tone, rhyme)


def test_a_reading_ties_a_tone_to_a_rhyme():
    assert {reading[:2] for reading in readings("行")} == {(LEVEL, 2), (LEVEL, 11), (OBLIQUE, 11)}


def test_new_verse_takes_neither_rare_readings_nor_traditional_forms():
    assert {reading.tone for reading in readings("了")} == {LEVEL, OBLIQUE}
    assert {reading.tone for reading in usual_readings("了")} == {OBLIQUE}
    assert {reading.tone for reading in usual_readings("看")} == {LEVEL, OBLIQUE}
    assert usual_readings("風") == ()


def test_the_counts_cover_every_reading_and_the_entering_tone_is_oblique():
    found = {reading for code in range(0x4E00, 0xA000) for reading in usual_readings(chr(code))}
    assert {reading.tone for reading in found} == set(range(1, TONE_CLASSES))
    assert {reading.rhyme for reading in found} == set(range(RHYME_NUMBERS))
    assert {reading.tone for reading in found if reading.rhyme >= 15} == {OBLIQUE}


def test_simplifying_keeps_forms_that_verse_needs():
    assert simplified("憶秦娥，乾坤殢醲") == "忆秦娥，乾坤殢醲"
