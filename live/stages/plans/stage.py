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

TOLD = 0.5
"""What comes next is told once one variant has this much probability, and so is an attack."""
WITHDRAWN = 0.2
"""An attack that was told stands until its probability is below this."""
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

    def _follower(self, playbook: Playbook | None, side: int) -> "_PlanFollower | _AttackFollower | None":
        if not (repertoire := Repertoire.of(playbook)):
            return None
        if self._attacks:
            return _AttackFollower(self._board, side, repertoire, self._attacks)
        return _PlanFollower(self._board, side, repertoire)


class _PlanFollower:
    """Follows one side through a match, against one repertoire."""

    def __init__(self, board: Board, side: int, repertoire: Repertoire) -> None:
        from .courses import Navigator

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
        board, side, lens = self._board, self._side, self._repertoire.lens
        if self._attacks.phase(scene, side) != Phase.UNDER_WAY:
            return self.forget()
        if not self._force:
            self._force = Force(board.game, side, self._attacks.lead)
            self._matcher.restart()
        look = self._force.update(scene.frame, board.groups)
        self._matcher.update(lens.glance(look, self._force.span))
        told, arrival = board.threats[side], self._attacks.arrival(board.plans[side])
        board.threats[side] = None
        if arrival < (WITHDRAWN if told else TOLD):
            return None
        belief, plans = self._matcher.belief(), self._repertoire.plans
        probabilities = arrival * belief.plans[:-1] / belief.plans[:-1].sum()
        kind = int(probabilities.argmax())
        if probabilities[kind] >= (WITHDRAWN if told and told.name == plans[kind].name else TOLD):
            variant = plans[kind].variants[0]
            wait = variant.clock[-1] - variant.clock[belief.states[kind]]
            usual, lead = variant.manoeuvres[-1], complex(look.place[-1])
            at = self._attacks.aim(usual.at, (lead.real, lead.imag))
            step = _expected(board, side, scene.frame, replace(usual, at=at, where=self._attacks.where(at)), wait)
            board.threats[side] = Threat(plans[kind].name, float(probabilities[kind]), step)
        return None


def _expected(board: Board, side: int, frame: Frame, manoeuvre: Manoeuvre, wait: float) -> NextStep:
    game = board.game
    at = game.restore(side, manoeuvre.at)
    place, soonest = game.place(frame.context, at), 2 * game.step * game.grouping.every
    return NextStep(
        manoeuvre.what, f"at {place}" if place else manoeuvre.where, at, frame.time + max(float(wait), soonest)
    )
