"""A scene as facts for rules: the place and speed of the ball and of each role, and how each stands to the ball."""

from functools import cache
from math import hypot

from ...models.action import Scene
from ...models.frame import PRESENT
from ...models.taxonomy import Fact
from .areas import area, lane
from .pitch import KICKABLE_MAX

TIGHT, SHORT, MEDIUM = 3.0, 8.0, 20.0
"""The metres from the ball at which these distances end."""
LEVEL = 2.0
PLAYER_SPEEDS = (0.04, 0.2)
BALL_SPEEDS = (0.1, 1.2)
"""The velocities at which Still and Slow end. A frame's velocity is after decay: a sprint shows as about 0.4."""
APPROACH = 0.1


class _Facts(dict[str, Fact]):
    """The facts of one kind about one subject, each made once."""

    def __init__(self, party: str, subject: str, kind: str) -> None:
        self.about = (party, subject, kind)

    def __missing__(self, concept: str) -> Fact:
        return self.setdefault(concept, Fact(*self.about, concept))


@cache
def _about(party: str, subject: str) -> tuple[_Facts, ...]:
    return tuple(_Facts(party, subject, kind) for kind in ("position", "speed", "relation"))


def facts(scene: Scene, side: int) -> list[Fact]:
    """The situation in `side`'s own view. Two players of one role can give the same fact twice."""
    sign = -1.0 if side else 1.0
    ball_x, ball_y, vx, vy = (sign * value for value in scene.frame.objects[0].tolist())
    position, speed, _ = _about("", "Ball")
    found = [position[area(ball_x, ball_y)], position[lane(ball_y)], speed[_speed(vx, vy, BALL_SPEEDS)]]
    teams = (sign * scene.frame.agents[:, :, : PRESENT + 1]).tolist()
    for party, team in (("own", side), ("opponent", 1 - side)):
        for role, (x, y, vx, vy, _, present) in zip(scene.roles[team], teams[team], strict=True):
            if not present:
                continue
            position, speed, relation = _about(party, role)
            dx, dy = ball_x - x, ball_y - y
            gap, closing = hypot(dx, dy), vx * dx + vy * dy
            found += (position[area(x, y)], position[lane(y)], speed[_speed(vx, vy, PLAYER_SPEEDS)])
            if gap <= KICKABLE_MAX:
                found.append(relation["Has-ball"])
                continue
            found.append(relation[_distance(gap)])
            found.append(relation["Back" if dx > LEVEL else "Front" if dx < -LEVEL else "Level"])
            if abs(closing) > APPROACH * gap:
                found.append(relation["Incoming" if closing > 0 else "Outgoing"])
    return found


def _distance(gap: float) -> str:
    if gap > SHORT:
        return "Long-distance" if gap > MEDIUM else "Medium-distance"
    return "Short-distance" if gap > TIGHT else "Tight"


def _speed(vx: float, vy: float, limits: tuple[float, float]) -> str:
    speed = hypot(vx, vy)
    if speed < limits[1]:
        return "Still" if speed < limits[0] else "Drifting"
    return "Advancing" if 2 * vx > speed else "Retreating" if 2 * vx < -speed else "Traversing"
