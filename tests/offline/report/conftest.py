import pytest

from tests.support.browser import chromium, opened


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page
