"""Following a match frame by frame, and turning it into features on request."""

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT
from ....models.learned.forecast_model import View, Watcher
from ..detector.modes import KICK_OFF, PLAY_ON, mode_code
from ..pitch import COLUMNS, PLAYERS
from . import records
from .candidates import describe_passes, describe_players
from .lanes import new_lanes, weigh_lanes
from .memory import remember, tally
from .options import choose_passes, follow_on, list_passes
from .plans import SHOTS, ball_x
from .records import GRID, PAST, PLAYER_FEATURES, STATE_FEATURES
from .situation import situate
from .state import describe_match, describe_play

PASSES = ("pass_to_player", "pass_to_space")
IMMINENT = 4
"""A side is about to act if it can reach the ball in this many cycles, and not much later than the opponents."""
OUTRUN = 2
USUAL_EFFORT = 0.2
LONG_AGO = 1000.0


class SoccerWatcher(Watcher):
    def __init__(self) -> None:
        self._rings = np.zeros((PAST, 2, PLAYERS), records.PLAYER), np.zeros(PAST, records.BALL)
        self._forms = np.zeros(2, records.FORM)
        self._habits = np.zeros((2, PLAYERS), records.HABIT)
        self._habits["untouched"], self._habits["effort"], self._habits["exertion"] = LONG_AGO, *[USUAL_EFFORT] * 2
        self._usual = np.zeros((2, PLAYERS, len(records.USUAL_TABLES), *GRID), records.USUAL)
        self._sides = [(self._habits[side], self._habits[1 - side], self._usual[side]) for side in (0, 1)]
        self._stories, self._now = np.zeros(1, records.STORY), np.zeros(1, records.SITUATION)
        self._story, self._situation, self._lanes = self._stories[0], self._now[0], new_lanes()
        self._whole, self._each = np.zeros(1, STATE_FEATURES), np.zeros(PLAYERS, PLAYER_FEATURES)
        self._features = self._whole.view(np.float32), self._each.view(np.float32).reshape(PLAYERS, -1)
        self._players, self._balls = (ring.copy() for ring in self._rings)
        self._teams = self._players[0, 0], self._players[0, 1]
        self._options = np.zeros(PLAYERS, records.OPTION)
        self._agents, self._objects = np.zeros((2, PLAYERS, COLUMNS), np.float32), np.zeros((1, 4), np.float32)
        self._waits = self._forms["wait"]
        self._count = self._time = self._age = 0
        self._restart = KICK_OFF
        """The phase of the last stoppage."""
        self._mode, self._open = "", False
        self._holder: tuple[int, int] | None = None
        self._chain: tuple[int, int] | None = None
        self._story["owner"] = -1
        remember(self._agents, self._objects, *self._rings, self._forms, 0)
        tally(*self._rings, self._forms.copy(), self._habits, self._usual, 0)

    def observe(self, scene: Scene) -> None:
        frame, story = scene.frame, self._story
        self._count += 1
        self._agents[...], self._objects[...], self._time = frame.agents, frame.objects, frame.time
        for slot in range(PAST) if self._count == 1 else (self._count % PAST,):
            remember(self._agents, self._objects, *self._rings, self._forms, slot)
        if frame.mode != self._mode:
            self._mode, self._open = frame.mode, mode_code(frame.mode) // 2 == PLAY_ON
            story["phase"], story["mode_since"] = mode_code(frame.mode) // 2, self._count
            self._forms["goals"] = frame.score
            self._restart = self._restart if self._open else story["phase"]
        if scene.holder != self._holder:
            self._change_hands(scene.holder)
        if self._open:
            tally(*self._rings, self._forms, self._habits, self._usual, self._count % PAST)
        for action in scene.settled:
            form, habits = self._forms[action.side], self._habits[action.side]
            if action.name in PASSES and action.target:
                habits["received_from"][action.target - 1, action.agent - 1] += 1
                habits["received"][action.target - 1] += 1
                habits["given"][action.agent - 1] += 1
                if action.setting and not story["possession_passes"]:
                    habits["received_at"][action.target - 1, self._restart] += 1
                form["passes"] += 1
                story["possession_passes"] += 1
            elif action.name in SHOTS:
                form["shots"] += 1
            elif action.name == "miss_intercepted":
                form["lost"] += 1
        if (chain := next(iter(scene.chains.items()), None)) != self._chain:
            self._chain, self._age, story["possession_passes"] = chain, 0, 0
            story["owner"], story["from_restart"] = chain[1] if chain else -1, bool(scene.setting)
            story["may_counter"] = bool(chain and not scene.setting and ball_x(scene, chain[1]) < 0)
        self._age += not scene.setting

    def about_to_act(self, side: int) -> bool:
        if not self._open:
            return self._chain is not None and self._chain[1] == side and self._waits[side] <= IMMINENT
        return self._waits[side] <= min(IMMINENT, self._waits[1 - side] + OUTRUN)

    def view(self, side: int) -> View:
        now, players, balls, options, lanes = self._now, self._players, self._balls, self._options, self._lanes
        story, (own, opponents), (state, agents) = self._story, self._teams, self._features
        story["frame"], story["time"], story["possession_age"] = self._count, self._time, self._age
        self._situation["restart"] = story["phase"] if story["owner"] == side else PLAY_ON
        state.fill(0)
        agents.fill(0)
        places = np.empty((PLAYERS, 2))
        axes = situate(*self._rings, self._forms, self._count % PAST, side, now, players, balls, places)
        count = list_passes(now, own, lanes)
        weigh_lanes(lanes, count, opponents)
        count = choose_passes(now, own, lanes, count, options)
        weigh_lanes(lanes, count, opponents)
        follow_on(now, lanes, count, options)
        describe_players(now, players, balls, *self._sides[side], self._each)
        describe_passes(now, players, balls, options, self._each)
        describe_play(now, players, balls, options, self._whole)
        describe_match(self._stories, self._forms, self._habits, side, self._whole)
        return View(state.copy(), agents.copy(), self._agents[side, :, PRESENT] > 0, places, axes)

    def _change_hands(self, holder: tuple[int, int] | None) -> None:
        self._habits["gave"] = 0
        if holder and self._holder and holder[0] == self._holder[0]:
            self._habits["gave"][holder[0], self._holder[1] - 1] = 1
        else:
            self._story["owner_since"] = self._count
        self._holder, self._story["holder_since"] = holder, self._count
