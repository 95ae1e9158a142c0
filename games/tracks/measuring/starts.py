"""Whether starting places change between matches, and if so which view makes the matches alike."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....models.frame import Doubles
from .motion import Places, span_of
from .view import OwnView, Starts

MOVED, MOVED_SHARE = 0.12, 0.15
"""A team's start moves if it is this share of the span from its usual place, in this share of the matches."""
CLEARLY = 0.85
"""A less usual view is taken only if it leaves matches this share as far apart, or less."""
ALONG = 0.9
"""The cosine above which two ways lie on one line."""
PROGRESS = 0.3
"""A match's start and end count as this share of the span apart, which tells a road from its reverse."""
POINTS = 64
"""So many places stand for where a team went in a match."""


class Outing(NamedTuple):
    """One side of one match."""

    team: str
    plan: str
    """Its label, or empty."""
    side: int
    tracks: Places
    starts: Starts


def choose_view(
    outings: Sequence[Outing], span: float, centre: complex, told: str | None
) -> tuple[bool, complex | None]:
    """Whether each side needs a view of its own, and the `mirror` for `OwnView.pair`. `told` is the user's word.

    The team that travels most is the judge: moving starts count only if its ways move with them.
    """
    by_team = defaultdict(list)
    for outing in outings:
        if outing.starts[outing.side] is not None:
            by_team[outing.team].append(outing)
    if told == "fixed" or not by_team or not (told or any(_moves(team, span) for team in by_team.values())):
        return False, None
    judge = max(by_team.values(), key=lambda team: sum(span_of(it.tracks) * (1 + bool(it.plan)) for it in team))
    facings = np.array([OwnView.pair(it.starts, centre)[it.side].facing for it in judge])
    mirror = complex(facings[0])
    if told or len(judge) < 2:
        return True, mirror if told == "mirrored" else None
    places, plans = [_sample(it.tracks) for it in judge], np.array([it.plan for it in judge])

    def apart(mirror: complex | None) -> float:
        views = [OwnView.pair(it.starts, centre, mirror)[it.side] for it in judge]
        return _apart([view.seen(points) for view, points in zip(views, places, strict=True)], plans, span)

    turned = apart(None)
    mirrored = apart(mirror) if (np.abs((facings / mirror).real) > ALONG).all() else np.inf
    if min(turned, mirrored) > CLEARLY * _apart(places, plans, span):
        return False, None
    return True, mirror if mirrored < CLEARLY * turned else None


def _moves(team: Sequence[Outing], span: float) -> bool:
    starts = np.array([outing.starts[outing.side] for outing in team])
    usual = complex(np.median(starts.real), np.median(starts.imag))
    return bool(np.mean(np.abs(starts - usual) > MOVED * span) > MOVED_SHARE)


def _sample(tracks: Places) -> Places:
    seen = tracks[~np.isnan(tracks)]
    return seen[np.linspace(0, len(seen) - 1, POINTS).astype(int)]


def _apart(places: Sequence[Places], plans: np.ndarray, span: float) -> float:
    """How far matches with one label are from each other, or without labels how far each is from the nearer half."""
    stacked, progress = np.array(places), np.linspace(0, PROGRESS * span, POINTS)
    lag = np.abs(progress[:, None] - progress)
    distances: Doubles = np.array(
        [(np.abs(stacked[..., None] - one) + lag).min(axis=2).mean(axis=1) for one in stacked]
    )
    distances = distances + distances.T
    alike = (plans[:, None] == plans) & (plans != "") & ~np.eye(len(plans), dtype=bool)
    if alike.any():
        return float(distances[alike].mean())
    return float(np.sort(distances, axis=1)[:, 1 : len(plans) // 2 + 1].mean())
