"""The distance between actions, real or abstract (MASDA, Eqs. 1-4)."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..taxonomy import Taxonomies
from .play import Step
lazy from ..game import Game
lazy from ..playbook import Playbook

Doubles = NDArray[np.float64]


class Weights(NamedTuple):
    """The weights of Eq. 1. Position counts in the game's `unit`, so a level reads as metres in soccer."""

    position: float = 1.0
    role: float = 3.0
    action: float = 24.0


WEIGHTS = Weights()


class Metric:
    """Eq. 1 for one game.

    A node's roles and actions are a `mix`: one vector with a column for each concept, in which its distinct roles
    share 1 equally and so do its distinct actions. Eqs. 3 and 4, weighted, are then `mix @ table @ other_mix`.
    """

    def __init__(self, game: Game, taxonomies: Taxonomies | None = None, weights: Weights = WEIGHTS) -> None:
        self.game = game
        self.taxonomies = taxonomies or game.taxonomies
        self.weights = weights
        self.scale = weights.position / game.unit
        roles, actions = self.taxonomies.roles, self.taxonomies.actions
        self.role_column = {name: column for column, name in enumerate(roles.concepts)}
        self.action_column = {name: column for column, name in enumerate(actions.concepts, len(roles.concepts))}
        split = len(roles.concepts)
        self.table = np.zeros((split + len(actions.concepts),) * 2)
        self.table[:split, :split] = weights.role * np.array(roles.distances)
        self.table[split:, split:] = weights.action * np.array(actions.distances)
        self._costs: dict[tuple[str, str], Doubles] = {}

    @classmethod
    def of(cls, game: Game, playbook: Playbook) -> Metric:
        """The metric that a playbook was learned with."""
        taxonomies = Taxonomies.from_data(playbook.taxonomies, "playbook") if playbook.taxonomies else None
        return cls(game, taxonomies, Weights(**playbook.weights))

    def mix(self, roles: Collection[str], actions: Collection[str]) -> Doubles:
        mix = np.zeros(len(self.table))
        for role in roles:
            mix[self.role_column[role]] = 1 / len(roles)
        for action in actions:
            mix[self.action_column[action]] = 1 / len(actions)
        return mix

    def costs(self, role: str, action: str) -> Doubles:
        """Eqs. 3 and 4, weighted, from one action to each role and each action, by column.

        A general concept, as an action has while under way, counts as the nearest leaf that it may turn out to be.
        """
        if (role, action) not in self._costs:
            own = self.game.taxonomies
            roles = [self.role_column[leaf] for leaf in own.roles.leaves(role)]
            actions = [self.action_column[leaf] for leaf in own.actions.leaves(action)]
            self._costs[role, action] = self.table[roles].min(axis=0) + self.table[actions].min(axis=0)
        return self._costs[role, action]

    def between(self, first: Step, second: Step) -> float:
        kinds = self.mix(first.roles, first.actions) @ self.table @ self.mix(second.roles, second.actions)
        return self.scale * math.dist(first.origin, second.origin) + float(kinds)
