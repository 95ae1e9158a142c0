"""Headless Chromium: the one named by PLAYTELL_CHROMIUM, or else the one on PATH."""

import os
import shutil
from contextlib import contextmanager

import pytest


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
