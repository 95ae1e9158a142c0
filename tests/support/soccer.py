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


def as_csv(match, velocities=True):
    """The match as rcg2data's tracking CSV has it: with no flags."""
    parts = ["x", "y", "vx", "vy", "body"] if velocities else ["x", "y", "body"]
    columns = [["x", "y", "vx", "vy", "body"].index(part) for part in parts]
    names = ["cycle", "playmode", "l_name", "l_score", "r_name", "r_score", *(f"b_{part}" for part in parts[:-1])]
    names += [f"{side}{number}_{part}" for side in "lr" for number in range(1, 12) for part in parts]
    rows = [names]
    for frame in match.frames():
        numbers = [*frame.objects[0, columns[:-1]].tolist(), *frame.agents[..., columns].ravel().tolist()]
        head = frame.time, frame.mode, frame.teams[0], frame.score[0], frame.teams[1], frame.score[1]
        rows.append([*map(str, head), *(f"{number:.4f}" for number in numbers)])
    return "".join(",".join(row) + "\n" for row in rows)


def same_frames(first, second, columns=slice(None)):
    return (
        (first.teams, first.modes, first.times.tolist()) == (second.teams, second.modes, second.times.tolist())
        and np.array_equal(first.scores, second.scores)
        and np.allclose(first.agents[..., columns], second.agents[..., columns], atol=1e-4)
        and np.allclose(first.objects, second.objects, atol=1e-4)
    )
