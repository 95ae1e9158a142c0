"""Following a match frame by frame, and turning it into features on request."""

import math

import numpy as np
from numpy.typing import NDArray

from ....models import frame
from ....models.action import Scene
from ....models.frame import Floats
from ....models.learned.forecast_model import View, Watcher
from ....models.runtime.kernels import compiled
from .. import pitch
from .candidates import GAVE, HOME_X, HOME_Y, RECEIVED, UNTOUCHED, candidate_features
from .options import pass_options
from .races import PRESENT, Table
from .situation import PAST, situation
from .state import state_features

PASSES = ("pass_to_player", "pass_to_space")
SHOTS = ("successful_shot", "unsuccessful_shot")
RESTARTS = ("kick_in", "corner_kick", "goal_kick")
FRAMES, TERRITORY, NEAR_GOAL, SHOTS_TAKEN, PASSES_MADE, BALLS_LOST = range(6)
"""A side's tallies in this match."""


class SoccerWatcher(Watcher):
    def __init__(self) -> None:
        self._agents = np.zeros((PAST, 2, pitch.PLAYERS, pitch.COLUMNS), np.float32)
        self._balls = np.zeros((PAST, 4), np.float32)
        self._records = np.zeros((2, pitch.PLAYERS, RECEIVED + pitch.PLAYERS))
        self._records[:, :, UNTOUCHED] = 1000
        self._tallies = np.zeros((2, 6))
        self._count = self._held_since = self._won_at = self._mode_since = 0
        self._holder: tuple[int, int] | None = None
        self._mode = ""
        self._owner: int | None = None
        _tally(self._agents[0], self._balls[0], self._records.copy(), self._tallies.copy())

    def observe(self, scene: Scene) -> None:
        self._count += 1
        slot = self._count % PAST if self._count > 1 else slice(None)
        self._agents[slot], self._balls[slot] = scene.frame.agents, scene.frame.objects[0]
        if scene.frame.mode != self._mode:
            self._mode, self._mode_since = scene.frame.mode, self._count
        if scene.holder != self._holder:
            self._change_hands(scene.holder)
        self._owner = next(iter(scene.chains.values()), None)
        if self._mode == "play_on":
            _tally(self._agents[self._count % PAST], self._balls[self._count % PAST], self._records, self._tallies)
        for action in scene.settled:
            if action.name in PASSES and action.target:
                self._records[action.side, action.target - 1, RECEIVED + action.agent - 1] += 1
                self._tallies[action.side, PASSES_MADE] += 1
            elif action.name in SHOTS:
                self._tallies[action.side, SHOTS_TAKEN] += 1
            elif action.name == "miss_intercepted":
                self._tallies[action.side, BALLS_LOST] += 1

    def view(self, side: int) -> View:
        story = np.array([*self._phase(side), *_form(self._tallies[side]), *_form(self._tallies[1 - side])])
        return View(*_view(self._agents, self._balls, self._count % PAST, side, self._records[side], story))

    def _change_hands(self, holder: tuple[int, int] | None) -> None:
        self._records[:, :, GAVE] = 0
        if holder and self._holder and holder[0] == self._holder[0]:
            self._records[holder[0], self._holder[1] - 1, GAVE] = 1
        else:
            self._won_at = self._count
        self._holder, self._held_since = holder, self._count

    def _phase(self, side: int) -> tuple[float, ...]:
        stopped = self._mode != "play_on"
        ours = self._owner == side
        return (
            ours,
            self._owner == 1 - side,
            stopped,
            stopped and ours,
            *(ours and self._mode.startswith(restart) for restart in RESTARTS),
            stopped * min(self._count - self._mode_since, 100),
            math.exp((self._mode_since - self._count) / 15),
            math.exp((self._held_since - self._count) / 10),
            math.exp((self._won_at - self._count) / 25),
        )


def _form(tally: Table) -> tuple[float, ...]:
    """How well a side has played so far. Each figure starts at an average team's, and moves as evidence comes."""
    frames, territory, near_goal, shots, passes, lost = tally.tolist()
    return (
        territory / (frames + 400),
        math.log((shots + 1.5) / (frames + 900) * 600),
        math.log((shots + 2) / (near_goal + 150) * 75),
        (passes + 10) / (passes + lost + 14),
    )


@compiled()
def _tally(agents: Floats, ball: Floats, records: Table, tallies: Table) -> None:
    for side in range(2):
        forward, team = 1.0 - 2.0 * side, agents[side]
        x, y = forward * ball[frame.X], ball[frame.Y]
        tallies[side, FRAMES] += 1
        tallies[side, TERRITORY] += x
        tallies[side, NEAR_GOAL] += math.hypot(pitch.HALF_LENGTH - x, y) < 25
        count = centre_x = centre_y = 0.0
        for player in team:
            count += player[frame.PRESENT]
            centre_x, centre_y = centre_x + player[frame.X], centre_y + player[frame.Y]
        rate = 1 / min(tallies[side, FRAMES], 1000.0)
        for row in range(len(team)):
            player, record = team[row], records[side, row]
            if player[frame.PRESENT]:
                record[HOME_X] += rate * (forward * (player[frame.X] - centre_x / count) - record[HOME_X])
                record[HOME_Y] += rate * (forward * (player[frame.Y] - centre_y / count) - record[HOME_Y])
                near = math.hypot(player[frame.X] - ball[frame.X], player[frame.Y] - y) < 4.5
                record[UNTOUCHED] = 0 if player[pitch.KICK] and near else record[UNTOUCHED] + 1


@compiled()
def _view(
    agents: Floats, balls: Floats, newest: int, side: int, records: Table, story: Table
) -> tuple[Floats, Floats, NDArray[np.bool_], Table, Table]:
    now = situation(agents, balls, newest, side)
    options = pass_options(now.own, now.opponents, now.first, now.x, now.y, now.offside)
    axes = np.array([1.0 - 2.0 * side, (1.0 - 2.0 * side) * now.mirror])
    places, present = np.zeros((pitch.PLAYERS, 2)), np.zeros(pitch.PLAYERS, np.bool_)
    for row in range(pitch.PLAYERS):
        present[row] = now.own[row, PRESENT] > 0
        x, y = (now.x, now.y) if row == now.first else (now.own[row, frame.X], now.own[row, frame.Y])
        places[row, 0], places[row, 1] = axes[0] * x, axes[1] * y
    return state_features(now, options, story), candidate_features(now, options, records), present, places, axes
