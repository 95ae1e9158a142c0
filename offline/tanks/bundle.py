"""Learning Red's plans from simulated battles. `python -m playtell.offline.tanks.bundle` rebuilds the bundled playbook.

Run that after a change to the plans, the physics or the plan learner.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...games.tanks import Tanks
from ...games.tanks.defence import REACTIVE, Defender
from ...games.tanks.game import BUNDLED_PLAYBOOK
from ...games.tanks.layout import PLANS, RED
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import play
from ...models.playbook import Playbook
from ..lesson import Lesson, take_lesson
from ..parallel import parallel_map
from ..training.labels import Label
from ..training.plans.topic import PlansTopic
from ..training.trainer import train

Attack = tuple[int, str]
"""A seed and a plan."""

STUDIED = [(seed, plan) for seed in range(40) for plan in PLANS]
"""Each route of march is seen with every plan, so that none goes with one by chance. Seeds from 1000 are scored."""


def observe(attacked: Attack) -> tuple[Lesson, Label]:
    """Play one attack against the reactive defender."""
    (seed, plan), game = attacked, Tanks()
    match = play(Battle(attack(seed, plan), seed), Defender(REACTIVE).moves).match
    lesson = take_lesson(game, f"{plan}-{seed}", list(game.detector().scenes(match)), RED, [PlansTopic()])
    lesson.record = replace(lesson.record, actions=[])
    return lesson, Label(lesson.record.name, lesson.team, plan)


def plans_playbook(observed: Iterable[tuple[Lesson, Label]]) -> Playbook:
    """One that holds plans and nothing else."""
    lessons: Sequence[Lesson]
    lessons, labels = zip(*observed, strict=True)
    return train(Tanks(), lessons, [PlansTopic(labels)])


if __name__ == "__main__":
    plans_playbook(parallel_map(observe, STUDIED)).save(BUNDLED_PLAYBOOK)
