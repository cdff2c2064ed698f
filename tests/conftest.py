import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests leave the user's cache alone. Hugging Face's stays where it is."""
    with pytest.MonkeyPatch.context() as patch:
        usual = os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", f"{usual}/huggingface"))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Without it a test skips, except in CI."""
    chromium = shutil.which("chromium")
    if os.environ.get("CI") != "true" and not (chromium and find_spec("playwright")):
        pytest.skip("needs Chromium and Playwright: run .ci/install-browser-tools")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
