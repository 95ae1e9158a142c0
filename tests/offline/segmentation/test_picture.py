from xml.etree import ElementTree

from playtell.launch.commands.scouting.segment import segment
from playtell.offline.segmentation.picture import group_colour
from tests.support import tracks


def test_no_two_groups_share_a_colour():
    assert len({group_colour(group) for group in range(40)}) == 40


def test_the_picture_names_the_teams_the_groups_and_the_users_ids(tmp_path, capsys):
    log = tracks.saved(tmp_path, [tracks.marched(roads=(tracks.NORTH, tracks.SOUTH))]) / "game-0.csv"
    segment(log, output=tmp_path / "groups.svg", groups=3)
    words = [node.text for node in ElementTree.parse(tmp_path / "groups.svg").iterfind(".//{*}text")]
    assert any(text.startswith("Blue v Red: 3 groups, time 0 to ") for text in words)
    assert {"Blue", "Red", "101", "503"} <= set(words)
    assert [text[:8] for text in words if text.startswith("Group")] == ["Group 1:", "Group 2:", "Group 3:"]
    assert "Blue 501" in capsys.readouterr().out
