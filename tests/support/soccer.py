"""Soccer matches for tests: recordings turned round or cut, and constructed situations."""

from dataclasses import replace

import numpy as np

from playtell.models.frame import HEADING, PRESENT, VY, Match, X

OTHER = {"_l": "_r", "_r": "_l"}


def rotate(match):
    """The match turned by 180 degrees, with the sides swapped."""
    agents = np.ascontiguousarray(match.agents[:, ::-1])
    agents[..., X : VY + 1] = 0 - agents[..., X : VY + 1]
    heading = agents[..., HEADING]
    agents[..., HEADING] = np.where(heading > 0, heading - 180, heading + 180) * agents[..., PRESENT]
    return replace(
        match,
        teams=match.teams[::-1],
        modes=[mode[:-2] + OTHER.get(mode[-2:], mode[-2:]) for mode in match.modes],
        scores=np.ascontiguousarray(match.scores[:, ::-1]),
        agents=agents,
        objects=0 - match.objects,
    )


def select(match, indices):
    """A match of only these frames: a slice, or a list in which frames may be missing or repeated."""
    rows = np.arange(len(match))[indices]
    modes = [match.modes[row] for row in rows]
    return Match(
        match.name, match.teams, match.times[rows], modes, match.scores[rows], match.agents[rows], match.objects[rows]
    )
