"""Headless Chromium: the one named by PLAYTELL_CHROMIUM, or else the one on PATH."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

SCREENS = {"phone": (390, 844), "tablet": (768, 1024), "laptop": (1366, 768), "projector": (1920, 1080)}
LEGIBILITY = Path(__file__).with_name("legibility.js")


@contextmanager
def chromium():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = os.environ.get("PLAYTELL_CHROMIUM") or next(found, None)
    if not path:
        pytest.skip("needs Chromium on PATH, or named by PLAYTELL_CHROMIUM")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def opened(browser, **options):
    """A page in which no script may fail. Its `illegible()` lists the text that is cut or overlaps other text."""
    page, errors = browser.new_page(**{"viewport": {"width": 1366, "height": 768}} | options), []
    page.add_init_script(path=LEGIBILITY)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: errors.append(dialog.message) or dialog.dismiss())
    yield page
    page.close()
    assert not errors


def resize(page, screen):
    page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page
