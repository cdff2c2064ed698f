"""The page in Chromium, with a scripted translator. Screenshots are left in the tests' temporary folders."""

import json

import pytest

OWN = "The sailors, for a little game"


@pytest.fixture
def page(blank_page, draft, expect):
    """With the quatrain translated."""
    blank_page.get_by_label("A poem in French").fill(draft["french"])
    blank_page.keyboard.press("Control+Enter")
    expect(blank_page.locator(".english:has([data-stress])")).to_have_count(4)
    expect(blank_page.locator("#translate")).to_have_text("Translate")
    return blank_page


def line(page, number):
    return page.get_by_label(f"Line {number}", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_revise_reload_undo_and_export(page, model, draft, expect, tmp_path):
    english = [each["text"] for each in draft["lines"]]
    colours = page.locator(".english + .letter").evaluate_all(
        "letters => letters.map(letter => getComputedStyle(letter).color)"
    )
    assert colours[0] == colours[2] != colours[1] == colours[3]

    line(page, 1).click()
    button(page, " / ".join(model.other_rhyme)).wait_for()
    page.screenshot(path=tmp_path / "wide.png")
    button(page, " / ".join(model.other_rhyme)).click()
    expect(line(page, 3)).to_have_value(model.other_rhyme[1])
    button(page, "Undo").click()
    expect(line(page, 3)).to_have_value(english[2])

    line(page, 1).fill("")
    line(page, 1).press_sequentially(OWN)
    expect(page.locator(".faults").first).to_have_text("2 syllables short at the end.")
    expect(page.locator(".english").first.locator("[data-stress]")).to_have_count(8)
    button(page, "Lock line 4").click()
    button(page, "Translate the rest").click()
    expect(page.get_by_role("status")).to_contain_text("The same lines came back")
    assert model.asked[-1].keep == {1: OWN, 4: english[3]}

    page.reload()
    expect(line(page, 1)).to_have_value(OWN)
    expect(button(page, "Lock line 4")).to_have_attribute("aria-pressed", "true")
    page.locator("#translating summary").click()
    with page.expect_download() as download:
        button(page, "English").click()
    assert download.value.path().read_text(encoding="utf-8").splitlines() == [OWN, *english[1:]]

    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect(line(page, 1)).to_have_value(english[0])
    button(page, "Redo").click()
    expect(line(page, 1)).to_have_value(OWN)


def test_by_keyboard_on_a_narrow_dark_screen(page, model, expect, tmp_path):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    line(page, 2).focus()
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".offer")).to_have_count(2)
    page.screenshot(path=tmp_path / "narrow.png")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(line(page, 1)).to_have_value(model.alternative)
    expect(line(page, 1)).to_be_focused()


def test_no_work_is_lost_to_a_late_translation_another_tab_or_a_mistake(page, model, expect):
    model.may_answer.clear()
    button(page, "Translate").click()
    line(page, 1).fill(OWN)
    model.may_answer.set()
    expect(button(page, "Translate the rest")).to_be_visible()
    expect(line(page, 1)).to_have_value(OWN)

    other = page.context.new_page()
    other.goto(page.url)
    line(other, 2).fill("Will snare the birds")
    expect(line(page, 2)).to_have_value("Will snare the birds")
    other.close()

    page.locator("#shape select").select_option("limerick")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("needs 5 lines")
    button(page, "Edit the French").click()
    page.get_by_label("A poem in French").fill(
        "The curfew tolls the knell of parting day,\nAnd leaves the world to me."
    )
    button(page, "Translate").click()
    expect(page.get_by_role("alert")).to_have_text("The text does not seem to be French.")
    button(page, "Back to the draft").click()
    expect(line(page, 1)).to_have_value(OWN)


def test_markup_shows_as_text(page, draft, expect):
    markup = "<b>L’Albatros</b> &amp; 🌙"
    button(page, "Edit the French").click()
    page.get_by_label("A poem in French").fill(
        f"[{markup}]\n\n" + draft["french"].replace("des mers", "<b>des</b> mers")
    )
    button(page, "Write the English myself").click()
    expect(page.locator("h2")).to_have_text(f"[{markup}]")
    line(page, 1).fill("🌙 <b>the moon</b> &amp;")
    expect(page.locator(".faults").first).not_to_be_empty()
    expect(page.locator(".english p").first).to_have_text("🌙 <b>the moon</b> &amp;")
    expect(page.locator(".french").nth(1)).to_contain_text("<b>des</b>")
    expect(page.locator("b")).to_have_count(0)


def test_a_draft_stored_before_there_was_a_second_tab_opens_whole(blank_page, draft, expect):
    page = blank_page
    shape = {"form": "ballad", "meter": "", "rhyme": "ABAB", "slant": True, "sing": False, "plain": False}
    earlier = draft | {"pasted": None, "shape": shape, "ban": "ocean"}
    first = draft["lines"][0] | {"text": OWN, "locked": True, "lost": [], "require": "game", "end": "", "crib": ""}
    stored = earlier | {"lines": [first, *draft["lines"][1:]]}
    items = {"rimeur.draft": stored, "rimeur.history": {"past": [json.dumps(earlier)], "future": []}}
    page.evaluate("items => Object.assign(localStorage, items)", {key: json.dumps(item) for key, item in items.items()})
    page.reload()
    for number, each in enumerate(stored["lines"], 1):
        expect(line(page, number)).to_have_value(each["text"])
    expect(button(page, "Lock line 1")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#shape select")).to_have_value("ballad")
    expect(page.get_by_label("Banned words")).to_have_value("ocean")
    line(page, 1).click()
    expect(page.get_by_label("Use the words")).to_have_value("game")
    button(page, "Undo").click()
    expect(line(page, 1)).to_have_value(draft["lines"][0]["text"])
    button(page, "Redo").click()
    assert json.loads(page.evaluate("localStorage['rimeur.draft']")) == stored
