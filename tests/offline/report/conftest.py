from tests.support.pages.browser import browser, page

__all__ = ["browser", "page"]
