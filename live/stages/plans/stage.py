"""The stage that says which plan each side is running, what comes next in it, and where its groups will go."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ....models.action import Scene
from ....models.frame import Frame
from ....models.grouping import Attacks, Courses, NextStep, Phase, Threat
from ....models.learned.plan import SECTION, UNKNOWN, Manoeuvre, Repertoire
from ....models.learned.plan_lens import Look
from ....models.message import Message
from ....models.playbook import Playbook
from ..board import Board, Stage
from .force import Force
from .matcher import Belief, Matcher
lazy from .courses import Navigator

TOLD = 0.5
"""What comes next is told once one variant has this much probability."""
WATCHED, IMMINENT, WITHDRAWN = 0.3, 0.65, 0.2
"""By the probability that it arrives: when an attack begins to be matched, is told, and is no longer."""
PACE_MEMORY = 0.15
"""In extents. A side's speed on the march is averaged over about this much of its travel."""


class PlanStage(Stage):
    """Writes to the board at each sample, and says nothing itself."""

    def __init__(self, board: Board) -> None:
        self._board, self._attacks = board, board.game.strategist().attacks
        self._bundled: list[Playbook | None] = []
        self._playbooks: list[Playbook | None] = [None, None]
        self._followers: list[_PlanFollower | _AttackFollower | None] = [None, None]
        for playbook in board.library:  # Damage is found, and kernels are compiled, before the first frame.
            self._follower(playbook, 0)

    def update(self, scene: Scene) -> Iterable[Message]:
        board = self._board
        if not board.sampled:
            return ()
        self._bundled = self._bundled or [board.game.bundled_playbook(scene.frame.context, side) for side in (0, 1)]
        for side in board.sides:
            own = board.playbook(side)
            playbook = own if own and SECTION in own.sections else self._bundled[side]
            if playbook is not self._playbooks[side]:
                if follower := self._followers[side]:
                    follower.forget()
                self._playbooks[side], self._followers[side] = playbook, self._follower(playbook, side)
            if follower := self._followers[side]:
                follower.update(scene)
        return ()

    def _follower(self, playbook: Playbook | None, side: int) -> _PlanFollower | _AttackFollower | None:
        if not (repertoire := Repertoire.of(playbook)):
            return None
        if self._attacks:
            return _AttackFollower(self._board, side, repertoire, self._attacks)
        return _PlanFollower(self._board, side, repertoire)


class _PlanFollower:
    """Follows one side through a match, against one repertoire."""

    def __init__(self, board: Board, side: int, repertoire: Repertoire) -> None:
        self._board, self._side, self._lens, self._variants = board, side, repertoire.lens, repertoire.variants
        self._names = [*(plan.name for plan in repertoire.plans), UNKNOWN]
        self._force, self._matcher = Force(board.game, side), Matcher(repertoire.templates)
        self._navigator = Navigator(repertoire)
        self._pace = self._lens.speed

    def forget(self) -> None:
        board, side = self._board, self._side
        board.plans[side], board.variants[side], board.next[side], board.courses[side] = {}, [], None, None

    def update(self, scene: Scene) -> None:
        board, side, lens = self._board, self._side, self._lens
        look = self._force.update(scene.frame, board.groups)
        if not (look.trust == 1).any():
            board.courses[side] = None
            return
        weights = lens.weights(look)
        self._matcher.update(lens.glance(look, self._force.span))
        if travel := (travels := weights * look.travel).sum():
            speed = travels @ np.abs(look.velocity) / travel
            self._pace -= np.expm1(-travel / lens.extent / PACE_MEMORY) * (speed - self._pace)
        belief = self._matcher.belief()
        board.plans[side] = dict(zip(self._names, belief.plans.tolist(), strict=True))
        board.variants[side] = list(zip(belief.variants.tolist(), self._variants, strict=True))
        board.next[side], board.courses[side] = self._next(belief, scene.frame), self._courses(belief, look)

    def _next(self, belief: Belief, frame: Frame) -> NextStep | None:
        likeliest = int(belief.variants.argmax())
        variant, state = self._variants[likeliest], belief.states[likeliest]
        step = next((manoeuvre for manoeuvre in variant.manoeuvres if manoeuvre.state > state), None)
        if step is None or belief.variants[likeliest] < TOLD:
            return None
        wait = (variant.clock[step.state] - variant.clock[state]) * self._lens.speed / self._pace
        return _expected(self._board, self._side, frame, step, wait)

    def _courses(self, belief: Belief, look: Look) -> Courses:
        """The members of a party keep their places in it."""
        seen, navigator = look.trust == 1, self._navigator
        look, parties = look.at(seen), np.zeros(len(seen), int)
        parties[seen] = navigator.parties(look, self._force.groups[seen])
        places = look.place[:, None] + navigator.shifts(look, parties[seen], belief, self._pace)[parties[seen]]
        agents = np.full((len(seen), len(navigator.ahead), 2), np.nan, np.float32)
        agents[seen, :, 0], agents[seen, :, 1] = self._board.game.restore(self._side, (places.real, places.imag))
        return Courses(navigator.ahead.tolist(), agents, parties=parties.tolist())


class _AttackFollower:
    """Follows each attack of one side from its start. The game's own forecast says whether it will arrive."""

    def __init__(self, board: Board, side: int, repertoire: Repertoire, attacks: Attacks) -> None:
        self._board, self._side, self._repertoire, self._attacks = board, side, repertoire, attacks
        self._matcher = Matcher(repertoire.templates)
        self._force: Force | None = None

    def forget(self) -> None:
        self._board.threats[self._side] = self._force = None

    def update(self, scene: Scene) -> None:
        board, side, attacks = self._board, self._side, self._attacks
        if attacks.phase(scene, side) != Phase.UNDER_WAY:
            self.forget()
            return
        arrival = attacks.arrival(board.plans[side])
        if not self._force and arrival >= WATCHED:
            self._force = Force(board.game, side, attacks.lead)
            self._matcher.restart()
        if self._force:
            look = self._force.update(scene.frame, board.groups)
            self._matcher.update(self._repertoire.lens.glance(look, self._force.span))
            likely = arrival >= (WITHDRAWN if board.threats[side] else IMMINENT)
            board.threats[side] = self._threat(scene.frame, arrival) if likely else None

    def _threat(self, frame: Frame, arrival: float) -> Threat:
        board, side, belief = self._board, self._side, self._matcher.belief()
        kind = int(belief.variants.argmax())
        plan, courses = self._repertoire.plans[kind], board.courses[side]
        (variant,) = plan.variants
        usual, lead = variant.manoeuvres[-1], frame.objects[0, :2]
        bound = lead if courses is None or courses.objects is None else courses.objects[0, -1]
        now, then = (board.game.orient(side, (float(x), float(y))) for x, y in (lead, bound))
        at = self._attacks.aim(usual.at, then)
        wait = self._attacks.time_left(variant.clock[-1] - variant.clock[belief.states[kind]], now)
        step = _expected(board, side, frame, replace(usual, at=at, where=self._attacks.where(at)), wait)
        return Threat(plan.name, arrival, step)


def _expected(board: Board, side: int, frame: Frame, manoeuvre: Manoeuvre, wait: float) -> NextStep:
    game = board.game
    at = game.restore(side, manoeuvre.at)
    place, soonest = game.place(frame.context, at), 2 * game.step * game.grouping.every
    return NextStep(
        manoeuvre.what, f"at {place}" if place else manoeuvre.where, at, frame.time + max(float(wait), soonest)
    )
