"""Take the README's picture: the workbench on L'Albatros, with one line locked and another open.

Needs Chromium and Playwright, which .ci/install-browser-tools installs.
"""

import argparse
import shutil
from concurrent.futures import Future
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from rimeur.api.translate import Translator
from rimeur.web.revising import Translating
from rimeur.web.server import start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    parser.add_argument("--lock", type=int, default=1, metavar="LINE", help="default: %(default)s")
    parser.add_argument("--open", type=int, default=8, metavar="LINE", help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "images" / "workbench.png")
    arguments = parser.parse_args()

    translator: Future[Translating] = Future()
    translator.set_result(Translator(arguments.model))
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.5)
        page.goto(start(translator, 0))
        page.click("#example")
        page.click("#translate")
        expect(page.locator(".english:has([data-stress])")).to_have_count(16)
        page.get_by_label(f"Lock line {arguments.lock}", exact=True).click()
        page.locator(".french").nth(arguments.open - 1).click()
        expect(page.locator(".waiting")).to_have_count(0)
        page.mouse.move(0, 0)
        # A full-page shot would leave the footer floating over the poem.
        page.set_viewport_size({"width": 1280, "height": page.evaluate("document.body.scrollHeight")})
        page.screenshot(path=arguments.out)
    print(arguments.out)


if __name__ == "__main__":
    main()
