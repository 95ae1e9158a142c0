"""Choosing examples for each step of a play, and learning its rules from them (MASDA, section 3.3)."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import bdtrc

from ...models.learned.play import Step
from ...models.learned.rule import Rule
from ...models.taxonomy import Taxonomy
from ..choices import Examples, Misses
from ..parallel import threads
from . import slipper
from .abstraction import AbstractGraph
from .actiongraph import Indices
from .mining import Finding
from .situations import Situations

POSITIVES = 300
"""The most positives for one step. More are thinned evenly."""
NEGATIVES = 60, 400
"""The least and the most negatives for one step. Between these there are three for each positive."""
ROUNDS = 6
COVER, RARITY = 2 / 3, 1 / 3
"""A rule is kept if it held in at least COVER of a play's runs, and before at most RARITY of the other actions."""
FLUKE = 1e-3
"""For each of a rule's conditions, how likely it may be to hold so often by chance: it was picked from many."""


def choose_examples(
    abstract: AbstractGraph, taken: Indices, examples: Examples, misses: Misses
) -> tuple[Indices, Indices]:
    """The positive and the negative actions for a step, given the actions that took it."""
    on_connection, in_node = np.zeros(len(abstract.graph), bool), np.isin(abstract.node, abstract.node[taken])
    on_connection[taken] = True
    positive, negative = {
        Examples.SIBLINGS: (on_connection, in_node & ~on_connection),
        Examples.CONNECTION: (on_connection, ~on_connection),
        Examples.NODE: (in_node, ~in_node),
        Examples.ELSEWHERE: (on_connection, ~in_node),
    }[examples]
    positives, negatives = _spread(np.flatnonzero(positive), POSITIVES), np.flatnonzero(negative)
    wanted = min(max(3 * len(positives), NEGATIVES[0]), NEGATIVES[1])
    if len(negatives) <= wanted:
        return positives, negatives
    distances = abstract.graph.distances(abstract.graph.step(positives.tolist()), negatives)
    near = {Misses.NEAR: wanted, Misses.FAR: 0, Misses.BOTH: wanted * 2 // 3}[misses]
    beyond = near or min(len(negatives) // 2, len(negatives) - wanted)
    by_distance = negatives[np.argsort(distances)]
    return positives, np.concatenate([by_distance[:near], _spread(by_distance[beyond:], wanted - near)])


def _spread(actions: Indices, most: int) -> Indices:
    return actions if len(actions) <= most else actions[np.linspace(0, len(actions) - 1, most).astype(int)]


def learn_rules(situations: Situations, positives: Indices, negatives: Indices) -> slipper.RuleSet:
    actions = np.concatenate([positives, negatives])
    return slipper.fit(situations.examples(actions), np.arange(len(actions)) < len(positives), ROUNDS, folds=0)


def add_rules(
    abstract: AbstractGraph, situations: Situations, findings: Sequence[Finding], examples: Examples, misses: Misses
) -> None:
    """Give every step the rules that cover its play's runs, each with its record."""

    def learn(step: Step, taken: Indices) -> None:
        learned = learn_rules(situations, *choose_examples(abstract, taken, examples, misses))
        rules = (_counted(situations, features, confidence, taken) for features, confidence in learned.rules.items())
        roles = abstract.graph.metric.taxonomies.roles
        kept = [rule for rule in rules if _is_telling(rule) and not _is_double(roles, rule)]
        step.default, step.rules = learned.default, sorted(kept, key=lambda r: r.otherwise - r.held / r.runs)

    steps = [(step, found.firsts + index) for found in findings for index, step in enumerate(found.play.steps)]
    with threads() as pool:
        list(pool.map(lambda pair: learn(*pair), steps))


def _counted(situations: Situations, features: Sequence[int], confidence: float, taken: Indices) -> Rule:
    holds = situations.holding(features)
    held, conditions = int(holds[taken].sum()), tuple(situations.features[feature] for feature in features)
    return Rule(conditions, confidence, held, len(taken), (int(holds.sum()) - held) / max(len(holds) - len(taken), 1))


def _is_telling(rule: Rule) -> bool:
    fluke = bdtrc(rule.held - 1, rule.runs, rule.otherwise) if rule.held else 1.0
    return rule.held >= COVER * rule.runs and rule.otherwise <= RARITY and fluke <= FLUKE ** len(rule.conditions)


def _is_double(roles: Taxonomy, rule: Rule) -> bool:
    """Whether it says two things of one kind that may be about two agents, but read as about one: fast and slow."""
    return any(
        (first.party, first.kind) == (second.party, second.kind)
        and first.subject in roles
        and second.subject in roles
        and roles.common_ancestor((first.subject, second.subject)) in (first.subject, second.subject)
        for first, second in combinations(rule.conditions, 2)
    )
