"""What the forecast's network is asked to get right. Each term gives its loss and, beside it, the loss's slopes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....models.frame import Floats
from ....models.learned.forecast_model import heads
from ....models.learned.forecast_model.heads import AHEAD, ATTEMPT, BARRED, HANDOVER, NEITHER, PACE, REACH
from ....models.learned.logistic import logistic, softmax
from .examples import CLOSE
from .labels import UNKNOWN, Columns

BEFORE_HANDOVER = np.array([4.0, 1.5, 1.0, 2.0, 0.7], np.float32)
"""The weight of the receiver in the frames before a hand-over, the last first. That is when it matters most."""
EARLIER, ELSEWHERE = 0.3, 0.05
"""The same earlier in the hand-over's own chain, and before that chain."""
AT_RESTART, OUT_OF_CONTROL = 0.3, 0.3
"""Every other term counts each frame once, but these for less. The features tell them apart, so nothing is skewed."""
SHARES = {
    "receiver": 1.0,
    "actor": 0.03,
    "giver": 0.1,
    "attempter": 0.06,
    "target": 0.2,
    "sequel": 0.12,
    "place": 0.03,
    "route": 0.35,
    "object_route": 0.07,
    "action": 0.04,
    "outcome": 0.15,
    "danger": 0.3,
    "later": 0.05,
    "plan": 0.1,
}
SMOOTHING = 0.01
"""Added to a squared distance, so that its root has a slope at zero."""

Term = tuple[float, NDArray]
"""A loss, and its slope at each output that it was given."""


class Loss(NamedTuple):
    """Sums over a batch."""

    terms: dict[str, float]
    by_each: Floats
    by_whole: Floats


def loss(each: Floats, whole: Floats, batch: Columns, actions: int) -> Loss:
    """`each` and `whole` are the network's outputs, in a game with so many actions."""
    terms, by_each, by_whole = dict.fromkeys(SHARES, 0.0), np.zeros_like(each), np.zeros_like(whole)
    examples, present, outcome = np.arange(len(whole)), batch["present"], batch["outcome"]
    frames = (
        batch["stride"] * np.where(batch["restart"], AT_RESTART, 1) * np.where(batch["possessed"], 1, OUT_OF_CONTROL)
    )
    frames, hands_over = frames.astype(each.dtype), outcome == HANDOVER
    in_chain = frames * np.where(hands_over, 1, ELSEWHERE)

    def add(name: str, term: Term) -> NDArray:
        terms[name] += SHARES[name] * term[0]
        return SHARES[name] * term[1]

    early = np.where(hands_over, EARLIER, ELSEWHERE)
    close = np.where(batch["to_handover"] <= CLOSE, BEFORE_HANDOVER.take(batch["to_handover"], mode="clip"), early)
    for name, column, chosen, weight in (
        ("receiver", heads.RECEIVER, batch["receiver"], close),
        ("actor", heads.ACTOR, batch["actor"], frames),
        ("giver", heads.GIVER, batch["giver"], in_chain),
        ("attempter", heads.ATTEMPTER, batch["maker"], frames * (outcome == ATTEMPT)),
    ):
        by_each[..., column] = add(name, choice(np.where(present, each[..., column].T, BARRED), chosen, weight)).T

    giver, receiver, sequel = batch["giver"], batch["receiver"], batch["sequel_outcome"]
    rows, ends = len(each), heads.SEQUEL_ENDS
    followed = np.where(sequel == HANDOVER, batch["sequel_receiver"], np.where(sequel < 0, UNKNOWN, rows + sequel - 1))
    for name, (column, gives, takes), first, chosen, extra in (
        ("target", (heads.TARGET, heads.TARGET_GIVES, heads.TARGET_TAKES), giver, receiver, slice(0)),
        ("sequel", (heads.SEQUEL, heads.SEQUEL_GIVES, heads.SEQUEL_TAKES), receiver, followed, ends),
    ):
        given, others = each[first, examples], present & (np.arange(rows) != first[:, None])
        logits = each[..., column].T + np.einsum("rek,ek->er", each[..., takes], given[:, gives])
        logits = np.hstack([np.where(others, logits, BARRED), given[:, extra]])
        slopes = add(name, choice(logits, chosen, frames * hands_over * (first != UNKNOWN) * (first != chosen)))
        by_each[..., column] = by_row = slopes[:, :rows].T
        by_each[..., takes] = by_row[..., None] * given[:, gives]
        by_each[first, examples, gives] = np.einsum("re,rek->ek", by_row, each[..., takes])
        by_each[first, examples, extra] = slopes[:, rows:]

    for name, columns, agent, weight in (
        ("origin", heads.ORIGIN, batch["maker"], np.where(outcome == NEITHER, in_chain, frames)),
        ("destination", heads.DESTINATION, receiver, in_chain + close),
        ("sequel_origin", heads.SEQUEL_ORIGIN, receiver, frames * np.isin(sequel, (HANDOVER, ATTEMPT))),
        ("sequel_destination", heads.SEQUEL_DESTINATION, batch["sequel_receiver"], frames * (sequel == HANDOVER)),
    ):
        term = place(each[agent, examples, columns], batch[name] / REACH, weight * (agent != UNKNOWN))
        by_each[agent, examples, columns] = add("place", term)

    # Foretelling all movement makes this network a little better at the rest.
    moved = route_loss(each[..., heads.ROUTE], whole[:, heads.OBJECT_ROUTE], batch)
    terms, by_each[..., heads.ROUTE], by_whole[:, heads.OBJECT_ROUTE] = terms | moved.terms, *moved[1:]
    for name, columns in zip(("outcome", "action", "plan"), (heads.OUTCOME, *heads.choices(actions)), strict=True):
        by_whole[:, columns] = add(name, choice(whole[:, columns], batch[name], frames))
    for name, column, weight in (
        ("danger", heads.DANGER, frames),
        ("later", heads.LATER, frames * (outcome != NEITHER)),
    ):
        by_whole[:, column] = add(name, yes_or_no(whole[:, column], batch[name], weight))
    return Loss(terms, by_each, by_whole)


