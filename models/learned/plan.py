"""A team's plans, as its playbook holds them. A plan is a macroaction of the manoeuvres of its groups."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import numpy as np

from ..errors import PlaytellError
from ..io import codec
from ..playbook import Playbook
from .plan_lens import GROUND_CELLS, Array, Lens, Look

SECTION = "plans"
UNKNOWN = "unknown"
"""The answer for what is like none of the plans."""
LONGEST_NAME = 120
CLOCK, STATE, X, Y, HEADING_X, HEADING_Y, SPEED, REST = range(8)
"""The columns of `Variant.tracks`. Times count from the example's start, and `STATE` is the template's."""
MOMENTS_PER_STATE = 2
"""Of a track, for each state of the templates."""


class PlanExample(NamedTuple):
    match: int
    """Its place in `Playbook.matches`."""
    start: float
    end: float


@dataclass
class Trail:
    """The way that one group goes."""

    share: float
    """Of the force."""
    points: Array
    """[point, 3]: the time since the start, x and y, in the team's own view."""


@dataclass
class Manoeuvre:
    """One action of a plan."""

    action: str
    """`advance`, `wait`, `split`, `join` or `strike`."""
    what: str
    """In words, such as `one group waits`."""
    where: str
    """In words, such as `on the left flank`."""
    at: tuple[float, float]
    state: int
    """The state of the template by which it is done."""


@dataclass
class Variant:
    """One way of running a plan. Most plans have only one, but a feint may go left or right."""

    count: int
    """Of examples."""
    manoeuvres: list[Manoeuvre]
    paths: list[Trail]
    """Those of its most typical example, the strongest first."""
    clock: Array
    """[state]: the usual time since the start, at the team's usual speed."""
    tracks: Array
    """[group, moment, column]: how the groups of some of its examples moved. Routes are foretold from these."""
    shares: Array
    """[group]: of the force of those examples together."""
    paces: Array
    """[group]: its side's speed on the march in that example."""

    @property
    def steps(self) -> list[str]:
        return [f"{manoeuvre.what} {manoeuvre.where}" for manoeuvre in self.manoeuvres]


@dataclass
class Plan:
    name: str
    description: str
    """What it does, such as `two groups, round both flanks`."""
    examples: list[PlanExample]
    variants: list[Variant]
    """The commonest first."""


@dataclass
class Templates:
    """What is matched: for each variant of each plan in turn, the states that a side goes through."""

    plans: Array
    """[variant]: the index of its plan."""
    counts: Array
    """[variant]: its examples."""
    metric: Array
    """[feature, feature]. It makes the usual departures from a template about 1 long, and other plans far."""
    states: Array
    """[variant, state, feature], through the metric."""
    rests: Array
    """[variant, state]: how much of the force is at rest."""
    limits: Array
    """[variant, state]: the squared distance beyond which the side is doing something else."""
    signs: Array
    """[feature, plan]: how much each feature speaks for each plan, at whatever stage."""
    weights: Array
    """What the match of the prefix and the signs each add to a plan's log probability."""


@dataclass
class Repertoire:
    """All that was learned of a team's plans.

    Parameters:
        plans: the commonest first.
        labelled: whether labels named them, or they were discovered.
    """

    plans: list[Plan]
    labelled: bool
    lens: Lens
    templates: Templates

    def __post_init__(self) -> None:
        """Compiled code reads these arrays unchecked, so their shapes are checked here."""
        templates, variants, nobody = self.templates, self.variants, Look(*np.zeros((6, 1)))
        owners = [index for index, plan in enumerate(self.plans) for _ in plan.variants]
        if not all(plan.variants for plan in self.plans) or not np.array_equal(templates.plans, owners or [0]):
            raise ValueError("its templates are not those of its plans")
        lens, states = self.lens, np.shape(templates.rests)[-1:]
        if np.shape(lens.ground) != (GROUND_CELLS, GROUND_CELLS) or not (lens.extent > 0 < lens.speed):
            raise ValueError("it has no scale")
        features, each = lens.glance(nobody, 0).features.shape, (len(variants), *states)
        wanted = [
            (templates.counts, each[:1]),
            (templates.metric, features * 2),
            (templates.states, each + features),
            (templates.rests, each),
            (templates.limits, each),
            (templates.signs, (*features, len(self.plans))),
            (templates.weights, (2,)),
        ]
        for it in variants:
            groups, moments = (np.size(it.shares),), tuple(MOMENTS_PER_STATE * count for count in states)
            wanted += [(it.clock, states), (it.shares, groups), (it.paces, groups)]
            wanted += [(it.tracks, (*groups, *moments, REST + 1))]
        if not all(isinstance(it, np.ndarray) and it.shape == shape and np.isfinite(it).all() for it, shape in wanted):
            raise ValueError("its arrays do not fit together")

    @property
    def variants(self) -> list[Variant]:
        """In the order of the templates."""
        return [variant for plan in self.plans for variant in plan.variants]

    @classmethod
    def of(cls, playbook: Playbook | None) -> Repertoire | None:
        """None for a playbook without plans."""
        if not playbook or SECTION not in playbook.sections:
            return None
        try:
            return msgspec.convert(playbook.sections[SECTION], cls)
        except msgspec.ValidationError as error:
            raise PlaytellError(f"the plans in the playbook of {playbook.team} are damaged: {error}") from error

    def store(self, playbook: Playbook) -> None:
        playbook.sections[SECTION] = codec.unpack(codec.pack(self))


def rename(playbook: Playbook, plan: str, name: str) -> None:
    """Give a plan a new name. `plan` is its present name, or its number as `playtell show` lists it."""
    repertoire = Repertoire.of(playbook)
    if not repertoire:
        raise PlaytellError(f"the playbook of {playbook.team} has no plans")
    known = {str(number): it for number, it in enumerate(repertoire.plans, 1)} | {
        it.name: it for it in repertoire.plans
    }
    if plan not in known:
        choices = "; ".join(f"{number}. {it.name}" for number, it in enumerate(repertoire.plans, 1))
        raise PlaytellError(f"{playbook.team} has no plan `{plan}`; it has: {choices}")
    check_name(name)
    if any(other.name.casefold() == name.casefold() for other in repertoire.plans if other is not known[plan]):
        raise PlaytellError(f"{playbook.team} already has a plan `{name}`")
    known[plan].name = name
    repertoire.store(playbook)


def check_name(name: str) -> None:
    """Refuses what cannot name a plan."""
    if name.casefold() == UNKNOWN:
        raise PlaytellError(f"`{UNKNOWN}` is kept for what is like no plan")
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise PlaytellError(f"a plan needs a name of 1 to {LONGEST_NAME} printable characters")
