"""All that is worked out about a game, from whole matches or from the first frames of one."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from ....models.frame import Frame, Point
from ..settings import Settings
from .motion import OUTLIERS, Places, noise_of, pace_of, span_of, tracks_of
from .starts import Outing, choose_view
from .view import OwnView, Starts, starts_of

OPENING = 0.1
"""A match's opening lasts while a unit could march this share of the span."""
LONGEST_OPENING = 512
"""In frames."""
CROSSING_FRAMES, CROSSING_SECONDS = 300, 40.0
"""How long a march across the field is taken to last: if nothing has moved, and if the clock's rate is unknown."""

Bounds = tuple[float, float, float, float]
_Positive = Annotated[float, msgspec.Meta(gt=0)]


class Measures(msgspec.Struct, frozen=True):
    span: _Positive = 100.0
    pace: _Positive = 100.0 / CROSSING_FRAMES
    """A frame's march."""
    noise: float = 0.0
    step: _Positive = 1.0
    rate: _Positive | None = None
    """Units of the clock in a second, if known."""
    changing: bool = False
    """Whether the starting places change between matches."""
    mirror: Point | None = None
    """If the field's halves are mirror images, the way that a side faces when its view is not mirrored."""
    bounds: Bounds = (0.0, 0.0, 100.0, 100.0)
    own_bounds: Bounds = (0.0, 0.0, 100.0, 100.0)
    """The same in the sides' own views."""

    @property
    def tick(self) -> float:
        if self.rate:
            return self.step / self.rate
        return min(CROSSING_SECONDS * self.pace / self.span, 1.0)

    @property
    def opening(self) -> int:
        """In frames."""
        return min(max(1, round(OPENING * self.span / self.pace)), LONGEST_OPENING)

    @property
    def centre(self) -> complex:
        left, top, right, bottom = self.bounds
        return complex(left + right, top + bottom) / 2

    def views(self, starts: Starts) -> tuple[OwnView, OwnView]:
        return OwnView.pair(starts, self.centre, complex(*self.mirror) if self.mirror else None)


class Observation(NamedTuple):
    """What one match, or its start, shows."""

    teams: tuple[str, str]
    tracks: Places
    span: float
    noise: float
    pace: float | None
    step: float | None
    fractional: bool
    plans: Sequence[str] = ("", "")
    """Each side's label."""

    @classmethod
    def of(cls, frames: Sequence[Frame], settings: Settings, hasty: bool = True) -> Observation:
        tracks, times = tracks_of([frame.agents for frame in frames]), np.array([frame.time for frame in frames])
        span = settings.span or span_of(tracks)
        noise = noise_of(tracks) if settings.noise is None else settings.noise
        steps = np.diff(times)
        step = float(np.median(steps[steps > 0])) if (steps > 0).any() else None
        pace = settings.speed * step if settings.speed and step else pace_of(tracks, span, noise, hasty)
        return cls(frames[-1].teams, tracks, span, noise, pace, step, bool((times % 1).any()))


def measure(sightings: Sequence[Observation], settings: Settings) -> Measures:
    span = _usual([seen.span for seen in sightings], 1.0)
    measures = Measures(
        span,
        _usual([seen.pace for seen in sightings], span / CROSSING_FRAMES),
        float(f"{np.median([seen.noise for seen in sightings]):.2g}"),
        _usual([seen.step for seen in sightings], 1.0, digits=6),
        settings.rate or (1.0 if any(seen.fractional for seen in sightings) else None),
        bounds=_bounds([seen.tracks for seen in sightings], span),
    )
    starts = [starts_of(seen.tracks[: measures.opening]) for seen in sightings]
    outings = [
        Outing(seen.teams[side], seen.plans[side], side, seen.tracks[:, side], pair)
        for seen, pair in zip(sightings, starts, strict=True)
        for side in (0, 1)
    ]
    changing, mirror = choose_view(outings, span, measures.centre, settings.starts)
    if not changing:
        return replace(measures, own_bounds=measures.bounds)
    measures = replace(measures, changing=True, mirror=None if mirror is None else (mirror.real, mirror.imag))
    own = [view.seen(it.tracks) for it, pair in zip(sightings, starts, strict=True) for view in measures.views(pair)]
    return replace(measures, own_bounds=_bounds(own, span))


def _usual(values: Sequence[float | None], otherwise: float, digits: int = 3) -> float:
    known = [value for value in values if value]
    return float(f"{np.median(known):.{digits}g}") if known else otherwise


def _bounds(matches: Sequence[Places], span: float) -> Bounds:
    """With a margin, and on a grid of a twentieth of the span."""
    places = np.concatenate([tracks.ravel()[:: tracks.size // 5000 | 1] for tracks in matches])
    places, grid = places[~np.isnan(places)], span / 20
    points = np.column_stack([places.real, places.imag]) if len(places) else np.zeros((1, 2))
    low, high = np.percentile(points, [OUTLIERS / 5, 100 - OUTLIERS / 5], axis=0) / grid
    left, top, right, bottom = (np.concatenate([np.floor(low) - 1, np.ceil(high) + 1]) * grid).tolist()
    return left, top, right, bottom
