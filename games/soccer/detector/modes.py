"""Play modes as numbers: twice the phase, plus 1 if the mode names the right side."""

from functools import lru_cache

(
    PLAY_ON,
    KICK_OFF,
    KICK_IN,
    FREE_KICK,
    CORNER_KICK,
    GOAL_KICK,
    INDIRECT_FREE_KICK,
    PENALTY_KICK,
    GOALIE_CATCH,
    GOAL,
    FOUL,
    STOPPAGE,
    BREAK,
) = range(13)
"""The phases before GOAL are play. GOALIE_CATCH is the free kick that a goalkeeper takes from the hands."""

SETTINGS = (
    "",
    "kick_off",
    "kick_in",
    "free_kick",
    "corner_kick",
    "goal_kick",
    "indirect_free_kick",
    "penalty_kick",
    "goalie_catch",
)

_STOPPAGES = ("offside", "foul_", "back_pass", "free_kick_fault", "catch_fault", "illegal_defense", "time_over")
_PHASES = {"play_on": PLAY_ON, "drop_ball": PLAY_ON, "goal": GOAL, "foul_charge": FOUL} | {
    SETTINGS[phase]: phase for phase in range(KICK_OFF, GOALIE_CATCH)
}


@lru_cache(256)
def mode_code(mode: str) -> int:
    name = mode[:-2] if mode.endswith(("_l", "_r")) else mode
    return 2 * _PHASES.get(name, STOPPAGE if name.startswith(_STOPPAGES) else BREAK) + mode.endswith("_r")
