"""The server's play modes, by the numbers that monitors and binary logs use."""

_NAMES = """before_kick_off time_over play_on kick_off_ kick_in_ free_kick_ corner_kick_ goal_kick_ goal_ drop_ball
offside_ penalty_kick_ first_half_over pause human_judge foul_charge_ foul_push_ foul_multiple_attack_ foul_ballout_
back_pass_ free_kick_fault_ catch_fault_ indirect_free_kick_ penalty_setup_ penalty_ready_ penalty_taken_ penalty_miss_
penalty_score_ illegal_defense_"""

MODES = dict(
    enumerate((name + side for name in _NAMES.split() for side in ("lr" if name.endswith("_") else [""])), start=1)
)
FIRST_MODE = MODES[1]


def mode_name(number: int) -> str:
    """A mode that this table lacks is taken for a break in play."""
    return MODES.get(number, "pause")
