"""The manual's links lead somewhere, and its examples and those of the docstrings run."""

import doctest
import re
from importlib import import_module

import pytest

from tests.support.data import ROOT
from tests.test_layout import FLOORS, files

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
API = ROOT / "docs" / "api.md"
WITH_EXAMPLES = [path for path in files(*FLOORS) if path.suffix == ".py" and b">>> " in path.read_bytes()]


def named(path):
    return str(path.relative_to(ROOT))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_lead_somewhere(page):
    broken = [(to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {to for to, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}


def test_the_api_reference_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("launch", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    examples = doctest.DocTestParser().get_doctest(API.read_text().replace("```", ""), {}, API.name, str(API), 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert (failed, attempted > 20) == (0, True)


@pytest.mark.parametrize("floor", FLOORS)
def test_the_api_reference_has_every_exported_name(floor):
    package = import_module(f"playtell.{floor}")
    assert all(getattr(package, name) for name in package.__all__)
    assert [name for name in package.__all__ if not re.search(rf"`{name}\b", API.read_text())] == []


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=named)
def test_a_docstring_example_runs(path):
    name = ".".join(("playtell", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__")
    failed, attempted = doctest.testmod(import_module(name), verbose=False)
    assert (failed, attempted > 0) == (0, True)
