"""What editing does to a tracking CSV. Each change is undone with a warning, or refused if it cannot be.

Balls are [row, column] and players [row, side, number, column], with NaN for what is not given.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import HEADING, VX, VY, Doubles, Match, X, Y
from ....models.text import counted
from ..pitch import BALL_DECAY, BALL_SPEED_MAX, HALF_LENGTH, HALF_WIDTH, KICK
from .states import Ints

CORNER = np.array([HALF_LENGTH, HALF_WIDTH])
SURROUND = CORNER + 15
"""Nothing is ever further from the centre spot, along x and y."""
JUMP = 1.5 * BALL_SPEED_MAX
"""No ball in play moves so far in a cycle."""
SMALLEST_SPREAD = 4.0
"""Metres. Players who never stand further apart were measured in something else."""
ROLLING = 0.2
"""Metres a cycle from which a ball's velocity is compared with its move."""
LONGEST_BRIDGE = 4
"""Cycles without a ball that are filled in."""
NO_VELOCITIES = (
    "has no velocities in metres a cycle, so they were worked out from the positions: "
    "a few more passes and shots will be missed"
)
_CENTRED = ("kick_off", "before_", "goal_l", "goal_r", "time_", "half_", "first_half", "extend_", "penalty_")
"""The modes in which the ball may lie on the centre spot."""
_METRES = "positions must be in metres from the centre spot, with x from -52.5 to 52.5 and y from -34 to 34"


def mend_positions(times: Ints, modes: NDArray[np.str_], balls: Doubles, players: Doubles, name: str) -> list[str]:
    """In place. Returns the warnings."""
    notes = []
    zeros = (balls[:, :2] == 0).all(axis=1)
    # No player is ever on the very spot of the origin: that is how a missing one was written.
    missing = (players[..., :2] == 0).all(axis=-1)
    players[missing] = np.nan
    if (origin := _origin(modes, balls, players, name)).any():
        balls[:, :2] -= origin
        players[..., :2] -= origin
        notes.append(
            f"has its origin at a corner, with the centre spot at {origin[X]:g}, {origin[Y]:g}: moved it there"
        )
    outside = (np.abs(players[..., :2]) > SURROUND).any(axis=-1)
    players[outside] = np.nan
    if (missing | outside).any():
        first = times[(missing | outside).any(axis=(1, 2))][0]
        notes.append(f"has placeholders for players, from cycle {first} on: those players were taken as absent")
    if (held := _placeholders(times, modes, balls, zeros & origin.any())).any():
        notes.append(
            f"has a placeholder for the ball in {counted(int(held.sum()), 'row')}, from cycle {times[held][0]} on"
        )
        balls[held] = np.nan
    _check_ends(times, modes, players, name)
    if 0 < np.abs(np.nan_to_num(players[..., HEADING:])).max(initial=0) <= 2 * np.pi:
        players[..., HEADING:] = np.degrees(players[..., HEADING:])
    return notes


def _origin(modes: NDArray[np.str_], balls: Doubles, players: Doubles, name: str) -> Doubles:
    """Where the centre spot is, if the pitch is one of the usual size in metres."""
    places = players[..., :2].reshape(-1, 2)
    places = places[~np.isnan(places).any(axis=1)]
    if not len(places):
        return np.zeros(2)
    spots = balls[np.char.startswith(modes, "kick_off") & ~np.isnan(balls[:, :2]).any(axis=1), :2]
    spot = np.median(spots, axis=0) if len(spots) else None
    if spot is not None and (np.abs(spot) > SURROUND + CORNER).any():
        spot = None
    if np.ptp(places, axis=0).max() < SMALLEST_SPREAD and len(np.unique(places, axis=0)) > 2 * 11:
        raise InputError(name, f"has all its players within {SMALLEST_SPREAD:g} of each other: {_METRES}")
    for origin in (np.zeros(2), CORNER, CORNER * (1, -1)):
        on_pitch = np.mean((np.abs(places - origin) <= CORNER + 5.5).all(axis=1)) > 0.9
        if on_pitch and (spot is None or np.hypot(*(spot - origin)) < JUMP):
            return origin
    if spot is not None and np.hypot(*spot) >= JUMP:
        raise InputError(name, f"has its origin elsewhere, with the kick-off at {spot[X]:g}, {spot[Y]:g}: {_METRES}")
    # A placeholder is the same value again and again, and other units are not.
    if np.mean((np.abs(np.unique(places, axis=0)) <= SURROUND).all(axis=1)) < 0.95:
        raise InputError(name, f"has its players off the pitch: {_METRES}")
    return np.zeros(2)


