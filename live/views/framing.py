"""The part of the world that a live view shows."""

from dataclasses import replace

from ...models.frame import PRESENT, Frame
from ...models.scenery import Scenery

MARGIN = 0.12
"""Room left round the agents, as a share of their span, so that the view seldom has to grow again."""
NARROWEST = 0.5
"""The shorter edge of a fitted view, as a share of the longer."""


def framed(scenery: Scenery, frame: Frame) -> Scenery:
    """The scenery itself if it holds every agent of the frame, or else one with wider bounds."""
    if scenery.edges == "fixed":
        return scenery
    places = frame.agents[frame.agents[:, :, PRESENT] > 0][:, :2].astype(float)
    if not len(places):
        return scenery
    (x0, y0), (x1, y1) = places.min(axis=0).tolist(), places.max(axis=0).tolist()
    left, top, right, bottom = scenery.bounds
    if scenery.edges == "unknown":
        left, top, right, bottom = x0, y0, x1, y1
    elif left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
        return scenery
    span = max(max(right, x1) - min(left, x0), max(bottom, y1) - min(top, y0))
    if not span:
        return scenery
    left, right = _widened(left, right, x0, x1, span)
    top, bottom = _widened(top, bottom, y0, y1, span)
    return replace(scenery, bounds=(left, top, right, bottom), edges="soft")


def _widened(low: float, high: float, least: float, most: float, span: float) -> tuple[float, float]:
    low, high = min(low, least - MARGIN * span), max(high, most + MARGIN * span)
    short = max(0.0, NARROWEST * span - (high - low))
    return low - short / 2, high + short / 2
