import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtell.live.rcssserver.hearing.match_state import MatchState
from playtell.live.rcssserver.hearing.parameters import PlayerType
from playtell.live.rcssserver.hearing.protocol import text_of
from playtell.live.rcssserver.squad.manager import Manager
from playtell.live.rcssserver.squad.opponents import OpponentTypes
from playtell.live.rcssserver.squad.sightings import Sighting, teams_in
from playtell.live.rcssserver.squad.stamina import Stamina
from tests.support.data import SYNCH, text_log
from tests.support.rcssserver.coaching import unreliable
from tests.support.rcssserver.server import script

LOGGED = re.compile(rb"\(\(([lr]) (\d+)\) (\d+) .*?\(s (\S+) \S+ \S+ (\S+)\)")


def follow(manager, situation, text):
    manager.hear(text)
    situation.hear(text)
    for snapshot in situation.see(text):
        manager.see(snapshot.text)


def managed(until, mangle=lambda datagram: [datagram]):
    """The manager of the capture's left team, and what the log has of each player then: his type and his reserve."""
    greeting, cycles = script(SYNCH)
    manager = Manager(situation := MatchState("CYRUS_base"))
    for datagram in [*greeting, *(part for cycle in cycles for whole in cycle for part in mangle(whole))]:
        if situation.time < until:
            follow(manager, situation, text_of(datagram))
    show = next(line for line in text_log().splitlines() if line.startswith(b"(show %d " % situation.time))
    return manager, {(side, int(n)): (int(kind), float(a) + float(b)) for side, n, kind, a, b in LOGGED.findall(show)}


@pytest.mark.parametrize("rate", [0, 0.1])
def test_the_opponents_types_are_those_of_the_log(rate):
    manager, truth = managed(500, unreliable(random.Random(2), rate))
    assert manager.opponents.known == {number: truth[b"r", number][0] for number in range(1, 12)}


def test_stamina_is_near_that_of_the_log():
    manager, truth = managed(590)
    spent = {number: 138600 - truth[b"l", number][1] for number in range(2, 12)}
    assert min(spent.values()) > 10000
    assert {number: 138600 - manager.stamina[number].reserve for number in spent} == pytest.approx(spent, rel=0.08)


def run(opponents, decay, start, steps=10):
    for x in range(start, start + steps):
        opponents.see({4: Sighting(complex(x, 0), complex(decay, 0), 0, False, False, False)})


def test_a_substitute_is_noticed_even_if_the_servers_word_is_lost():
    opponents = OpponentTypes({kind: PlayerType(kind, player_decay=0.4 + kind / 1000) for kind in range(3)})
    run(opponents, 0.401, 0)
    assert opponents.known == {4: 1}
    run(opponents, 0.402, 10)
    assert opponents.notice.text == "(pt ---C-------)"


def test_types_that_run_alike_are_not_guessed():
    opponents = OpponentTypes({kind: PlayerType(kind) for kind in range(3)})
    run(opponents, 0.4, 0)
    assert opponents.notice is None


class Match:
    """Eleven players who stand still. Type n has `step` less of the dash of type n - 1."""

    def __init__(self, step=0.005, **options):
        self.situation = MatchState("A")
        self.manager = Manager(self.situation, **options)
        kinds = [f"(player_type (id {n})(dash_power_rate {0.006 * (1 - step * n):.6f}))" for n in range(18)]
        self.hear("(init l ok)", *kinds)
        self.line_up = self.stoppage(0, "before_kick_off")

    def hear(self, *messages):
        for message in messages:
            follow(self.manager, self.situation, message.encode())

    def stoppage(self, time, mode="foul_charge_l", cards=None):
        """The changes that it asks for, which are granted."""
        cards = cards or {}
        team = "".join(f' ((p "A" {n}{" goalie" * (n == 1)}) {n} 9 0 0 0 0{cards.get(n, "")})' for n in range(1, 12))
        self.hear(f"(hear {time} referee {mode})", *[f"(see_global {time} ((g r) 0 0) ((b) 0 0 0 0){team})"] * 12)
        changes = [change.decode() for change in self.manager.changes()]
        self.hear(*changes, *(f"(ok {change[1:]}" for change in changes))
        return dict(tuple(map(int, change[:-1].split()[1:])) for change in changes)

    def tire(self, reserves):
        for number, reserve in reserves.items():
            self.manager.stamina[number] = Stamina(reserve, 0)


def test_the_fastest_types_go_to_the_striker_and_the_centre_backs_once():
    match = Match()
    assert match.line_up == {1: 0, 11: 1, 2: 2, 3: 3, 10: 4, 9: 5, 6: 6, 4: 7, 5: 8, 7: 9, 8: 10}
    assert match.stoppage(0, "before_kick_off") == {}
    assert Match(substitutes=False).line_up == {}


def test_the_most_tired_are_replaced_but_not_before_half_time_or_for_the_last_few_cycles():
    match = Match()
    match.tire({6: 3000, 7: 1000, 8: 20000, 9: 4000, 10: 5000, 1: 0})
    assert match.stoppage(2700) == {}
    assert match.stoppage(5600, "play_on") == {}
    assert match.stoppage(5601) == {7: 11, 6: 12, 9: 13}
    assert match.stoppage(5700) == {}
    late = Match()
    late.tire({7: 1000})
    assert late.stoppage(5990) == {}
    assert late.stoppage(6000, "time_extended") == {7: 11}


def test_a_booked_player_is_replaced_unless_the_bench_is_far_slower():
    assert Match().stoppage(900, cards={3: " y", 1: " y", 5: " r"}) == {3: 11}
    assert Match(step=0.02).stoppage(900, cards={3: " y", 8: " k y"}) == {8: 11}


def test_cards_leave_the_last_substitution_for_a_tired_player():
    match = Match()
    assert match.stoppage(900, cards={3: " y", 4: " y", 5: " y"}) == {3: 11, 4: 12}
    match.tire({9: 1000})
    assert match.stoppage(5601, cards={5: " y"}) == {9: 13}


def test_a_type_that_has_left_the_pitch_does_not_return():
    match = Match()
    assert match.stoppage(900, cards={3: " y"}) == {3: 11}
    assert match.stoppage(1900, cards={2: " y"}) == {2: 12}


@given(st.integers(0, 400), st.binary(max_size=6), st.integers(0, 6))
def test_a_garbled_snapshot_gives_only_players_who_can_be(at, junk, removed):
    text = "".join(f' ((p "{t}" {n}) 1.5 -2 1e-05 0.1 90 -3 k)' for t in "AB" for n in range(7, 12)).encode()
    for team in teams_in(text[:at] + junk + text[at + removed :], "A"):
        assert all(1 <= number <= 11 and abs(player.place) < 2000 for number, player in team.items())
