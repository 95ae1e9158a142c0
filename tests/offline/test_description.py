from playtell.games.soccer import Soccer
from playtell.models.learned.play import Play, Step
from playtell.models.playbook import Playbook
from playtell.offline.description import summary, titles


def shot(name, action, y):
    return Play(name, [Step(action, "C-FW", (40, y), (52, 0), {action: 2}, {"C-FW": 2})], 15, "", 2, [])


def test_titles_say_only_as_much_as_tells_them_apart():
    plays = [shot("P1", "successful_shot", 0), *(shot(f"P{n}", "unsuccessful_shot", 0) for n in (2, 3))]
    assert list(titles(Soccer(), Playbook("soccer", ["A"], plays=plays)).values()) == [
        "A shot by the centre forward (shot that scores)",
        "A shot by the centre forward (shot that fails) (P2)",
        "A shot by the centre forward (shot that fails) (P3)",
    ]
    wide = [plays[0], shot("P2", "successful_shot", 15)]
    assert ", from the right of the box to" in titles(Soccer(), Playbook("soccer", ["A"], plays=wide))["P2"]


def test_a_playbook_of_one_outcome_says_so():
    assert "only those that led to a goal" in summary(Playbook("soccer", ["A"], outcome="goal"))[0]
