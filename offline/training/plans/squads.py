"""The groups of one example: the agents that stay together through it, and how they move."""

import numpy as np
lazy from scipy.cluster.hierarchy import fcluster, linkage

from ....models.learned.plan_lens import TINY, Array, Lens, Look
from .sightings import Passage
from .survey import spread

MOMENTS = 24
"""Agents are compared at this many samples."""
TOGETHER = 0.12
"""In extents. Agents that are within this of each other on average, by root mean square, are one group."""
MOST_GROUPS = 24
IN_SIGHT = 0.7
"""A group is in sight while the trust in its members adds up to this."""


def squads(lens: Lens, example: Passage) -> Look:
    """[sample, group]. The groups that do most come first.

    A group's `trust` is its share of the force, and its `rest` is NaN while it is out of sight.
    """
    looks = example.looks
    members = _members(lens, looks.at(spread(len(example.times), MOMENTS)))
    trust = looks.trust @ members
    fields = [(field * looks.trust) @ members / (trust + TINY) for field in looks]
    samples = np.arange(len(trust))
    for group, known in enumerate((trust > 0).T):
        fields[0][:, group] = np.interp(samples, samples[known], fields[0][known, group])
    shares = (lens.weights(looks) @ members).mean(axis=0)
    order = np.argsort(-shares, kind="stable")
    groups = Look(*fields)
    rest = np.where(trust > IN_SIGHT, groups.rest, np.nan)
    return groups._replace(trust=np.broadcast_to(shares, trust.shape), rest=rest).at((slice(None), order))


def _members(lens: Lens, looks: Look) -> Array:
    """[agent, group]: 1 where the agent is of the group."""
    seen = looks.trust > 0.5
    agents = np.flatnonzero(seen.any(axis=0))
    places, seen = looks.place[:, agents] / lens.extent, seen[:, agents]
    labels = np.zeros(len(agents), int)
    if len(agents) > 1:
        both = seen[:, :, None] & seen[:, None]
        squares = (np.abs(places[:, :, None] - places[:, None]) ** 2 * both).sum(axis=0)
        apart = np.where(both.any(axis=0), np.sqrt(squares / np.maximum(both.sum(axis=0), 1)), 2 * TOGETHER)
        tree = linkage(apart[np.triu_indices(len(agents), 1)], "average")
        labels = fcluster(tree, max([TOGETHER, *tree[: max(0, len(agents) - MOST_GROUPS), 2]]), "distance") - 1
    members = np.zeros((looks.place.shape[1], labels.max(initial=0) + 1), np.float32)
    members[agents, labels] = 1
    return members
