from playtell.games.soccer import Soccer
from playtell.offline.audit import Audit, audit, coached_side
from tests.support.data import soccer_match, truth_rows


def advice(cycle, receiver, wire='(say (freeform "(tell 1 t100 k7 r{}>50)"))'):
    return {"type": "advice", "side": "r", "time": cycle - 1, "cycle": cycle, "wire": wire.format(receiver)}


def test_advice_is_scored_by_when_it_was_said_and_by_who_got_the_ball():
    """The left team's first four restarts are kicked in cycles 492, 612, 762 and 971, to its 2, 9, 8 and 5."""
    said = [advice(400, 6), advice(485, 2), advice(492, 11), advice(612, 9), advice(700, 3), advice(760, 8)]
    said.append(advice(900, 4, "(say (info (100 (true) (do opp {{2}} (bto {{{}}})))))"))
    frames = [frame for frame in soccer_match().frames() if 300 < frame.time < 1100]
    entries = [*((frame, []) for frame in frames), (None, said)]
    result = audit(Soccer(), entries, coached_side(entries))
    assert [restart[:4] for restart in result.restarts] == [
        ("free_kick", 492, [(400, 6), (485, 2)], 2),
        ("free_kick", 612, [], 9),
        ("free_kick", 762, [(700, 3), (760, 8)], 8),
        ("goal_kick", 971, [(900, 4)], 5),
    ]
    assert result.report().splitlines()[:4] == [
        "Advised in time: 3 of 4 restarts (75%), the first advice a median of 71 cycles before the kick and the last 7",
        "Advised restarts that led to a pass: 3",
        "  The last advice named the receiver: 2 (67%)",
        "  The advice as of 5 cycles before the kick did: 1 (33%)",
    ]
    assert result.freeform == 6


def test_the_receivers_of_a_whole_match_are_the_reference_events():
    passes = {(int(row["time"]), int(row["receiver"])) for row in truth_rows("pass")}
    entries = [(frame, []) for frame in soccer_match().frames()]
    restarts = (audit(Soccer(), entries, 0) + audit(Soccer(), entries, 1)).restarts
    received = {(restart.kick, restart.receiver) for restart in restarts if restart.receiver}
    assert len(received) > 30 and received <= passes


def test_a_match_without_restarts_says_so():
    assert Audit().report().startswith("The opponents took no restart")
