"""Span, noise and pace, from positions alone. Places are complex numbers, and NaN where a unit is not seen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....models.frame import PRESENT, Floats, X, Y

Places = NDArray[np.complex128]

OUTLIERS = 0.5
"""The percentage of positions at each edge that do not count towards the field."""
MOST_PLACES = 200_000
"""Beyond this many, only some of the units are measured."""
CLEAR_SHARE, CLEAR_NOISES = 0.03, 8.0
"""A move is clear of jitter at this share of the span, and this many standard errors."""
SLOWEST_CROSSING = 3000
"""A pace from moves that are not clear is taken to cross the span in this many frames at most."""
BENDS = {50: 0.6745 * 6**0.5, 90: 1.6449 * 6**0.5}
"""Percentiles of the size of the second difference of white noise of size 1."""


def places_of(agents: Floats) -> Places:
    """With the shape of `agents`, less its columns."""
    return np.where(agents[..., PRESENT] > 0, agents[..., X].astype(float) + 1j * agents[..., Y], np.nan)


def tracks_of(frames: Sequence[Floats]) -> Places:
    """[frame, side, row], from each frame's agents."""
    rows = frames[-1].shape[1]
    stride = min(max(1, 2 * len(frames) * rows // MOST_PLACES), max(1, rows // 16))
    tracks = np.full((len(frames), 2, len(range(0, rows, stride)), PRESENT + 1), 0, np.float32)
    for track, agents in zip(tracks, frames, strict=True):
        track[:, : len(range(0, agents.shape[1], stride))] = agents[:, ::stride]
    return places_of(tracks)


def span_of(tracks: Places) -> float:
    """The width of all that was seen, in the direction in which it is widest."""
    seen = tracks[~np.isnan(tracks)]
    if not len(seen):
        return 0.0
    along = (seen[:: len(seen) // 5000 + 1, None] * np.exp(1j * np.linspace(0, np.pi, 12, endpoint=False))).real
    return float(np.ptp(np.percentile(along, [OUTLIERS, 100 - OUTLIERS], axis=0), axis=0).max())


def noise_of(tracks: Places) -> float:
    """The standard error of a coordinate. Real motion is smooth, so what bends a track in every frame is noise.

    So are the jumps of positions that are rounded or seldom renewed, which only the higher percentile shows.
    """
    bends = np.diff(tracks, 2, axis=0)
    bends = bends[~np.isnan(bends)]
    if not len(bends):
        return 0.0
    return float(max(np.percentile(np.abs([bends.real, bends.imag]), list(BENDS)) / list(BENDS.values())))


def pace_of(tracks: Places, span: float, noise: float, hasty: bool = False) -> float | None:
    """How far a moving unit goes in a frame, or None if none has clearly moved.

    It is the median move over the shortest lag at which moves are clear. Moves weigh as their squares, so that units
    which stand still do not count. If `hasty`, the longest lag will do when its moves are only clear of the noise.
    """
    lag = 1
    while lag < len(tracks):
        moves = np.abs(tracks[lag:] - tracks[:-lag])
        moves = np.sort(moves[(moves > 0) & (moves < span / 2)])
        if len(moves):
            weights = np.cumsum(moves**2)
            usual = float(moves[np.searchsorted(weights, weights[-1] / 2)])
            if usual >= CLEAR_NOISES * noise and (usual >= CLEAR_SHARE * span or (hasty and 2 * lag >= len(tracks))):
                return max(usual / lag, span / SLOWEST_CROSSING if usual < CLEAR_SHARE * span else 0)
        lag *= 2
    return None
