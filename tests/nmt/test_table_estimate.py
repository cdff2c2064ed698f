from collections import Counter

import pytest

pytest.importorskip("eflomal")
pytest.importorskip("lemminflect")

from rimeur.data.corpus import Pair
from rimeur.nmt.link_counts import LinkCounts
from rimeur.nmt.table_estimate import estimate_table


def table_of(links, *entries):
    counts = LinkCounts(english=Counter({"the": 50_000, "house": 400}))
    for french, row in links.items():
        counts.links[french].update(row)
        counts.french[french] += sum(row.values())
        counts.english.update(row)
    return estimate_table(counts, [Pair(fr.split(), en.split(), note=note) for fr, en, note in entries])


def offered(table, french):
    return [english for english, _, _ in table.translations(french)]


def test_probabilities_are_shares_of_the_links():
    table = table_of({"nuit": {"night": 30}, "soir": {"night": 30, "evening": 30}})
    assert table.translations("soir") == [("evening", 0.5, 1), ("night", 0.5, 0.5)]


def test_stray_links_and_marks_are_dropped():
    table = table_of({"gouffre": {"gulf": 9, "the": 2, "house": 1, ",": 9}, ",": {",": 99}})
    assert offered(table, "gouffre") == ["gulf"]
    assert (offered(table, ","), table.french_total) == ([], 21)


def test_one_link_is_enough_for_a_cognate_or_two_rare_words():
    table = table_of({"albatros": {"albatross": 1, "the": 5}, "alcyon": {"halcyon": 1}, "veule": {"house": 1}})
    assert "albatross" in offered(table, "albatros")
    assert offered(table, "alcyon") == ["halcyon"]
    assert offered(table, "veule") == []


@pytest.mark.parametrize(
    ("form", "english"),
    [("gouffres", "abysses"), ("tapirent", "hid"), ("tapissant", "hiding"), ("tapies", "hidden"), ("veules", "feeble")],
)
def test_a_form_that_the_text_lacks_gets_its_lemma_s_gloss_inflected(form, english):
    table = table_of({}, ("gouffre", "deep abyss", "n"), ("se tapir", "hide away", "v"), ("veule", "feeble", "adj"))
    assert offered(table, form)[0] == english
    assert table.french_count(form) == 0


def test_the_text_outranks_the_dictionary_which_still_adds_synonyms():
    table = table_of(
        {"amers": {"bitter": 30}}, ("amer", "beacon", "n"), ("amer", "bitter", "adj"), ("amer", "sour", "adj")
    )
    assert offered(table, "amers")[:2] == ["bitter", "sour"]


def test_a_sense_spreads_to_other_forms_only_if_two_forms_have_it():
    links = {"somma": {"ordered": 9}, "sommait": {"ordered": 9}, "sommes": {"are": 900}}
    assert set(offered(table_of(links, ("sommer", "summon", "v")), "sommant")) == {"ordering", "summoning"}