def _placeholders(times: Ints, modes: NDArray[np.str_], balls: Doubles, zeros: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The rows whose ball is far off the pitch, or on a spot that it can neither have reached nor left."""
    held = (np.abs(balls[:, :2]) > SURROUND).any(axis=1) | zeros
    rows = np.flatnonzero((times >= 0) & ~held & ~np.isnan(balls[:, :2]).any(axis=1))
    places = balls[rows, X] + 1j * balls[rows, Y]
    edges = np.flatnonzero(np.diff(places)) + 1
    playing = modes[rows] == "play_on"
    jumps = np.abs(np.diff(places)) > JUMP * np.maximum(np.diff(times[rows]), 1)
    jumps &= playing[1:] & playing[:-1]
    for start, end in zip(edges.tolist(), [*edges[1:].tolist(), len(rows)], strict=False):
        if places[start] == 0:
            unplaced = not any(mode.startswith(_CENTRED) for mode in modes[rows[start - 1 : end]].tolist())
            held[rows[start:end]] = unplaced and times[rows[start]] - times[rows[start - 1]] <= 1
        elif end < len(rows) and jumps[start - 1] and jumps[end - 1]:
            held[rows[start:end]] = True
    return held


def _check_ends(times: Ints, modes: NDArray[np.str_], players: Doubles, name: str) -> None:
    """In the server's coordinates the left team never changes ends."""
    depths = np.nan_to_num(players[..., X])
    turned = np.char.startswith(modes, "kick_off") & (depths[:, 0].min(axis=1) >= 0) & (depths[:, 1].max(axis=1) <= 0)
    if (turned := turned & depths.any(axis=(1, 2))).any():
        cause = f"has the left team in the right half at the kick-off of cycle {times[turned][0]}"
        raise InputError(name, f"{cause}: the players l1 to l11 must attack towards +x all match")


def velocities_fit(times: Ints, balls: Doubles) -> bool:
    """Whether the ball's velocities are there, and are its moves, decayed: not zeros, metres a second or flipped."""
    if np.isnan(balls[:, VX : VY + 1]).all(axis=0).any():
        return False
    moves, velocities = np.diff(balls[:, :2], axis=0), balls[1:, VX : VY + 1]
    speeds = np.hypot(*moves.T)
    rolling = (np.diff(times) == 1) & (speeds > ROLLING) & (speeds < JUMP) & ~np.isnan(velocities).any(axis=1)
    errors = np.hypot(*(velocities - BALL_DECAY * moves)[rolling].T) / speeds[rolling]
    return len(errors) < 5 or bool(np.median(errors) < 0.1)


def bridge(times: Ints, modes: NDArray[np.str_], balls: Doubles) -> list[str]:
    """Fill short stretches of play that lack the ball, in place. It rolls on from before and back from after, and the
    two are joined where they meet best, which is where it was touched."""
    known = np.flatnonzero(~np.isnan(balls).any(axis=1))
    filled = []
    for at in np.flatnonzero((np.diff(known) > 1) & (np.diff(known) <= LONGEST_BRIDGE + 1)).tolist():
        first, last = known[at : at + 2]
        if (np.diff(times[first : last + 1]) == 1).all() and (modes[first : last + 1] == "play_on").all():
            steps = np.arange(last - first + 1)
            onward, back = _rolled(balls[first], steps), _rolled(balls[last], steps - steps[-1])
            touched = np.hypot(*(onward - back)[:-1, :2].T).argmin()
            balls[first : last + 1] = np.where((steps <= touched)[:, None], onward, back)
            filled += times[first + 1 : last].tolist()
    return (
        [f"has no ball in {counted(len(filled), 'row')}, from cycle {filled[0]} on: it was filled in"] if filled else []
    )


def _rolled(ball: Doubles, cycles: NDArray[np.intp]) -> Doubles:
    decay = BALL_DECAY ** cycles[:, None].astype(float)
    return np.hstack([ball[:2] + ball[VX:] * (1 - decay) / (1 - BALL_DECAY), ball[VX:] * decay])


def with_goals(match: Match) -> Match:
    """Where the score rises after rows that were left out, the frame of the goal is put back."""
    rises = np.flatnonzero((np.diff(match.scores, axis=0).sum(axis=1) == 1) & (np.diff(match.times) > 0))
    lost = [at for at in rises.tolist() if match.modes[at] == "play_on" and not match.modes[at + 1].startswith("goal_")]
    if not lost:
        return match
    order = np.sort(np.concatenate([np.arange(len(match)), lost]))
    modes = [match.modes[at] for at in order.tolist()]
    match = replace(
        match,
        times=match.times[order],
        modes=modes,
        scores=match.scores[order],
        agents=match.agents[order],
        objects=match.objects[order],
    )
    for goal in (np.array(lost) + np.arange(len(lost)) + 1).tolist():
        modes[goal] = "goal_l" if match.scores[goal + 1, 0] > match.scores[goal, 0] else "goal_r"
        match.times[goal] += 1
        match.scores[goal], match.agents[goal, ..., KICK] = match.scores[goal + 1], 0
        match.objects[goal, 0, :2] += match.objects[goal, 0, VX : VY + 1]
        match.objects[goal, 0, VX : VY + 1] = 0
    match.warnings.append(f"lacks the rows of {counted(len(lost), 'goal')}, which the score tells of")
    return match
