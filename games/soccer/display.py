"""Soccer for people: halves, shoot-outs and the parts of the pitch that a coach speaks of."""

import numpy as np

from ...models.action import Action
from ...models.display import Display, Headings, Standing
from ...models.frame import Doubles, Frame, Point, X, Y
from ...models.message import SIDES
from .areas import BOX_EDGE, MIDFIELD_HALF_WIDTH, THIRD
from .pitch import BOX_HALF_WIDTH, GOAL_HALF_WIDTH, HALF_LENGTH
from .wording import word

HALVES = {1: "1st half", 2: "2nd half"}
PHASES = {
    "before_kick_off": "before kick-off",
    "time_over": "full time",
    "foul_charge": "foul",
    "penalty_setup": "penalty",
    "penalty_ready": "penalty",
    "penalty_taken": "penalty",
    "penalty_score": "penalty scored",
    "penalty_miss": "penalty missed",
}
CENTRES = ("in front of their own box", "in central midfield", "in front of the opponents' box")
FLANKS = ("on their defensive {}", "on their {} in midfield", "on their attacking {}")
LOSSES = ("miss_intercepted", "miss_sideline", "miss_goal_line", "miss_corner")


class SoccerDisplay(Display):
    point, clock, agent, object, length, tiebreak = "goal", "cycle", "player", "ball", "m", "shoot-out"
    headings = Headings("How they score", "How they concede", "Where they lose the ball")
    rear = -HALF_LENGTH

    def standing(self, frame: Frame, before: Standing | None) -> Standing:
        """A half begins with any kick-off that follows no goal, so halves may be of any length."""
        before = before or Standing(began=frame.time <= 1)
        name, side = _split(frame.mode)
        period = before.period + (before.began and name == "kick_off" and _split(before.mode)[0] != "goal")
        tiebreak = _shoot_out(frame, before)
        stage = "Shoot-out" if tiebreak else HALVES.get(period, "Extra time" if period else "")
        left, right = tiebreak or frame.score
        over = name == "time_over"
        winner = int(right > left) if over and left != right else None
        phase = PHASES.get(name) or word(name)
        return Standing(frame.mode, before.began, period, stage, phase, side, tiebreak, over, winner)

    def area(self, point: Point) -> str:
        x, y = point
        if abs(x) >= BOX_EDGE and abs(y) <= BOX_HALF_WIDTH:
            return "in the opponents' box" if x > 0 else "in their own box"
        third = 0 if x < -THIRD else 2 if x > THIRD else 1
        return CENTRES[third] if abs(y) <= MIDFIELD_HALF_WIDTH else FLANKS[third].format("left" if y < 0 else "right")

    def is_loss(self, action: Action) -> bool:
        return action.name in LOSSES

    def line(self, xs: Doubles) -> Doubles:
        """The second-last player, as for offside."""
        return np.sort(xs, axis=1)[:, 1]


def _split(mode: str) -> tuple[str, int | None]:
    name, _, letter = mode.rpartition("_")
    return (name, SIDES.index(letter)) if letter in SIDES else (mode, None)


def _shoot_out(frame: Frame, before: Standing) -> tuple[int, int] | None:
    """The server goes straight from the deciding kick to `time_over`, so there the ball tells how it ended."""
    (name, side), (earlier, taker) = _split(frame.mode), _split(before.mode)
    if not before.tiebreak:
        return (0, 0) if name == "penalty_setup" else None
    if name == "time_over" and earlier == "penalty_taken":
        ball = frame.objects[0]
        scorer = taker if abs(ball[X]) > HALF_LENGTH and abs(ball[Y]) < GOAL_HALF_WIDTH else None
    else:
        scorer = side if name == "penalty_score" else None
    return before.tiebreak[0] + (scorer == 0), before.tiebreak[1] + (scorer == 1)
