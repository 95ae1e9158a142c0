from contextlib import closing

import pytest

from playtell.live.views.dashboard import Dashboard
from playtell.models.runtime.registry import load_game
from tests.support.pages.browser import browser, page

__all__ = ["browser", "page"]


@pytest.fixture
def game():
    return "soccer"


@pytest.fixture
def view(game, page):
    with closing(Dashboard(load_game(game), port=0)) as dashboard:
        page.goto(dashboard.url)
        yield dashboard
