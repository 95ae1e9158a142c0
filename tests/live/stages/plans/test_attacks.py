from functools import cache

import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.games.soccer.forecast.plans import PLANS
from playtell.live.recognizer import Recognizer
from playtell.models.learned.plan import Repertoire
from tests.support.attacks import announcements
from tests.support.commands import of_type
from tests.support.data import demo_playbooks, soccer_match


@cache
def messages():
    recognizer = Recognizer(Soccer(), demo_playbooks())
    return [message for frame in soccer_match().frames() for message in recognizer.update(frame)]


@pytest.mark.parametrize("side", "lr")
def test_a_coach_is_told_little_and_in_short_sentences(side):
    said = of_type(messages(), "strategy", side=side)
    assert 30 < len(said) <= 100 and max(len(message["text"]) for message in said) < 260
    assert all(message["plans"].keys() == set(PLANS) for message in said if message["plans"])


def test_attacks_are_announced_by_the_teams_own_names_and_most_arrive():
    teams = soccer_match().teams
    names = {book.team: {plan.name for plan in Repertoire.of(book).plans} for book in demo_playbooks()}
    told = [message for message in of_type(messages(), "strategy") if message["attack"]]
    assert all(message["attack"]["name"] in names[teams["lr".index(message["side"])]] for message in told)
    (left, arrivals), (right, more) = (announcements(Soccer(), soccer_match(), told, side) for side in (0, 1))
    true = [it for it in left + right if it.arrived]
    assert len(true) > 0.7 * len(left + right) and len(true) > 0.7 * (arrivals + more)
    assert np.median([it.lead for it in true]) >= 10
    assert np.mean([it.place_error for it in true]) < np.mean([it.ball_error for it in true])


def test_routes_cover_the_players_and_the_ball_for_twenty_cycles():
    frames = {frame.time: frame for frame in soccer_match().frames()}
    for message in of_type(messages(), "routes", side="r")[100::100]:
        (ball,), now = message["objects"], message["time"]
        assert sorted(member for group in message["groups"] for member in group["members"]) == [*range(1, 12)]
        assert all(
            route[0][0] == now <= route[-1][0] - 20 for route in [ball, *(g["route"] for g in message["groups"])]
        )
        if frames[now].mode == "play_on" == frames[now - 1].mode:
            assert np.allclose(ball[0][1:], frames[now].objects[0, :2], atol=0.01)
