import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimeur.errors import RimeurError
from rimeur.fsa.form import choose_form
from rimeur.fsa.named_forms import find_form
from rimeur.fsa.scheme import scheme_groups, scheme_letters
from rimeur.reading import parse_poem

FABLE = """\
La cigale, ayant chanté
Tout l'été,
Se trouva fort dépourvue
Quand la bise fut venue.

Maître corbeau, sur un arbre perché,
Tenait en son bec un fromage.
Maître renard, par l'odeur alléché,
Lui tint à peu près ce langage.
"""
SONNET = """\
Heureux qui, comme Ulysse, a fait un beau voyage,
Ou comme cestuy-là qui conquit la toison,
Et puis est retourné, plein d'usage et raison,
Vivre entre ses parents le reste de son âge !

Quand reverrai-je, hélas, de mon petit village
Fumer la cheminée, et en quelle saison
Reverrai-je le clos de ma pauvre maison,
Qui m'est une province, et beaucoup davantage ?

Plus me plaît le séjour qu'ont bâti mes aïeux,
Que des palais romains le front audacieux,
Plus que le marbre dur me plaît l'ardoise fine :

Plus mon Loire gaulois, que le Tibre latin,
Plus mon petit Liré, que le mont Palatin,
Et plus que l'air marin la douceur angevine.
"""


def letters(spec, *stanzas):
    return scheme_letters(scheme_groups(spec, stanzas))


def test_a_short_scheme_repeats_with_fresh_rhymes():
    assert letters("ab ab", 4, 4) == "ABABCDCD"


def test_letters_span_the_poem():
    assert letters("AAB CCB", 3, 3) == "AABCCB"


def test_a_letter_written_once_is_unrhymed():
    assert letters("ABCB", 4) == letters("xAxA", 4) == "xAxA"


@pytest.mark.parametrize(("spec", "message"), [("AB1", "malformed"), ("", "malformed"), ("AB", "partner")])
def test_a_bad_scheme_is_refused(spec, message):
    with pytest.raises(RimeurError, match=message):
        scheme_groups(spec, [4])


@settings(derandomize=True, max_examples=200)
@given(st.sampled_from(["ABAB", "AA", "AABCCB", "xAxA", "ABA"]), st.lists(st.integers(1, 30), min_size=1, max_size=6))
def test_a_scheme_fits_or_its_suggestion_does(spec, stanzas):
    try:
        groups = scheme_groups(spec, stanzas)
    except RimeurError as error:
        groups = scheme_groups(re.search("Try '(.+)'", str(error))[1], stanzas)
    assert len(groups) == sum(stanzas)
    assert all(groups.count(group) > 1 for group in groups if group is not None)


def test_letters_are_reused_only_after_their_group_has_closed():
    found = scheme_letters([0, *(group for group in range(1, 40) for _ in "ab"), 0])
    assert found.count("A") == 2
    assert "X" not in found


@pytest.mark.parametrize(
    ("name", "stanzas", "scheme"),
    [
        ("Shakespearean sonnet", [14], "ABABCDCDEFEFGG"),
        ("french-sonnet", [4, 4, 3, 3], "ABBAABBACCDEED"),
        ("terza-rima", [3, 3, 1], "ABABCBC"),
        ("terza-rima", [3, 3, 2], "ABABCBCC"),
        ("terza-rima", [3, 3], "ABABxB"),
        ("ballad", [6, 4], "xAxAxAxBxB"),
        ("heroic couplets", [4], "AABB"),
        ("blank-verse", [3], "xxx"),
        ("limerick", [5], "AABBA"),
    ],
)
def test_named_forms(name, stanzas, scheme):
    assert scheme_letters(find_form(name).groups(stanzas)) == scheme


def test_a_fixed_form_needs_its_number_of_lines():
    with pytest.raises(RimeurError, match="needs 14 lines, and the poem has 8"):
        choose_form(parse_poem(FABLE), form="petrarchan")


def test_the_form_follows_mixed_lengths():
    form = choose_form(parse_poem(FABLE))
    assert [meter.syllables // 2 for meter in form.meters] == [4, 2, 4, 4, 5, 4, 5, 4]
    assert scheme_letters(form.groups) == "AABBCDCD"


def test_the_form_follows_a_sonnet():
    form = choose_form(parse_poem(SONNET))
    assert {meter.name for meter in form.meters} == {"iambic-pentameter"}
    assert scheme_letters(form.groups) == "ABBAABBACCDEED"


def test_what_is_given_overrides_and_the_rest_follows():
    form = choose_form(parse_poem(FABLE), meter="0101,01")
    assert [meter.name for meter in form.meters] == ["0101", "01"] * 4
    assert scheme_letters(form.groups) == "AABBCDCD"


def test_sung_lines_keep_their_syllables():
    form = choose_form(parse_poem(FABLE), sing=True)
    assert [meter.name for meter in form.meters[:3]] == ["1010101", "101", "1010101"]
    assert form.slant
