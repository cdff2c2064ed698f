import pytest

from rimeur.nmt.french_forms import inflected_forms


@pytest.mark.parametrize(
    ("lemma", "part_of_speech", "forms"),
    [
        ("tombeau", "n", "tombeaux"),
        ("cheval", "n", "chevaux"),
        ("amer", "adj", "amers amère amères"),
        ("piteux", "adj", "piteuse piteuses"),
        ("agacer", "v", "agace agaçait agaçant agacées agacèrent"),
        ("plonger", "v", "plongeons plongea plongez"),
        ("mener", "v", "mène mènera menait"),
        ("céder", "v", "cèdent cédera"),
        ("étinceler", "v", "étincelle étincelait"),
        ("ployer", "v", "ploie ploiera ployant"),
        ("ternir", "v", "ternit ternissent ternissait ternies ternirent"),
        ("geindre", "v", "geint geignent geignit geindra"),
        ("advenir", "v", "advient adviennent adviendra advint advenu"),
    ],
)
def test_forms(lemma, part_of_speech, forms):
    assert set(forms.split()) <= dict(inflected_forms(lemma, part_of_speech)).keys()


@pytest.mark.parametrize(("lemma", "part_of_speech"), [("albatros", "n"), ("déchoir", "v"), ("hier", "adv")])
def test_no_forms_are_made_up(lemma, part_of_speech):
    assert list(inflected_forms(lemma, part_of_speech)) == []
