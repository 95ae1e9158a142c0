import pytest

from playtell.models.errors import PlaytellError
from playtell.models.learned.plan import Repertoire, rename
from playtell.models.playbook import Playbook
from tests.support.commands import playtell
from tests.support.plans import PLANS, march, playbook, said


def copy():
    return Playbook.from_bytes(playbook().to_bytes())


def test_a_renamed_plan_is_announced_by_its_new_name_and_nothing_else_changes(tmp_path):
    playbook().save(path := tmp_path / "red.playbook")
    assert "2. Zange: two groups" in playtell("rename", path, 2, "Zange").stderr
    places = march(100, PLANS["pincer"])
    before, after = (said(places, "routes", book)[-9]["plans"] for book in (playbook(), Playbook.load(path)))
    assert after == {name.replace("pincer", "Zange"): p for name, p in before.items()}


@pytest.mark.parametrize(
    ("plan", "name", "error"),
    [
        ("9", "x", "has no plan `9`; it has: 1. hook; 2. pincer"),
        ("hook", "Rush", "already has a plan `Rush`"),
        ("hook", "unknown", "is kept for"),
        ("hook", "", "1 to 120 printable"),
        ("hook", "two\nlines", "1 to 120 printable"),
    ],
)
def test_a_bad_renaming_changes_nothing(plan, name, error):
    with pytest.raises(PlaytellError, match=error):
        rename(book := copy(), plan, name)
    assert book.to_bytes() == playbook().to_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda section: section.pop("lens"),
        lambda section: section["plans"].pop(),
        lambda section: section["lens"].update(speed=0.0),
        lambda section: section["lens"].update(size=[1e12, 1.0]),
        lambda section: section["templates"].update(states=section["templates"]["states"][..., 1:]),
        lambda section: section["templates"].update(limits="high"),
        lambda section: (it := section["plans"][0]["variants"][0]).update(tracks=it["tracks"][:, :1]),
    ],
)
def test_damaged_plans_are_refused(damage):
    damage((book := copy()).sections["plans"])
    with pytest.raises(PlaytellError, match="the plans in the playbook of Red are damaged"):
        Repertoire.of(book)
