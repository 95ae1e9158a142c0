from contextlib import closing

import pytest

from playtell.live.views.dashboard import Dashboard
from playtell.models.runtime.registry import load_game
from tests.support.browser import chromium, opened


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page


@pytest.fixture
def game():
    return "soccer"


@pytest.fixture
def view(game, page):
    with closing(Dashboard(load_game(game), port=0)) as dashboard:
        page.goto(dashboard.url)
        yield dashboard
