"""Fits the tank game's plan classifier again. Run it after a change to the plans, the physics or the features."""

import json

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from ...games.tanks.defence import REACTIVE, RED, Defender
from ...games.tanks.reading.classifier import ATTACKS, WEIGHTS, Classifier
from ...games.tanks.reading.movement import EVERY, Movement, Vector
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import play
from ...models.io.storage import write_atomically

SEEDS = range(700)
"""Seeds from 1000 up are kept for scoring."""
HIDDEN = 32
DECAY = 1e-4
KEEP = 6
"""One look in this many is an example. Neighbours are nearly the same."""


def examples(seeds: range) -> tuple[Vector, NDArray[np.int64]]:
    """Every other battle is against a defender that stays where it is."""
    features, classes = [], []
    for seed in seeds:
        battle = Battle(attack(seed), seed)
        recording = play(battle, Defender(REACTIVE).moves) if seed % 2 else play(battle)
        looks = list(map(Movement().look, recording.match.agents[::EVERY, RED]))[seed % KEEP :: KEEP]
        features += looks
        classes += [ATTACKS.index((recording.truth.plan, recording.truth.thrust))] * len(looks)
    return np.array(features), np.array(classes)


def fit(features: Vector, classes: NDArray[np.int64], steps: int = 400) -> Classifier:
    """Minimise the cross-entropy, with weight decay."""
    wanted, split = np.eye(len(ATTACKS))[classes], (features.shape[1] + 1) * HIDDEN

    def unflatten(weights: Vector) -> Classifier:
        return Classifier(weights[:split].reshape(-1, HIDDEN), weights[split:].reshape(HIDDEN + 1, -1))

    def loss(weights: Vector) -> tuple[float, Vector]:
        network = unflatten(weights)
        hidden = network.hidden(features)
        odds = network.odds(hidden)
        error = (odds - wanted) / len(classes)
        back = error @ network.outer[:-1].T * (1 - hidden**2)
        slope = np.concatenate([features.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)], axis=None)
        entropy = -np.log(odds[wanted > 0] + 1e-12).mean()
        return entropy + DECAY * weights @ weights / 2, slope + DECAY * weights

    start = np.random.default_rng(0).normal(0, 0.2, split + (HIDDEN + 1) * len(ATTACKS))
    return unflatten(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x)


if __name__ == "__main__":
    fitted = fit(*examples(SEEDS))
    layers = [layer.round(3).tolist() for layer in (fitted.inner, fitted.outer)]
    write_atomically(WEIGHTS, json.dumps(layers).replace("], ", "],\n").encode() + b"\n")
