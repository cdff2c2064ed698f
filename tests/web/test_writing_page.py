"""The second tab in Chromium, with a scripted poet. Screenshots are left in the tests' temporary folders."""

import json

import pytest

OWN = "The sailors, for a little game"


@pytest.fixture
def page(blank_page, expect):
    """On the second tab, set for a quatrain."""
    blank_page.get_by_role("tab", name="Write a poem").click()
    expect(blank_page.locator("#poem .row")).to_have_count(14)
    blank_page.locator("#brief [name=rhyme]").fill("ABAB")
    expect(blank_page.locator("#poem .row")).to_have_count(4)
    return blank_page


def line(page, number):
    return page.get_by_role("textbox", name=f"Line {number}", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def exported(page, name):
    page.locator("#writing summary").click()
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_text(encoding="utf-8")


def test_write_revise_reload_undo_and_export(page, poet, expect, tmp_path):
    page.get_by_label("Topic").fill("sea")
    button(page, "Write").click()
    expect(page.locator("#poem [data-stress]")).to_have_count(41)
    expect(page.get_by_text("Written with seed 41")).to_be_visible()
    colours = page.locator("#poem .letter").evaluate_all("all => all.map(letter => getComputedStyle(letter).color)")
    assert colours[0] == colours[2] != colours[1] == colours[3]

    line(page, 1).fill("The ? <b>sailors</b> &amp; their game")
    expect(page.locator("#poem p.verse").first).to_contain_text("<b>sailors</b> &amp;")
    expect(page.locator("b")).to_have_count(0)
    line(page, 1).fill("The ? sailors play a game")
    button(page, "Lock line 4").click()
    page.get_by_label("Seed").fill("7")
    button(page, "Write the rest").click()
    expect(line(page, 1)).to_have_value("The idle sailors play a game")
    expect(page.locator("#poem .faults").first).to_have_text("2 syllables short at the end.")
    assert (poet.asked[-1].topic, poet.asked[-1].keep) == (
        "sea",
        f"The ? sailors play a game\n?\n?\n{poet.quatrain[3]}",
    )
    page.screenshot(path=tmp_path / "wide.png")

    page.reload()
    expect(button(page, "Lock line 4")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Topic")).to_have_value("sea")
    assert exported(page, "Text").splitlines() == ["The idle sailors play a game", *poet.quatrain[1:]]
    assert json.loads(exported(page, "JSON record"))["poems"][0]["seed"] == 7
    page.keyboard.press("Control+z")
    expect(line(page, 1)).to_have_value("The ? sailors play a game")
    expect(page.get_by_text("Written with seed 41")).to_be_visible()


def test_both_tabs_work_and_lose_nothing_while_the_poet_writes(page, poet, draft, expect, tmp_path):
    poet.may_finish.clear()
    button(page, "Write").click()
    expect(page.locator("[data-forming]").last).to_have_attribute("data-forming", poet.guess)
    line(page, 1).fill(OWN)
    expect(page.get_by_role("status")).to_have_text("Writing…")
    page.screenshot(path=tmp_path / "forming.png")

    page.get_by_role("tab", name="Translate a poem").click()
    page.get_by_label("A poem in French").fill(draft["french"])
    page.keyboard.press("Control+Enter")
    expect(line(page, 1)).to_have_value(draft["lines"][0]["text"])
    poet.may_finish.set()
    expect(page.locator("#write")).to_have_text("Write the rest")

    page.reload()
    expect(line(page, 1)).to_have_value(draft["lines"][0]["text"])
    page.get_by_role("tab", name="Write a poem").click()
    expect(line(page, 1)).to_have_value(OWN)
    expect(line(page, 2)).to_have_value(poet.quatrain[1])


def test_a_failure_or_a_stop_leaves_the_lines_as_they_were(page, poet, expect):
    line(page, 1).fill(OWN)
    poet.failure = "cannot download the model"
    button(page, "Write the rest").click()
    expect(page.get_by_role("alert")).to_have_text("Cannot download the model.")

    poet.failure = None
    poet.may_finish.clear()
    page.get_by_label("Method").select_option("continuous")
    button(page, "Write the rest").click()
    expect(page.locator("[data-forming]")).to_have_count(4)
    button(page, "Stop").click()
    poet.may_finish.set()
    expect(page.locator("[data-forming]")).to_have_count(0)
    assert (line(page, 1).input_value(), line(page, 2).input_value()) == (OWN, "")
    button(page, "Write the rest").click()
    expect(line(page, 2)).to_have_value(poet.quatrain[1])
    assert poet.loaded == ["continuous"]


def test_a_songci_by_keyboard_on_a_narrow_dark_screen(page, poet, expect, tmp_path):
    page.set_viewport_size({"width": 340, "height": 760})
    page.emulate_media(color_scheme="dark")
    line(page, 1).fill(OWN)
    page.get_by_role("tab", selected=True).press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_have_accessible_name("Translate a poem")
    for key in ("End", "Tab", "Tab", "Tab", "End"):
        page.keyboard.press(key)
    expect(page.get_by_label("Cipai")).to_have_value("浣溪沙")
    expect(line(page, 6)).to_have_attribute("placeholder", "中平中仄仄平平。")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#poem [data-stress]")).to_have_count(42)
    page.screenshot(path=tmp_path / "narrow.png")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.locator("#brief [name=form]").select_option("limerick")
    expect(line(page, 1)).to_have_value(OWN)
