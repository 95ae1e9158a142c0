"""What a forecaster is asked to get right, as the slope of its loss at each output."""

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ....models.learned import forecast_model as at
from .examples import CLOSE, UNKNOWN, Examples

PASS_WEIGHTS = (4.0, 1.5, 1.0, 1.5, 0.7)
"""The weight of the receiver in the frames before a pass, the last first. That is when a forecast matters most."""
FAR_WEIGHT, ELSEWHERE_WEIGHT = 0.4, 0.1
"""The same earlier in the pass's own chain, and before that chain."""
SHARES = {"actor": 0.05, "passer": 0.2, "place": 0.1, "action": 0.05, "outcome": 0.15, "danger": 0.15, "later": 0.05}


def slopes(state: Floats, agents: Floats, batch: Examples) -> tuple[Floats, Floats]:
    """Cross-entropy for each choice, and for each place the likelihood of an error that falls off exponentially."""
    by_state, by_agent = np.zeros_like(state), np.zeros_like(agents)
    close = np.take(PASS_WEIGHTS, batch["to_pass"], mode="clip")
    far = np.where(batch["same_chain"], FAR_WEIGHT, ELSEWHERE_WEIGHT)
    passing = np.where(batch["to_pass"] <= CLOSE, close, far)
    frames = batch["stride"] * np.where(batch["possessed"], 1.0, 0.1)
    for column, name, weight in (
        (at.ACTOR, "actor", SHARES["actor"] * frames),
        (at.PASSER, "passer", SHARES["passer"] * passing),
        (at.RECEIVER, "receiver", passing),
    ):
        by_agent[..., column] = _choice(np.where(batch["present"], agents[..., column], -1e4), batch[name], weight)
    for column, name, agent in ((at.ORIGIN, "origin", "passer"), (at.DESTINATION, "destination", "receiver")):
        chosen = np.arange(len(state)), batch[agent], slice(column, column + 3)
        weight = SHARES["place"] * passing * (batch[agent] != UNKNOWN)
        by_agent[chosen] = _place(agents[chosen], batch[name] / at.REACH) * weight[:, None]
    by_state[:, at.OUTCOME : at.ACTION] = _choice(
        state[:, at.OUTCOME : at.ACTION], batch["outcome"], SHARES["outcome"] * frames
    )
    by_state[:, at.ACTION :] = _choice(state[:, at.ACTION :], batch["action"], SHARES["action"] * frames)
    comes = batch["outcome"] != at.OUTCOMES.index("neither")
    for column, name, weight in ((at.DANGER, "danger", frames), (at.LATER, "later", frames * comes)):
        by_state[:, column] = (0.5 + 0.5 * np.tanh(state[:, column] / 2) - batch[name]) * SHARES[name] * weight
    by_state /= len(state)
    by_agent /= len(state)
    return by_state, by_agent


def _choice(logits: Floats, chosen: NDArray, weight: NDArray) -> NDArray:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    odds[np.arange(len(odds)), chosen] -= 1
    return odds * (weight * (chosen != UNKNOWN))[:, None]


def _place(outputs: Floats, offsets: NDArray) -> NDArray:
    miss = outputs[:, :2] - offsets
    distance = np.sqrt((miss * miss).sum(axis=1, keepdims=True) + 0.04)
    error = np.exp(outputs[:, 2:].clip(-3, 3))
    return np.hstack([miss / distance / np.sqrt(error), np.maximum(1 - distance / error, -5)])
