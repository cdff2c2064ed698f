"""The shipped model, end to end. Form is judged by the independent check."""

import json
import re
from pathlib import Path

import pytest
import torch

import rimeur
from rimeur import Options, RimeurError, Translator, to_json
from rimeur.evaluation.form_check import FormReport
from rimeur.rhyme.english import pronunciations
from rimeur.rhyme.english_rhyme import rhyme_class

ALBATROS = (Path(rimeur.__file__).parent / "examples" / "albatros.txt").read_text(encoding="utf-8")
QUATRAIN = ALBATROS.split("\n\n")[0]
SONG = """\
La lune dort sur la rivière,
Le vent se lève dans la nuit,
Je garde encore ta lumière,
Et le temps passe sans un bruit.
"""


@pytest.fixture(scope="module")
def translator():
    return Translator()


@pytest.fixture
def english(translator):
    return lambda text, **options: translator.translate(text, Options(**options))


def words(line):
    return re.findall(r"[\w']+", line.text.lower())


def assert_in_form(poem, pairs):
    report = FormReport()
    report.add(poem)
    assert (report.unmetrical, report.false_rhymes) == ([], [])
    assert report.lines + report.unchecked_lines == len(poem.lines)
    assert report.pairs + report.unchecked_pairs == pairs


def test_the_main_job():
    poem = rimeur.translate(ALBATROS, meter="iambic-pentameter", rhyme="ABAB")
    assert [stanza.scheme for stanza in poem.stanzas] == ["ABAB", "CDCD", "EFEF", "GHGH"]
    assert [line.source for line in poem.lines] == [line for line in ALBATROS.splitlines() if line]
    assert re.search("birds.*wings.*poet.*prince", str(poem).lower(), re.DOTALL)
    assert_in_form(poem, pairs=8)
    classes = [{rhyme_class(sound) for sound in pronunciations(words(line)[-1])} for line in poem.lines]
    assert len({min(classes[n] & classes[n + 2]) for n in range(8) if n % 4 < 2}) == 4


@pytest.mark.parametrize(
    "meter", ["trochaic-tetrameter", "anapestic-trimeter", "dactylic-tetrameter", "01010101,010101", "1", "0?0?0010"]
)
def test_any_metre_is_kept(english, meter):
    assert_in_form(english(SONG, meter=meter, rhyme="ABAB"), pairs=2)


def test_exact_digits_are_the_stress(english):
    record = json.loads(to_json([english(SONG, meter="01010101,010101")]))
    (stanza,) = record["poems"][0]["stanzas"]
    assert stanza["scheme"] == "ABAB"
    assert [line["stress"] for line in stanza["lines"]] == ["01010101", "010101"] * 2


def test_a_translation_leaves_no_trace_on_the_next(english):
    first = english(SONG)
    english("Zorglub regarde la rivière de Cythère,\nLa lune dort.", ban=["moon"])
    assert english(SONG) == first


def test_a_long_rhyme_group(english):
    assert_in_form(english(ALBATROS, rhyme="A" * 16), pairs=120)


def test_a_form_that_cannot_be_met(english):
    with pytest.raises(RimeurError, match=r"cannot be met.*lines 1, 2"):
        english(SONG, meter="0101,01010", rhyme="AABB")


def test_a_refrain_gets_the_same_english(english):
    poem = english(f"{SONG}\nLe jour revient sur la colline,\nEt le temps passe sans un bruit !\n", rhyme="AA")
    assert words(poem.lines[3]) == words(poem.lines[5])
    assert (poem.lines[3].text[-1], poem.lines[5].text[-1]) == (".", "!")
    assert_in_form(poem, pairs=3)


def test_slant_rhyme_takes_me_with_eternity(english):
    lines = "Viens avec moi\nPour toute l'éternité"
    poem = english(lines, meter="0101,010101", rhyme="AA", slant=True, end={1: "me", 2: "eternity"})
    assert [words(line)[-1] for line in poem.lines] == ["me", "eternity"]
    with pytest.raises(RimeurError, match="cannot be met"):
        english(lines, meter="0101,010101", rhyme="AA", end={1: "me", 2: "eternity"})


def test_a_short_metre_names_what_it_lost(english):
    (line,) = english("Le navire glissant sur les gouffres amers.", meter="01").lines
    assert 3 <= len(line.lost) <= 4
    assert set(line.lost) <= {"navire", "glissant", "gouffres", "amers"}
    assert not any(line.lost for line in english(QUATRAIN).lines)


@pytest.mark.parametrize("plain", [True, False])
class TestFaultsOfOtherTools:
    def test_a_line_of_several_sentences_loses_none(self, english, plain):
        (line,) = english("Le vent souffle. La nuit tombe. Le chien dort.", plain=plain).lines
        assert re.search("wind.*(night|dark).*dog", line.text.lower())

    def test_capitals_change_nothing(self, english, plain):
        assert str(english(SONG.upper(), plain=plain)) == str(english(SONG, plain=plain))

    def test_a_ligature_changes_nothing(self, english, plain):
        line = "Mon cœur est triste ce soir"
        assert str(english(line, plain=plain)) == str(english(line.replace("œ", "oe"), plain=plain))

    def test_names_survive(self, english, plain):
        poem = english("Ce matin Gaspard est parti pour Londres\nEt Lucinde pleure à Valombre", plain=plain)
        assert {"Gaspard", "London", "Lucinde", "Valombre"} <= set(re.findall(r"\w+", str(poem)))

    def test_numbers_are_spelled_out(self, english, plain):
        (line,) = english("J'ai vu passer 42 oiseaux dans le ciel", plain=plain).lines
        assert "forty-two" in line.text.lower()
        (line,) = english("Il est mort en 1875 à Paris", plain=plain).lines
        assert "eighteen seventy-five" in line.text.lower()
        assert "thousand" not in words(line)


