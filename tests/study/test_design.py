from collections import Counter

import pytest

from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza
from rimeur.study.design import design_study
from rimeur.study.tasks import COMPARE, CRITERIA, RATE


def test_the_key_says_who_wrote_each_side(translation):
    systems = {name: translation(name, 6) for name in ["oak", "elm", "ash"]}
    key, pages = design_study(COMPARE, systems)
    assert len(pages) == 18
    for item, page in zip(key.items.values(), pages, strict=True):
        number = int(page.french.split()[1])
        assert page.versions == tuple(f"{name} {number}" for name in item.systems)
        assert item.place == f"poem 1, stanza {number + 1}"


@pytest.mark.parametrize("seed", range(5))
def test_sides_and_order_are_balanced(translation, seed):
    systems = {name: translation(name, 10) for name in ["oak", "elm", "ash"]}
    _, pages = design_study(COMPARE, systems, seed=seed)
    assert list(Counter(page.item.systems for page in pages).values()) == [5] * 6

    _, pages = design_study(RATE, systems, seed=seed)
    for start in range(0, 30, 3):
        assert {page.item.systems[0] for page in pages[start : start + 3]} == set(systems)


def test_the_seed_fixes_the_order_and_each_study_has_its_own_name(translation):
    systems = {"oak": translation("oak", 10)}
    (key, pages), (other_key, other_pages) = (design_study(RATE, systems, seed=seed) for seed in [1, 2])
    assert design_study(RATE, systems, seed=1) == (key, pages)
    assert pages != other_pages and set(pages) == set(other_pages)
    assert len({key.study, other_key.study, design_study(RATE, {"oak": translation("elm", 10)}, seed=1)[0].study}) == 3


def test_identical_pairs_are_left_out_whatever_their_typing():
    def poem(*texts):
        return [Poem(tuple(Stanza((Line(text, source=f"vers {n}"),)) for n, text in enumerate(texts)))]

    key, pages = design_study(
        COMPARE, {"a": poem("the café's door", "rain"), "b": poem(" the  cafe\u0301’s door", "snow")}
    )
    assert [item.place for item in key.identical] == ["poem 1, stanza 1"]
    assert [set(page.versions) for page in pages] == [{"rain", "snow"}]


def test_every_system_shows_the_same_french(translation):
    systems = {"a": translation("a", 2), "b": translation("b", 2, "Vers {} !"), "c": translation("c", 2, None)}
    _, pages = design_study(RATE, systems)
    assert {page.versions[0]: page.french for page in pages} == {f"{s} {n}": f"vers {n}" for s in "abc" for n in (0, 1)}


def test_given_french_goes_only_to_systems_without_any(translation):
    _, pages = design_study(RATE, {"a": translation("a", 1), "b": translation("b", 1, None)}, translation("mot", 1))
    assert {page.versions[0]: page.french for page in pages} == {"a 0": "vers 0", "b 0": "mot 0"}


def test_criteria_shows_whole_poems_without_headings():
    stanzas = (Stanza((Line("one"), Line("two")), headings=("By a model",)), Stanza((Line("three"),)))
    _, pages = design_study(CRITERIA, {"a": [Poem((*stanzas, Stanza((), headings=("1900",))))]})
    assert [page.versions for page in pages] == [("one\ntwo\n\nthree",)]


def test_checks_are_spread_out_and_ask_for_each_answer_in_turn(translation):
    _, pages = design_study(RATE, {"oak": translation("oak", 50)}, checks=5)
    checks = {index: page for index, page in enumerate(pages) if page.item.expected}
    assert [index // 11 for index in checks] == [0, 1, 2, 3, 4]
    assert {page.item.expected: page.versions[0] for page in checks.values()} == {
        value: f"To show that you are reading, answer “{label}”." for value, label in RATE.options.items()
    }


@pytest.mark.parametrize(
    ("task", "systems", "options", "message"),
    [
        (COMPARE, [("a", 2)], {}, "compare needs 2 or more systems"),
        (COMPARE, [("a", 2), ("a", 2)], {}, "nothing to judge"),
        (COMPARE, [("a", 2), ("b", 3)], {}, "s0 has 2 and s1 has 3"),
        (COMPARE, [("a", 2), ("b", 2, "mot {}")], {}, "s0 and s1 translate different French in poem 1, stanza 1"),
        (RATE, [("a", 2, None)], {}, "s0 does not hold the French.*--french"),
        (RATE, [("a", 2), ("b", 2, "mot {}"), ("c", 2, None)], {}, "s2 does not hold the French"),
        (RATE, [("a", 2), ("b", 3, None)], {}, "s1: .*the English has 3 and the French has 2"),
        (RATE, [("a", 2)], {"checks": -1}, "checks must be from 0 to 2"),
        (CRITERIA, [("a", 2)], {"french": [Poem(())]}, "criteria shows no French"),
    ],
)
def test_what_cannot_make_a_study_is_refused(translation, task, systems, options, message):
    with pytest.raises(RimeurError, match=message):
        design_study(task, {f"s{n}": translation(*system) for n, system in enumerate(systems)}, **options)