def route_loss(each: Floats, whole: Floats, batch: Columns) -> Loss:
    """`each` and `whole` are the routes of the agents and of the game's first object."""
    frames = batch["route_stride"] * np.where(batch["restart"], AT_RESTART, 1)
    moments = (batch["route_known"] * frames[:, None] / len(AHEAD)).astype(each.dtype)
    weights = batch["present"].T[..., None] * moments * (SHARES["route"] / len(each))
    agents, by_each = route(each, batch["route"].swapaxes(0, 1), weights)
    objects, by_whole = route(whole, batch["object_route"], SHARES["object_route"] * moments)
    return Loss({"route": agents, "object_route": objects}, by_each, by_whole)


def choice(logits: NDArray, chosen: NDArray, weight: NDArray) -> Term:
    """The log loss of a softmax."""
    probabilities, picked = softmax(logits), (np.arange(len(logits)), chosen)
    weight = weight * (chosen != UNKNOWN)
    total = -weight @ np.log(probabilities[picked] + np.finfo(logits.dtype).tiny)
    probabilities[picked] -= 1
    return total, probabilities * weight[:, None]


def yes_or_no(logits: NDArray, happened: NDArray, weight: NDArray) -> Term:
    """The log loss of a logistic."""
    return weight @ (np.logaddexp(0, logits) - happened * logits), (logistic(logits) - happened) * weight


def place(outputs: NDArray, offsets: NDArray, weight: NDArray) -> Term:
    """The distance over the stated error, plus that error's logarithm: least when it is the mean distance."""
    miss, log_error = outputs[:, :2] - offsets, outputs[:, 2]
    distance = np.sqrt((miss * miss).sum(axis=1) + SMOOTHING)
    trust = np.exp(-log_error)
    slopes = np.column_stack([miss * (trust / distance)[:, None], 1 - distance * trust])
    return weight @ (distance * trust + log_error), slopes * weight[:, None]


def route(outputs: NDArray, offsets: NDArray, weight: NDArray) -> Term:
    """The distance from each place of a route to the true one. `weight` is [..., moment]."""
    miss = outputs - offsets.reshape(outputs.shape) / (PACE * np.repeat(AHEAD, 2)).astype(outputs.dtype)
    squares = miss * miss
    distance = np.sqrt(squares[..., 0::2] + squares[..., 1::2] + SMOOTHING)
    return (weight * distance).sum(), miss * np.repeat(weight / distance, 2, axis=-1)
