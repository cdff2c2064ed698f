import os
import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Without it a test skips, except in CI."""
    chromium = shutil.which("chromium")
    if os.environ.get("CI") != "true" and not (chromium and find_spec("playwright")):
        pytest.skip("needs Chromium and Playwright: run .ci/install-browser-tools")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
