"""Training examples: the features of some frames, each labelled with what the detector saw happen next."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action, Scene
from ....models.learned.forecast_model import NOTICE, Forecasting

Examples = dict[str, NDArray]
"""Columns of equal length."""

UNKNOWN = -1
CLOSE = 4
"""Every frame this close before a pass is kept."""
STRIDE_WITH_BALL = 4
STRIDE_WITHOUT = 16
"""Of the other frames, one in so many is kept."""


def labels(forecasting: Forecasting, scenes: Sequence[Scene], side: int) -> Examples:
    """For every frame, what the side did next. Agents are rows, and points are in the source's coordinates."""
    links = [action for scene in scenes for action in scene.settled if action.side == side and not action.beside]
    links.sort(key=lambda action: action.index)
    indices = np.array([scene.index for scene in scenes])
    times = np.array([scene.frame.time for scene in scenes])
    chains = np.array([next((c for c, owner in scene.chains.items() if owner == side), UNKNOWN) for scene in scenes])

    def following(names: Sequence[str]) -> dict[str, NDArray]:
        """The fields of the next action with one of these names."""
        none = Action(side, 0, "", "", 1 << 30, 0, (0.0, 0.0), (0.0, 0.0), 0, UNKNOWN - 1, 1 << 30)
        actions = [*(action for action in links if action.name in names), none]
        at = np.searchsorted([action.index for action in actions], indices)
        fields = ("agent", "start", "origin", "destination", "chain", "index")
        return {
            **{field: np.array([getattr(action, field) for action in actions])[at] for field in fields},
            "target": np.array([action.target or 0 for action in actions])[at],
            "name": np.array([*(forecasting.actions.index(action.name) for action in actions[:-1]), UNKNOWN])[at],
        }

    link, passed, shot = following(forecasting.actions), following(forecasting.passes), following(forecasting.shots)
    passes_first = passed["index"] < shot["index"]
    return {
        "time": times,
        "playing": np.array([scene.playing for scene in scenes]),
        "possessed": chains != UNKNOWN,
        "touched_last": np.array([not s.setting and s.holder is not None and s.holder[0] == side for s in scenes]),
        "actor": link["agent"] - 1,
        "action": link["name"],
        "passer": passed["agent"] - 1,
        "receiver": passed["target"] - 1,
        "origin": passed["origin"],
        "destination": passed["destination"],
        "to_pass": passed["start"] - times,
        "danger": shot["start"] - times <= forecasting.horizon,
        "later": np.minimum(passed["start"], shot["start"]) - times >= NOTICE,
        "same_chain": passed["chain"] == chains,
        "outcome": np.where(np.where(passes_first, passed["chain"], shot["chain"]) == chains, 1 - passes_first, 2),
    }


def examples(forecasting: Forecasting, scenes: Sequence[Scene], side: int) -> Examples:
    """A sample of the frames of play. `stride` says how many frames each stands for."""
    known = labels(forecasting, scenes, side)
    strides = np.where(known["to_pass"] <= CLOSE, 1, np.where(known["possessed"], STRIDE_WITH_BALL, STRIDE_WITHOUT))
    manned = np.array([scene.frame.agents[side].any() for scene in scenes])
    kept = known["playing"] & manned & (np.arange(len(scenes)) % strides == 0)
    if not kept.any():
        return {}
    watcher, views = forecasting.watcher(), []
    for scene, keep in zip(scenes, kept.tolist(), strict=True):
        watcher.observe(scene)
        if keep:
            views.append(watcher.view(side))
    state, agents, present, places, axes = map(np.stack, zip(*views, strict=True))
    sample = {name: column[kept] for name, column in known.items()}
    rows = np.arange(len(state))
    for point, agent in (("origin", "passer"), ("destination", "receiver")):
        sample[point] = ((sample[point] - places[rows, sample[agent]]) * axes).astype(np.float32)
    for agent in ("actor", "passer", "receiver"):
        sample[agent] = np.where(present[rows, sample[agent]], sample[agent], UNKNOWN)
    features = {"state": state.astype(np.float16), "agents": agents.astype(np.float16), "present": present}
    return sample | features | {"stride": strides[kept]}


def joined(parts: Sequence[Examples]) -> Examples:
    parts = [part for part in parts if part]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]} if parts else {}
