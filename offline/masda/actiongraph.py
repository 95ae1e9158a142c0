"""The action graph: every action of a team, each linked to the next of its chain."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...models.action import Action
from ...models.learned.distance import Doubles, Metric
from ...models.learned.play import Occurrence, Step
from ...models.playbook import MatchRecord
from ...models.prediction.chains import links_by_chain

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Points = NDArray[np.complex128]


def chains_of(record: MatchRecord) -> list[list[Action]]:
    """The links of each chain, without the actions that run beside it."""
    return links_by_chain(record.actions)


class ActionGraph:
    """Actions are numbered chain by chain, so a real path is a run of numbers."""

    def __init__(self, metric: Metric, records: Sequence[MatchRecord]) -> None:
        self.metric = metric
        self.actions: list[Action] = []
        matches, ahead, settings = [], list[int](), []
        self._beside: dict[tuple[int, int], list[Action]] = {}
        for match, record in enumerate(records):
            for action in record.actions:
                if action.beside:
                    self._beside.setdefault((match, action.chain), []).append(action)
            for chain in chains_of(record):
                self.actions += chain
                matches += [match] * len(chain)
                ahead += range(len(chain) - 1, -1, -1)
                settings += [chain[0].setting] + [""] * (len(chain) - 1)
        self.match = np.array(matches, np.int64)
        self.ahead = np.array(ahead, np.int64)
        """How many actions follow each in its chain."""
        self.settings = list(dict.fromkeys(["", *settings]))
        self.setting = np.array([self.settings.index(name) for name in settings], np.int64)
        """The restart that each action takes, as an index into `settings`: 0 for none."""
        self.origin = np.array([complex(*action.origin) for action in self.actions], complex)
        self.destination = np.array([complex(*action.destination) for action in self.actions], complex)
        self.role = np.array([metric.role_column[action.role] for action in self.actions], np.int64)
        self.name = np.array([metric.action_column[action.name] for action in self.actions], np.int64)
        tree = metric.game.taxonomies.actions
        decisive = {leaf for name in metric.game.decisive or [tree.root] for leaf in tree.leaves(name)}
        self.decisive = np.array([action.name in decisive for action in self.actions], bool)

    def __len__(self) -> int:
        return len(self.actions)

    def step(self, members: Sequence[int] | Indices) -> Step:
        """The abstract action that stands for these actions."""
        roles: dict[str, int] = {}
        names: dict[str, int] = {}
        x = y = to_x = to_y = 0.0
        for member in members:
            action = self.actions[member]
            roles[action.role] = roles.get(action.role, 0) + 1
            names[action.name] = names.get(action.name, 0) + 1
            x, y = x + action.origin[0], y + action.origin[1]
            to_x, to_y = to_x + action.destination[0], to_y + action.destination[1]
        count, trees = len(members), self.metric.taxonomies
        name, role = trees.actions.common_ancestor(names), trees.roles.common_ancestor(roles)
        return Step(name, role, (x / count, y / count), (to_x / count, to_y / count), names, roles)

    def distances(self, step: Step, members: Indices | slice = slice(None)) -> Doubles:
        """Eq. 1 from a step to each action, or to some of them."""
        costs = self.metric.table @ self.metric.mix(step.roles, step.actions)
        apart = np.abs(self.origin[members] - complex(*step.origin)) * self.metric.scale
        return apart + costs[self.role[members]] + costs[self.name[members]]

    def nearest(self, actions: Indices, among: Indices, count: int) -> Indices:
        """For each action, the places in `among` of the `count` that are nearest to it by Eq. 1."""
        count, places, roles, names = min(count, len(among)), self.origin[among], self.role[among], self.name[among]
        found = np.zeros((len(actions), count), np.int64)
        for row, action in enumerate(actions.tolist() if count else ()):
            kinds = self.metric.table[self.role[action]][roles] + self.metric.table[self.name[action]][names]
            distances = np.abs(places - self.origin[action]) * self.metric.scale + kinds
            found[row] = distances.argpartition(count - 1)[:count]
        return found

    def occurrence(self, first: int, length: int) -> Occurrence:
        """Its outcome is that of all that its chain did from then on, beside the links too."""
        match, opening = int(self.match[first]), self.actions[first]
        beside = [action for action in self._beside.get((match, opening.chain), ()) if action.end >= opening.start]
        outcome = self.metric.game.outcome(beside + self.actions[first : first + self.ahead[first] + 1])
        return Occurrence(match, opening.start, self.actions[first + length - 1].end, outcome)
