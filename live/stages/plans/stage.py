"""The stage that says which plan each side is running, what comes next in it, and where its groups will go."""

from collections.abc import Iterable

import numpy as np

from ....models.action import Scene
from ....models.frame import Frame
from ....models.grouping import Courses, NextStep
from ....models.learned.plan import SECTION, UNKNOWN, Repertoire
from ....models.learned.plan_lens import Array, Look
from ....models.message import Message
from ....models.playbook import Playbook
from ..board import Board, Stage
from .courses import Navigator
from .force import Force
from .matcher import Belief, Matcher

TOLD = 0.5
"""What comes next is told once one variant has this much probability."""
PACE_MEMORY = 0.15
"""In extents. A side's speed on the march is averaged over about this much of its travel."""


class PlanStage(Stage):
    """Writes to the board at each sample, and says nothing itself."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._sides: dict[int, _Follower] = {}

    def update(self, scene: Scene) -> Iterable[Message]:
        board = self._board
        for side in board.sides if board.sampled else ():
            if side not in self._sides:
                self._sides[side] = _Follower(board, side, board.game.bundled_playbook(scene.frame.context, side))
            self._sides[side].update(scene.frame)
        return ()


class _Follower:
    """Follows one side, with whichever playbook it has at the moment."""

    def __init__(self, board: Board, side: int, bundled: Playbook | None) -> None:
        self._board, self._side, self._bundled = board, side, bundled
        self._needed = bundled is not None or any(SECTION in playbook.sections for playbook in board.library)
        self._force = Force(board.game, side)
        self._playbook: Playbook | None = None
        self._reading: _PlanReading | None = None

    def update(self, frame: Frame) -> None:
        if not self._needed:
            return
        board, side = self._board, self._side
        look = self._force.update(frame, board.groups)
        own = board.playbook(side)
        playbook = own if own and SECTION in own.sections else self._bundled
        if playbook is not self._playbook:
            repertoire = Repertoire.of(playbook)
            self._playbook, self._reading = playbook, repertoire and _PlanReading(repertoire)
            board.plans[side], board.variants[side], board.next[side], board.courses[side] = {}, [], None, None
        if not (reading := self._reading) or not (seen := look.trust == 1).any():
            return
        belief = reading.update(look, self._force.span)
        board.plans[side] = dict(zip(reading.names, belief.plans.tolist(), strict=True))
        board.variants[side] = list(zip(belief.variants.tolist(), reading.variants, strict=True))
        board.next[side] = self._next(reading, belief, frame)
        board.courses[side] = self._courses(reading, belief, look, seen)

    def _next(self, reading: "_PlanReading", belief: Belief, frame: Frame) -> NextStep | None:
        likeliest = int(belief.variants.argmax())
        variant, state = reading.variants[likeliest], belief.states[likeliest]
        step = next((manoeuvre for manoeuvre in variant.manoeuvres if manoeuvre.state > state), None)
        if step is None or belief.variants[likeliest] < TOLD:
            return None
        game = self._board.game
        at = game.restore(self._side, step.at)
        wait = float(variant.clock[step.state] - variant.clock[state]) * reading.lens.speed / reading.pace
        place = game.place(frame.context, at)
        return NextStep(step.what, f"at {place}" if place else step.where, at, frame.time + max(wait, game.step))

    def _courses(self, reading: "_PlanReading", belief: Belief, look: Look, seen: Array) -> Courses:
        """The members of a group keep their places in it."""
        parties = np.unique(self._force.parties[seen], return_inverse=True)[1]
        shifts = reading.navigator.shifts(look.at(seen), parties, belief, reading.pace)
        places = look.place[seen, None] + shifts[parties]
        agents = np.full((len(seen), places.shape[1], 2), np.nan, np.float32)
        agents[seen, :, 0], agents[seen, :, 1] = self._board.game.restore(self._side, (places.real, places.imag))
        return Courses(reading.navigator.ahead.tolist(), agents, together=True)


class _PlanReading:
    """One side against one repertoire."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.lens, self.variants = repertoire.lens, repertoire.variants
        self.names = [*(plan.name for plan in repertoire.plans), UNKNOWN]
        self.navigator = Navigator(repertoire)
        self.pace = self.lens.speed
        self._matcher = Matcher(repertoire.templates)

    def update(self, look: Look, span: float) -> Belief:
        weights = self.lens.weights(look)
        self._matcher.update(self.lens.glance(look, weights, span))
        if travel := (travels := weights * look.travel).sum():
            speed = travels @ np.abs(look.velocity) / travel
            self.pace -= np.expm1(-travel / self.lens.extent / PACE_MEMORY) * (speed - self.pace)
        return self._matcher.belief()
