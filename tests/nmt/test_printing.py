import pytest

from rimeur.nmt.printing import printed
from rimeur.nmt.source import read_sources
from rimeur.nmt.support import Supporter, SupportWeights
from rimeur.nmt.ttable import TTable

CAPITALS = {"i": "I", "london": "London", "god": "God", "turkey": "Turkey"}
SUPPORTER = Supporter(TTable.load(), SupportWeights(), CAPITALS)


@pytest.mark.parametrize(
    ("french", "words", "expected"),
    [
        ("je pars pour Londres !", "i leave for london", "I leave for London!"),
        ("« Viens, la nuit tombe… »", "come , night falls", '"Come, night falls…"'),
        ("— Qui est là ?!", "who is there", "—Who is there?!"),
        ("Il dit : « La mer est belle. »", "he said : the sea is fair", 'He said: "The sea is fair."'),
        ("« Partons », dit le roi.", "let us go , said the king", '"Let us go", said the king.'),
        ("Le roi (un vieil homme) dort", "the king , a old man , sleeps", "The king (an old man) sleeps"),
        ("Hélas ! tout passe. Tout meurt", "alas ! all passes . all dies", "Alas! all passes. All dies"),
        ("Ô mer, ô Cythère, voici la Mort", "o sea , o cythère , here is death", "O sea, O Cythère, here is Death"),
        ("C'était — enfin — le jour", "'twas — at last — the day", "'Twas—at last—the day"),
        ("De mars à mai, puis en août", "from march to may , then august", "From March to May, then August"),
        ("Il peut suivre la marche", "he may follow the march", "He may follow the march"),
        ("Le dieu du vin mange une dinde", "the god of wine eats turkey", "The god of wine eats turkey"),
        ("Dieu garde la Turquie", "may god keep turkey", "May God keep Turkey"),
        ("21 roses", "twenty_-_one roses", "Twenty-one roses"),
    ],
)
def test_a_line_is_printed_with_the_marks_of_its_french(french, words, expected):
    (source,) = read_sources([french], SUPPORTER.is_known)
    support = SUPPORTER.support(source, use_table=True)
    support.names.setdefault("cythère", "Cythère")
    assert printed([word.replace("_", " ") for word in words.split()], source, support, CAPITALS) == expected


@pytest.mark.parametrize(
    ("french", "numbers"),
    [
        ("En 1830", "eighteen thirty"),
        ("3 000 soldats", "three thousand"),
        ("Le 1er mai", "first"),
        ("Sous Louis XIV", "the fourteenth"),
        ("Au chant XXXI", "the thirty-first"),
        ("IL VIT", ""),
        ("La mer VIVE", ""),
    ],
)
def test_figures_are_spelled_in_english(french, numbers):
    (source,) = read_sources([french], SUPPORTER.is_known)
    assert source.numbers == [numbers] * bool(numbers)
    assert not any(word.isdigit() for word in source.words)


@pytest.mark.parametrize(
    ("french", "names"),
    [
        ("Le Chat et le Loup vont à Londres", ["london"]),
        ("Paris dort, et Tircis pleure", ["paris", "tircis"]),
        ("Soutînt la Mort", []),
    ],
)
def test_names_are_told_from_personified_nouns(french, names):
    (source,) = read_sources([french], SUPPORTER.is_known)
    gains = Supporter(TTable.load(), SupportWeights(), CAPITALS | {"paris": "Paris"}).support(source, False).gains
    assert [word for word in gains if word.isalpha()] == names
