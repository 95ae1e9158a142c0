"""Following a side's agents through noise, pauses and fog."""

from collections.abc import Sequence

import numpy as np

from ....models.frame import PRESENT, Frame
from ....models.game import Game
from ....models.grouping import Group
from ....models.learned.plan_lens import Array, Look

LEASH = 0.5
"""In sigmas. Each agent drags an anchor behind it on a leash, which gives a heading that no pause or noise changes."""
STIRRED = 0.15
"""In sigmas. An anchor that moves this far has all but ended its agent's rest."""
SWAY = 0.4
"""The weight of the latest sample in a velocity."""
COMPANY = 1.5
"""In sigmas. An unseen agent is taken to move with the nearest group, if that is no further away than this."""
FADE_IN_COMPANY, FADE_ALONE = 0.98, 0.9
"""What is left, after one sample, of the trust that an unseen agent is where it is taken to be."""
FORGOTTEN = 0.05
JUMP = 3.0
"""In sigmas. An agent that moves this far between samples was put there."""


class Force:
    """One side's agents, from sample to sample. With `leads`, each object follows them as that many more."""

    def __init__(self, game: Game, side: int, leads: int = 0) -> None:
        self._leads = leads
        self._game, self._side, self._sigma = game, side, game.grouping.sigma
        self._look = Look(*np.zeros((3, 0), complex), *np.zeros((3, 0)))
        self._time = 0.0
        self.span = self._usual_span = game.grouping.every * game.step
        """The time between the last two samples. A break in play does not count."""
        self.groups = np.zeros(0, int)
        """Each agent's group, counted from 1 in the order of the last sample's groups, or 0."""

    def update(self, frame: Frame, groups: Sequence[Group]) -> Look:
        agents, last = frame.agents[self._side], self._look
        if self._leads:
            leads = np.ones((len(frame.objects), agents.shape[1]), np.float32)
            leads[:, :2] = frame.objects[:, :2]
            agents = np.concatenate([agents, *[leads] * self._leads])
        if new := len(agents) - len(last.place):
            last = Look(*(np.pad(field, (0, new)) for field in last))
        span = self.span = min(max(frame.time - self._time, self._game.step), 2 * self._usual_span)
        self._time = frame.time
        self.groups = _numbered(groups, self._side, len(agents))
        seen = agents[:, PRESENT] > 0
        x, y = self._game.orient(self._side, (agents[:, 0], agents[:, 1]))
        place = np.where(seen, x + 1j * y, last.place)
        known = (last.trust > FORGOTTEN) & (np.abs(place - last.place) < JUMP * self._sigma)
        followed = seen & known & (last.trust == 1)
        velocity = (last.velocity + SWAY * followed * ((place - last.place) / span - last.velocity)) * known
        trust = seen.astype(float)
        if (lost := known & ~followed).any():
            fade = self._carry(place, velocity, followed, lost)
            place = np.where(seen, place, last.place + velocity * span)
            trust = np.where(seen, 1, last.trust * fade)
        leash = (last.heading + (place - last.place) / (LEASH * self._sigma)) * known
        length = np.maximum(np.abs(leash), 1)
        rest = (last.rest + span) * np.exp((1 - length) * (LEASH / STIRRED)) * known
        self._look = Look(place, leash / length, velocity, trust, LEASH * self._sigma * (length - 1), rest)
        return self._look

    def _carry(self, place: Array, velocity: Array, followed: Array, lost: Array) -> Array:
        """Give each `lost` agent the velocity of the group that it is with, and say how its trust fades."""
        fade = FADE_ALONE * lost
        velocity[lost] *= FADE_ALONE
        if followed.any():
            groups_of = np.unique(self.groups[followed], return_inverse=True)[1]
            gaps = np.abs(place[lost, None] - means(groups_of, place[followed]))
            near = gaps.min(axis=1) < COMPANY * self._sigma
            accompanied = np.flatnonzero(lost)[near]
            velocity[accompanied] = means(groups_of, velocity[followed])[gaps.argmin(axis=1)[near]]
            fade[accompanied] = FADE_IN_COMPANY
        return fade


def _numbered(groups: Sequence[Group], side: int, rows: int) -> Array:
    groups_of = [0] * rows
    for index, group in enumerate(groups, 1):
        for member_side, number in group.members:
            if member_side == side:
                groups_of[number - 1] = index
    return np.array(groups_of, int)


def means(labels: Array, values: Array) -> Array:
    """The mean of the complex values that have each label, from 0 to the greatest."""
    return (np.bincount(labels, values.real) + 1j * np.bincount(labels, values.imag)) / np.bincount(labels)
