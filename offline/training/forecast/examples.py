"""Training examples: the features of a sample of the frames, each with its labels."""

from collections.abc import Sequence

import numpy as np

from ....models.action import Scene
from ....models.frame import PRESENT
from ....models.learned.forecast_model import Forecasting
from ....models.learned.forecast_model.heads import AHEAD
from .labels import UNKNOWN, Columns, labels

CLOSE = 4
"""Every frame this close before a hand-over is kept."""
STRIDE_IN_CONTROL, STRIDE_AT_RESTART, STRIDE_OTHERWISE = 4, 12, 8
"""Of the other frames, one in so many is kept."""
PLACES = {"origin": "maker", "destination": "receiver", "sequel_origin": "receiver"}
PLACES["sequel_destination"] = "sequel_receiver"
"""Each place that is learned, and the agent from whom it is measured."""


def examples(forecasting: Forecasting, scenes: Sequence[Scene], side: int) -> Columns:
    """Places become offsets, in the features' coordinates.

    `stride` says how many frames each example stands for. `route_stride` does so without the extra frames before a
    hand-over, for which it is 0.
    """
    known = labels(forecasting, scenes, side)
    agents = np.stack([scene.frame.agents[side] for scene in scenes])
    in_control = np.where(known["restart"], STRIDE_AT_RESTART, STRIDE_IN_CONTROL)
    spacings = np.where(known["possessed"], in_control, STRIDE_OTHERWISE)
    strides = np.where(known["to_handover"] <= CLOSE, 1, spacings)
    kept = known["playing"] & agents[..., PRESENT].any(axis=1) & (np.arange(len(scenes)) % strides == 0)
    if not kept.any():
        return {}
    watcher, views = forecasting.watcher(), []
    for scene, keep in zip(scenes, kept.tolist(), strict=True):
        watcher.observe(scene)
        if keep:
            views.append(watcher.view(side))
    state, features, present, places, axes = map(np.array, zip(*views, strict=True))
    sample = {name: column[kept] for name, column in known.items()}
    rows = np.arange(len(state))
    for point, agent in PLACES.items():
        sample[point] = ((sample[point] - places[rows, sample[agent]]) * axes).astype(np.float32)
    for agent in ("actor", "giver", "receiver", "maker", "sequel_receiver"):
        sample[agent] = np.where(present[rows, sample[agent]], sample[agent], UNKNOWN)

    now = np.flatnonzero(kept)[:, None]
    then, breaks = np.minimum(now + AHEAD, len(scenes) - 1), np.cumsum(~known["playing"])
    objects, signs = np.stack([scene.frame.objects[0, :2] for scene in scenes]), axes[:, None]
    return sample | {
        "state": state.astype(np.float16),
        "agents": features.astype(np.float16),
        "present": present,
        "stride": strides[kept],
        "route_stride": np.where(np.flatnonzero(kept) % spacings[kept] == 0, spacings[kept], 0),
        "route": ((agents[then, :, :2] - agents[now, :, :2]) * signs[:, None]).swapaxes(1, 2).astype(np.float16),
        "object_route": ((objects[then] - objects[now]) * signs).astype(np.float16),
        "route_known": (breaks[then] == breaks[now]) & (then == now + AHEAD),
    }


def joined(parts: Sequence[Columns]) -> Columns:
    parts = [part for part in parts if part]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]} if parts else {}
