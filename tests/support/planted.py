"""Made-up tracks whose groups are known, and a game with no rules to carry them."""

import numpy as np

from playtell.models.action import Scene
from playtell.models.frame import COLUMNS, PRESENT, Frame
from playtell.models.game import Game
from playtell.models.grouping import Grouping
from playtell.models.scenery import Scenery


def squad(size, samples, *waypoints, seed=0):
    """[sample, agent, 2] for agents who keep within about 0.3 of a path through waypoints of (sample, x, y)."""
    when, x, y = np.array(waypoints, float).T
    path = np.column_stack([np.interp(np.arange(samples), when, axis) for axis in (x, y)])
    random = np.random.default_rng(seed)
    return path[:, None] + random.normal(0, 0.12, (size, 2)) + random.normal(0, 0.02, (samples, size, 2))


def scenes_of(positions, events=None, breaks=()):
    """Even agents are on the left and odd ones on the right. `events` are by index, and `breaks` are not play."""
    scenes = []
    for index, places in enumerate(positions):
        by_side = places.reshape(-1, 2, 2).transpose(1, 0, 2)
        agents = np.zeros((2, len(places) // 2, COLUMNS), np.float32)
        agents[..., :2], agents[..., PRESENT] = np.nan_to_num(by_side), np.isfinite(by_side[..., 0])
        frame = Frame(index, "play_on", ("Ants", "Bees"), (0, 0), agents, np.zeros((0, 4), np.float32))
        scenes.append(Scene(index, frame, index not in breaks, ((), ()), (), (), {}, (events or {}).get(index, ())))
    return scenes


class Planted(Game):
    name = "planted"
    recognises = parse = detector = facts = None

    def __init__(self, **settings):
        self.grouping = Grouping(**{"sigma": 1.0, "window": 12, **settings})

    def scenery(self, context):
        return Scenery((-5, -5, 25, 15))