def test_old_spelling_and_typed_speech_read_as_standard_french(english):
    assert str(english("Le loup étoit dans la forêt", plain=True)) == str(
        english("Le loup était dans la forêt", plain=True)
    )
    assert str(english("j'veux voir la mer", plain=True)) == str(english("je veux voir la mer", plain=True))


def test_no_slur_that_the_french_lacks(english):
    assert not {"negro", "nigger"} & set(words(english("Un homme noir chante", plain=True, alternatives=5).lines[0]))


def test_no_obscenity_that_the_french_lacks(english):
    (line,) = english("La carotte et le poireau", alternatives=8).lines
    assert not {"dick", "cock"} & {word for version in (line, *line.alternatives) for word in words(version)}
    assert {"cock", "rooster"} & set(words(english("Le coq chante", plain=True).lines[0]))


def test_headings_are_kept_and_take_no_place(english):
    poem = english(f"NOCTURNE\n\n{SONG}\n[Refrain]\n", rhyme="ABAB")
    assert str(poem) == f"NOCTURNE\n\n{english(SONG, rhyme='ABAB')}\n\n[Refrain]"


@pytest.mark.parametrize("bias", ["none", "free"])
def test_the_papers_other_models_keep_the_form(english, bias):
    assert_in_form(english(SONG, bias=bias), pairs=2)


def test_the_papers_search_keeps_the_form():
    assert_in_form(Translator(search="paper").translate(SONG, Options(meter="01010101", rhyme="xAxA")), pairs=1)


def test_int8_agrees_with_float32(monkeypatch):
    lines = []
    for in_int8 in (False, True):
        monkeypatch.setattr("rimeur.training.inference.has_fast_int8", lambda _, chosen=in_int8: chosen)
        lines.append(
            str(Translator(device="cpu", search="fast").translate("Le chien dort dans la maison.", Options(plain=True)))
        )
    assert lines == ["The dog sleeps in the house."] * 2


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_agrees_with_the_cpu():
    cpu, cuda = (Translator(device=device).translate(ALBATROS, Options(plain=True)) for device in ("cpu", "cuda"))
    assert sum(a == b for a, b in zip(cpu.lines, cuda.lines, strict=True)) >= 12
    assert_in_form(Translator(device="cuda").translate(ALBATROS), pairs=8)


class TestRevising:
    def test_a_kept_line_is_never_changed_and_is_rhymed_with(self, english):
        kept = "the  wind, which does not scan at all, is in the trees"
        poem = english(SONG, keep={2: kept})
        assert poem.lines[1].text == kept
        assert "IY Z" in map(rhyme_class, pronunciations(words(poem.lines[3])[-1]))

    @pytest.mark.parametrize(("word", "sound"), [("tear", "IH R"), ("wound", "UW N D"), ("dove", "AH V")])
    def test_a_word_of_two_sounds_rhymes_by_its_usual_one(self, english, word, sound):
        for wish in ({"keep": {2: f"And there I saw the {word}"}}, {"end": {2: word}}):
            assert sound in map(rhyme_class, pronunciations(words(english(SONG, **wish).lines[3])[-1]))

    def test_the_rarer_sound_can_be_insisted_on(self, english):
        assert_in_form(english(SONG, end={2: "wound", 4: "sound"}), pairs=2)

    def test_kept_lines_need_not_rhyme_with_each_other(self, english):
        poem = english(SONG, rhyme="AAAx", keep={1: "The moon", 2: "The wind at play"})
        assert "UW N" in map(rhyme_class, pronunciations(words(poem.lines[2])[-1]))

    def test_a_kept_word_with_no_rhyme_is_named(self, english):
        with pytest.raises(RimeurError, match="'orange'"):
            english(SONG, keep={1: "The moon is orange"})

    def test_words_are_required_ended_on_and_banned(self, english):
        poem = english(SONG, require={1: "silver stream"}, end={2: "dark"}, ban=["time, moon"])
        assert {"silver", "stream"} <= set(words(poem.lines[0]))
        assert words(poem.lines[1])[-1] == "dark"
        assert not {"time", "moon"} & {word for line in poem.lines for word in words(line)}
        assert_in_form(poem, pairs=2)

    def test_every_alternative_fits_in_place_of_its_line(self, english):
        (stanza,) = english(SONG, alternatives=3).stanzas
        assert [len(line.alternatives) for line in stanza.lines] == [3] * 4
        assert {rhyme.numbers for rhyme in stanza.other_rhymes} == {(1, 3), (2, 4)}
        swaps = [{n: other} for n, line in enumerate(stanza.lines, 1) for other in line.alternatives]
        for swap in swaps + [dict(zip(rhyme.numbers, rhyme.lines, strict=True)) for rhyme in stanza.other_rhymes]:
            lines = tuple(swap.get(n, line) for n, line in enumerate(stanza.lines, 1))
            assert [words(line) for line in lines] != [words(line) for line in stanza.lines]
            assert_in_form(rimeur.Poem((rimeur.Stanza(lines, "ABAB"),)), pairs=2)

    def test_sung_lines_have_the_french_syllables(self, english):
        assert [len(line.stress) for line in english(SONG, sing=True).lines] == [8] * 4

    def test_a_crib_lends_words_that_the_model_never_saw(self, english):
        poem = english("Le brûle-gueule du vieux marin", plain=True, crib={1: "The old sailor's dudeen"})
        assert "dudeen" in words(poem.lines[0])

    def test_a_glossary_fixes_a_choice(self, english):
        line = english(SONG, glossary={"la rivière": "Thames", "lune": "orb"}).lines[0]
        assert "Thames" in line.text
        assert "orb" in words(line)
