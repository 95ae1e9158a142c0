from playtell.live.rcssserver.advice import Tactic, decode
from playtell.live.rcssserver.hearing.match_state import MatchState
from playtell.live.rcssserver.speaking.clang import Dialect
from playtell.live.rcssserver.speaking.notices import TACTIC, tactic_notice
from playtell.live.rcssserver.speaking.speaker import ACCEPTED, TOO_LATE, Speaker
from playtell.live.rcssserver.speaking.tactician import SECOND_LOOK, Tactician
from playtell.models.learned.tactic import SparredTactic
from playtell.models.playbook import Playbook

LOW = Tactic("low", {"depth": -5.0})


def test_it_follows_the_belief_about_the_opponent():
    sparred = Playbook("soccer", ["A"], tactic=SparredTactic(LOW.name, LOW.numbers, 2.0, 1.0, 3.0, 12))
    beliefs = [None, sparred, sparred, None, None, sparred, Playbook("soccer", ["B"])]
    notices = list(map(Tactician().update, beliefs))
    tactics = [notice and decode(notice.text).tactic for notice in notices]
    assert tactics == [None, LOW, None, Tactic(), None, LOW, Tactic()]
    assert notices[1].reason == "Tactic against A: low depth=-5"


def test_a_new_worker_that_finds_a_stranger_ends_the_tactic_of_the_last():
    notices = list(filter(None, map(Tactician().update, [None] * 2 * SECOND_LOOK)))
    assert [decode(notice.text).tactic for notice in notices] == [Tactic()]


def test_it_is_said_once_a_stoppage_until_accepted_and_the_default_only_after_another():
    situation = MatchState()
    situation.time, situation.listeners = 50, {2: range(7, 9)}
    speaker = Speaker(situation, Dialect.BASIC, 1.0)

    def stoppage(tactic, reply=ACCEPTED):
        situation.spell += 1
        speaker.notices.wanted[TACTIC] = tactic_notice(tactic, "A")
        said = speaker.announce()
        speaker.answer(reply)
        assert not speaker.announce()
        return [decode(wire).tactic for _, wire in said]

    assert stoppage(Tactic()) == []
    assert [stoppage(LOW, TOO_LATE), stoppage(LOW), stoppage(LOW)] == [[LOW], [LOW], []]
    assert [stoppage(Tactic()), stoppage(Tactic())] == [[Tactic()], []]
    assert speaker.budget.ours == 2
