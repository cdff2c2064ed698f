import pytest

from rimeur.fsa.scheme import numbered, scheme_letters
from rimeur.rhyme.english_likeness import rhyme_kind
from rimeur.rhyme.english_old_spelling import modern_spelling
from rimeur.rhyme.english_scheme import rhyme_keys


@pytest.mark.parametrize(
    ("pairs", "kind"),
    [
        ("day/away hear/near river/shiver", "perfect"),
        ("sea/see light/delight day/day", "identical"),
        ("love/prove though/rough lover/over warm/arm", "eye"),
        ("sea/obey line/join eternity/die dress/happiness loue/aboue come/doom", "old"),
        ("time/mine bit/bet cat/late", "slant"),
        ("day/stone walking/sleeping happy/city day/go", None),
    ],
)
def test_kinds_of_rhyme(pairs, kind):
    for first, second in (pair.split("/") for pair in pairs.split()):
        assert rhyme_kind(first, second) == rhyme_kind(second, first) == kind, first


@pytest.mark.parametrize(
    ("stanzas", "scheme"),
    [
        ("day love away prove", "ABAB"),
        ("coat red hands dead", "xAxA"),
        ("day away night light stone alone play stay", "AABBCCDD"),
        ("beard feared hen wren beard", "AABBA"),
        ("day night way | light stone bright | alone hill own | still", "ABABCBCDCD"),
        ("day night light way | play bright sight stay | stone hill sea | own still free", "ABBAABBACDECDE"),
        ("coat red hands dead | men grey head gay | looked sky cloud by | souls ring done swing", "xAxAxBxBxCxCxDxD"),
        ("fruit taste woe man seat top inspire seed earth hill flowed thence", "x" * 12),
    ],
)
def test_schemes(stanzas, scheme):
    assert scheme_letters(numbered(rhyme_keys([stanza.split() for stanza in stanzas.split("|")]))) == scheme


def test_old_spellings():
    old = ["loue", "vpon", "ioy", "warre", "beautie", "th'expense", "blue", "zzyzx"]
    assert list(map(modern_spelling, old)) == ["love", "upon", "joy", "war", "beauty", "expense", "blue", "zzyzx"]
