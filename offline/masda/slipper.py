"""SLIPPER (Cohen and Singer, "A Simple, Fast, and Effective Rule Learner", 1999): boosted conjunctions.

An example is a set of features, given as a row of 0s and 1s. A rule holds when all its features are in the set.

>>> model = fit(np.array([[1, 0], [1, 1], [0, 1], [0, 0]] * 9), np.array([1, 1, 0, 0] * 9))
>>> list(model.rules)
[(0,)]
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...models.learned.distance import Doubles
from ...models.runtime.kernels import compiled
from .actiongraph import Flags, Indices

Bytes = NDArray[np.uint8]

ROUNDS = 20
FOLDS = 5
LONGEST = 8
"""The most conditions in a rule."""


@dataclass
class RuleSet:
    rules: dict[tuple[int, ...], float]
    """The confidence of each conjunction of features, the most confident first."""
    default: float

    def confidences(self, examples: Bytes) -> Doubles:
        """The summed confidence of the rules that cover each example."""
        total = np.zeros(len(examples))
        for features, confidence in self.rules.items():
            total += confidence * examples[:, features].all(axis=1)
        return total

    def covers(self, examples: Bytes) -> Flags:
        """MASDA's answer: whether any rule holds. `predict` is SLIPPER's own, which the default rule can outvote."""
        return self.confidences(examples) > 0

    def predict(self, examples: Bytes) -> Flags:
        return self.confidences(examples) + self.default > 0


def fit(examples: Bytes, labels: Flags, rounds: int = ROUNDS, folds: int = FOLDS, seed: int = 0) -> RuleSet:
    """Cross-validation picks the number of rounds, up to `rounds`. With no `folds`, all of them are run.

    Of two features that serve equally, the earlier one is taken.
    """
    labels = np.asarray(labels, bool)
    useful = np.flatnonzero(examples[labels].any(axis=0) & ~examples.all(axis=0))
    examples = np.ascontiguousarray(examples[:, useful], np.uint8)
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(labels))
    order = shuffled[np.argsort(labels[shuffled], kind="stable")]
    draws = random.random((rounds, len(labels)))

    def run(rows: Indices) -> tuple[Indices, Doubles, Doubles]:
        conditions, confidences = np.full((rounds, LONGEST), -1), np.zeros(rounds)
        votes = np.zeros((rounds, len(labels)))
        boost(examples, labels, rows, draws, conditions, confidences, votes)
        return conditions, confidences, votes

    conditions, confidences, _ = run(order)
    if folds and labels.sum() > 1:
        margins, fold = np.zeros((rounds, len(labels))), np.arange(len(labels)) % folds
        for held in range(folds):
            margins[:, order[fold == held]] = run(order[fold != held])[2][:, order[fold == held]].cumsum(axis=0)
        loss = np.logaddexp(0, np.where(labels, -2, 2) * margins).sum(axis=1)
        first_rule = int(np.argmax(conditions[:, 0] >= 0))
        rounds = first_rule + int(loss[first_rule:].argmin()) + 1
    rules: dict[tuple[int, ...], float] = {}
    for row, confidence in zip(conditions[:rounds], confidences.tolist(), strict=False):
        features = tuple(sorted(useful[row[row >= 0]].tolist()))
        rules[features] = rules.get(features, 0.0) + confidence
    default = rules.pop((), 0.0)
    return RuleSet(dict(sorted(rules.items(), key=lambda rule: -rule[1])), default)


@compiled(nogil=True)
def boost(
    examples: Bytes,
    labels: Flags,
    rows: Indices,
    draws: Doubles,
    conditions: Indices,
    confidences: Doubles,
    votes: Doubles,
) -> None:
    """Learn from `rows`, which has the negatives first. Each round fills in its rule, and its vote on every example.

    A rule is its features, then -1s. The default rule has no features.
    """
    smoothing = 0.5 / len(rows)
    weights, order, growing = np.empty(len(labels)), np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    for place in range(len(rows)):
        weights[rows[place]] = 1 / len(rows)
        order[place] = rows[place]
    for turn in range(len(confidences)):
        rule = conditions[turn]
        count = _split(labels, weights, order, draws[turn], growing)
        grown = _grow(examples, labels, weights, growing[:count], rule)
        length, least = 0, math.inf
        for prefix in range(1, grown + 1):
            plus, minus = _covered(examples, labels, weights, growing[:count], rule, prefix)
            odds = math.sqrt((plus + smoothing) / (minus + smoothing))
            plus, minus = _covered(examples, labels, weights, growing[count:], rule, prefix)
            loss = plus / odds + minus * odds - plus - minus
            if loss <= least:
                length, least = prefix, loss
        plus, minus = _covered(examples, labels, weights, rows, rule, length)
        all_plus, all_minus = _covered(examples, labels, weights, rows, rule, length * 0)
        if math.sqrt(plus) - math.sqrt(minus) <= abs(math.sqrt(all_plus) - math.sqrt(all_minus)):
            length, plus, minus = 0, all_plus, all_minus
        for place in range(length, len(rule)):
            rule[place] = -1
        odds = math.sqrt((plus + smoothing) / (minus + smoothing))
        confidences[turn] = math.log(odds)
        for row in range(len(labels)):
            if _holds(examples, row, rule, length):
                votes[turn, row] = confidences[turn]
        total = 1 + plus / odds + minus * odds - plus - minus
        for row in rows:
            weights[row] *= (1.0 if votes[turn, row] == 0 else 1 / odds if labels[row] else odds) / total


@compiled()
def _split(labels: Flags, weights: Doubles, order: Indices, draws: Doubles, parts: Indices) -> int:
    """Put about two thirds of each class's weight, drawn at random, at the front of `parts`. Returns how many."""
    front, back, start = 0, len(order), 0
    for label in (False, True):
        end, total = start, 0.0
        while end < len(order) and labels[order[end]] == label:
            total += weights[order[end]]
            end += 1
        taken = 0.0
        for place in range(start, end):
            pick = place + int(draws[place] * (end - place))
            row = order[pick]
            order[pick], order[place] = order[place], row
            if taken + weights[row] / 2 < total * 2 / 3:
                taken += weights[row]
                parts[front] = row
                front += 1
            else:
                back -= 1
                parts[back] = row
        start = end
    return front


