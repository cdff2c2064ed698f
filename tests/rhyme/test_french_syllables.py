import pytest

from rimeur.rhyme.french_syllables import line_length, line_lengths


@pytest.mark.parametrize(
    ("line", "length"),
    [
        ("Souvent, pour s’amuser, les hommes d’équipage", 12),
        ("Qui suivent, indolents compagnons de voyage,", 12),
        ("COMME UN VOL DE GERFAUTS HORS DU CHARNIER NATAL", 12),
        ("Est-ce assez ? dites-moi ; n'y suis-je point encore ?", 12),
        ("une haine", 3),
        ("une heure", 2),
        ("ils aiment", 2),
        ("lentement", 3),
        ("ils chantaient bien", 4),
        ("le dévouement", 4),
        ("un paysan", 4),
        ("ouvrier", 3),
        ("le ruisseau", 3),
        ("cœur", 1),
        ("prends-le", 2),
        ("mes 14 ans", 4),
        ("le 1er mai", 4),
        ("…", 0),
    ],
)
def test_counts_one_line(line, length):
    assert line_length(line) == length


def test_keeps_the_mixed_lengths_of_a_fable():
    fable = [
        "Maître Corbeau, sur un arbre perché,",
        "Tenait en son bec un fromage.",
        "Maître Renard, par l'odeur alléché,",
        "Lui tint à peu près ce langage :",
        "Et bonjour, Monsieur du Corbeau.",
        "Que vous êtes joli ! que vous me semblez beau !",
        "Sans mentir, si votre ramage",
        "Se rapporte à votre plumage,",
        "Vous êtes le Phénix des hôtes de ces bois.",
    ]
    assert line_lengths(fable) == [10, 8, 10, 8, 8, 12, 8, 8, 12]


@pytest.mark.parametrize(("neighbour", "length"), [("Le vent du soir", 4), ("Le vent du matin", 5)])
def test_dieresis_follows_the_poem(neighbour, length):
    assert line_lengths([neighbour] * 4 + ["Un lion d'hier"])[-1] == length


def test_song_drops_its_mute_e():
    assert (
        line_lengths(["J'ai pas d'maison, pas d'jardin", "Une petite table dans un coin", "J'ai du café et du pain"])
        == [7] * 3
    )


def test_no_lines():
    assert line_lengths([]) == []
