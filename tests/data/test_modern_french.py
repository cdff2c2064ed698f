import pytest

from rimeur.data.modern_french import modernise
from rimeur.words import french_words

KNOWN = set(
    """
    était étoit avait avaient parlais mais fais sais savait devait petit cheval sera main demain veux vent ami aime
    beauté été étoile étoiles lumière parfumé élève élevé côte côté mâts prête château école chantait comme mort morte
    """.split()  # noqa: SIM905
)


def modern(text):
    return modernise(french_words(text), KNOWN.__contains__)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Il étoit tard, ils avoient faim", "Il était tard, ils avaient faim"),
        ("Je parlois de connoître et de sçavoir", "Je parlais de connaître et de savoir"),
        ("Moy, j'aime encor les Enfans", "Moi, j'aime encore les Enfants"),
        ("Il sçavoit estre au chasteau", "Il savait être au château"),
        ("J'veux qu'tu saches qu'j't'aime", "Je veux que tu saches que je t'aime"),
        ("T'es là et t'as froid", "Tu es là et tu as froid"),
        ("t'en as, t'aimes ça", "tu en as, tu aimes ça"),
        ("Y a du vent, y'a rien, y en a", "Il y a du vent, il y a rien, il y en a"),
        ("Chuis p'tit, v'là mon ch'val", "Je suis petit, voilà mon cheval"),
        ("Ça s'ra d'main, comm' toi", "Ça sera demain, comme toi"),
        ("J'VEUX", "JE VEUX"),
        ("Etoile du matin", "Étoile du matin"),
        ("LA LUMIERE DES ETOILES", "LA LUMIÈRE DES ÉTOILES"),
        ("ta beaute a l'ecole", "ta beauté a l'école"),
        ("A travers champs", "À travers champs"),
        ("Il dort. A la nuit", "Il dort. À la nuit"),
    ],
)
def test_rewrites(typed, standard):
    assert modern(typed) == french_words(standard)


@pytest.mark.parametrize(
    "text",
    [
        "Il doit, il voit, il reçoit son droit, soit",
        "Ils croient, ils voient et ils tournoient",
        "Je bois trois fois par mois, je vois les bourgeois",
        "Je t'aime et je t'aimais",
        "Tu t'es tu ; t'es-tu perdu ? Ne t'en fais pas",
        "Il y a, il n'y a pas, y a-t-il ? Dieu y a mis la main",
        "Voici Benoit et Roy",
        "A la couleur du ciel",
        "Elle parfume les mats",
        "Un geste preste",
        "Ma grand'mère, presqu'île, aujourd'hui, l'homme d'York",
        "l'eleve",
        "",
    ],
)
def test_leaves_what_may_be_right(text):
    assert modern(text) == french_words(text)
