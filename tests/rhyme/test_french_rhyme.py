import pytest

from rimeur.rhyme.french_rhyme import lines_rhyme, rhyme_groups


def scheme(endings):
    """The scheme of a poem given by its last words, with a slash between stanzas."""
    groups = rhyme_groups([stanza.split() for stanza in endings.split("/")])
    return "".join("x" if group is None else chr(ord("A") + group) for group in groups)


@pytest.mark.parametrize(
    "pair",
    [
        *("mers amers", "corps remords", "femme âme", "temps printemps", "cœur fleurs", "ville tranquille"),
        *("fille brille", "soleil pareils", "orgueil deuil", "aimer parlé", "bien main", "dis-je tige"),
        *("chantent attente", "comment amant", "aimaient jamais", "rose cause", "six 6", "JOIE proie"),
    ],
)
def test_rhymes(pair):
    assert lines_rhyme(*pair.split())


@pytest.mark.parametrize("pair", ["mer mère", "aimé aimée", "ville fille", "rose rosse", "vent rêvent", "mer aimer"])
def test_does_not_rhyme(pair):
    assert not lines_rhyme(*pair.split())


def test_licence_allows_old_rhymes_but_keeps_genders_apart():
    assert lines_rhyme("mer", "aimer", licence=True)
    assert lines_rhyme("teste", "fête", licence=True)
    assert not lines_rhyme("mer", "mère", licence=True)


@pytest.mark.parametrize(
    ("endings", "expected"),
    [
        ("natal hautaines capitaines brutal / métal lointaines antennes occidental / "
         "épiques tropiques doré / caravelles ignoré nouvelles", "ABBAABBACCDEDE"),
        ("jour rose amour chose / tour cause retour pose", "ABABCDCD"),
        ("jour amour rose chose tour retour", "AABBCC"),
        ("jour amour rose tour retour chose", "AABAAB"),
        ("nuit ombre bruit / sombre vent nombre / souvent mer levant / hiver", "ABABCBCDCD"),
        ("route matin porte chemin / table soir lampe noir", "xAxAxBxB"),
        ("mer mère jour amour rose chose", "xxAABB"),
        ("mer aimer jour amour rose chose", "AABBCC"),
        ("jour amour lanlaire / nuit bruit lanlaire", "AAxBBx"),
        ("route matin porte chemin table soir / lampe ciel arbre été fleuve parlé", "x" * 12),
        ("jour rose amour table", "AxAx"),
        ("jour amour rose table", "AAxx"),
        ("rose jour amour table", "xAAx"),
        ("jour amour mer aimer", "AABB"),
        ("jour amour rose table matin lampe", "x" * 6),
        ("seul", "x"),
        ("… !", "xx"),
        ("", ""),
    ],
)  # fmt: skip
def test_schemes(endings, expected):
    assert scheme(endings) == expected


def test_capitals_without_accents():
    stanza = [
        "JE SUIS BELLE, O MORTELS ! COMME UN REVE DE PIERRE,",
        "ET MON SEIN, OU CHACUN S'EST MEURTRI TOUR A TOUR,",
        "EST FAIT POUR INSPIRER AU POETE UN AMOUR",
        "ETERNEL ET MUET AINSI QUE LA MATIERE.",
        "NOUS AVONS VU LA NUIT",
        "QUI DESCENDAIT SANS BRUIT",
        "IL NOUS FAUT NOUS AIMER",
        "DANS LE SOIR PARFUME",
    ]
    assert rhyme_groups([stanza[:4], stanza[4:6], stanza[6:]]) == [0, 1, 1, 0, 2, 2, 3, 3]
