import pytest

from rimeur import Options, Translator
from rimeur.nmt.cues import uncued
from rimeur.nmt.source import read_sources

PROBES = {"not", "me", "you", "we", "will"}


@pytest.mark.parametrize(
    ("lines", "cued"),
    [
        (["La lune dort"], set()),
        (["Je ne partirai pas"], {"me", "not", "will"}),
        (["j'veux plus d'toi"], {"me", "not", "will", "you"}),
        (["Partons, la nuit est invisible"], {"we", "not"}),
        (["Tu ne vois", "Tomber la pluie"], {"you", "not"}),
        (["Tu ne vois rien.", "La pluie tombe"], set()),
    ],
)
def test_a_small_word_needs_a_cue_in_its_sentence(lines, cued):
    source = read_sources(lines, lambda word: True)[-1]
    assert PROBES - set(uncued(source)) == cued


def test_a_word_that_the_user_asks_for_needs_no_cue():
    poem = Translator(search="fast").translate("La lune dort sur la rivière", Options(rhyme="x", end={1: "not"}))
    assert poem.lines[0].text.endswith(" not")


def test_a_fine_does_not_open_a_banned_word():
    french = "Et ton esprit n’est pas un gouffre moins amer."
    kept = {1: "The ocean is a glass for all to see,"}
    options = Options(meter="iambic-pentameter", rhyme="AA", keep=kept, ban=["me", "be"], alternatives=20)
    line = Translator(search="fast").translate(f"La mer est ton miroir.\n{french}", options).lines[1]
    assert not any(version.text.endswith(" me.") for version in (line, *line.alternatives))