@compiled(fastmath=True)
def _grow(examples: Bytes, labels: Flags, weights: Doubles, rows: Indices, rule: Indices) -> int:
    """Add the feature that most raises sqrt(W+) - sqrt(W-), until none does. Returns the rule's length."""
    width = examples.shape[1]
    sums, gains = np.empty((2, width), np.float32), np.empty(width, np.float32)
    best = -2.0  # below any gain, since the weights sum to 1
    for length in range(len(rule)):
        for feature in range(width):
            sums[0, feature] = sums[1, feature] = 0
        negatives = 0
        for row in rows:
            if _holds(examples, row, rule, length):
                negatives += not labels[row]
                into, example, weight = sums[1 if labels[row] else 0], examples[row], np.float32(weights[row])
                for feature in range(width):
                    into[feature] += weight * np.float32(example[feature])
        if length and not negatives:
            return length
        for feature in range(width):
            gains[feature] = np.sqrt(sums[1, feature]) - np.sqrt(sums[0, feature])
        rule[length] = -1
        for feature in range(width):
            if gains[feature] > best + 1e-6 and sums[1, feature] > 0:
                best, rule[length] = gains[feature], feature
        if rule[length] < 0:
            return length
    return len(rule)


@compiled()
def _covered(
    examples: Bytes, labels: Flags, weights: Doubles, rows: Indices, rule: Indices, length: int
) -> tuple[float, float]:
    """The weight of the positives and of the negatives that the start of a rule covers."""
    plus = minus = 0.0
    for row in rows:
        if _holds(examples, row, rule, length):
            if labels[row]:
                plus += weights[row]
            else:
                minus += weights[row]
    return plus, minus


@compiled(inline="always")
def _holds(examples: Bytes, row: int, rule: Indices, length: int) -> bool:
    place = 0
    while place < length and examples[row, rule[place]]:
        place += 1
    return place == length
