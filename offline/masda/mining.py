"""From an abstract action graph to plays: its strongest paths, less those due to chance and those said twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...models.game import Game
from ...models.learned.distance import Doubles, Metric
from ...models.learned.play import SHORTEST, Play
from ...models.playbook import MatchRecord
from . import chance
from .abstraction import AbstractGraph, Abstraction, groups
from .actiongraph import ActionGraph, Indices
from .paths import Paths

CONTAINED = 0.8
"""A play is dropped when one longer play holds this share of its occurrences."""
SHARED = 0.5
"""A play is dropped when more than this share of its runs, or of a better play's, overlap the other's."""
WANDER = 0.3
"""How much of a step's mean length may cancel out between its occurrences, as a share of the level."""


@dataclass(frozen=True)
class Selection:
    """Which paths become plays."""

    shortest: int = SHORTEST
    longest: int = 6
    strong: int = 2
    """The least strong connection."""
    chance: float = 0.25
    """The share of the plays that may be due to chance. 1 or more turns the test off."""
    outcome: str = ""
    """Keep only plays that led to this outcome, or a better one, at least `strong` times."""
    most: int = 300
    """The most plays of open play. Set plays have a fifth as many places of their own."""


SELECTION = Selection()


@dataclass
class Finding:
    """A play, and the first action of each of its occurrences."""

    play: Play
    firsts: Indices
    length: int

    def connections(self, abstract: AbstractGraph, step: int) -> list[int]:
        """The connections that a step lies on. Merged plays have several."""
        return sorted(set(abstract.connection[self.firsts + step].tolist()))


def mine(game: Game, records: Sequence[MatchRecord], level: float, selection: Selection = SELECTION) -> list[Play]:
    """The plays of these matches at one level, best first and without rules."""
    return [finding.play for finding in find_plays(graph_for(Metric(game), records, level), selection)]


def graph_for(metric: Metric, records: Sequence[MatchRecord], level: float) -> AbstractGraph:
    return Abstraction(ActionGraph(metric, records), level).at(level)


def find_plays(abstract: AbstractGraph, selection: Selection = SELECTION) -> list[Finding]:
    graph, game = abstract.graph, abstract.graph.metric.game
    if graph.ahead.max(initial=0) < selection.shortest - 1:
        return []
    lift = chance.lifts(graph) if selection.chance < 1 else None
    lengths = range(selection.shortest, selection.longest + 1)
    findings = [finding for length in lengths for finding in _of_length(abstract, length, lift, selection)]

    def merit(finding: Finding) -> tuple[int, int]:
        play = finding.play
        if selection.outcome:
            return play.reached(selection.outcome, game.outcomes), play.strong
        return play.strong + sum(bool(occurrence.outcome) for occurrence in play.occurrences), finding.length

    findings = [finding for finding in _without_parts(findings) if merit(finding)[0] >= selection.strong]
    places = {False: selection.most, True: selection.most // 5}
    loads, kept = np.bincount(abstract.connection), list[Finding]()
    for finding in _without_overlaps(sorted(findings, key=merit, reverse=True)):
        play = finding.play
        if places[bool(play.setting)]:
            places[bool(play.setting)] -= 1
            kept.append(finding)
            play.id = f"P{len(kept)}"
            play.steps = [graph.step((finding.firsts + step).tolist()) for step in range(finding.length)]
            play.weak = min(int(loads[finding.connections(abstract, step)].sum()) for step in range(finding.length))
    return kept


def _of_length(abstract: AbstractGraph, length: int, lift: Doubles | None, selection: Selection) -> Iterator[Finding]:
    """The plays of so many steps, without their steps, which are worked out only for those that are kept."""
    graph = abstract.graph
    firsts = np.flatnonzero(graph.ahead >= length - 1)
    firsts = firsts[graph.decisive[firsts + length - 1]]
    paths = Paths.of(abstract, length, firsts).merged(abstract.level, selection.strong)
    if not len(paths.strong):
        return
    near, begun, later = paths.matches(abstract.level)
    kept = paths.strong > 0 if lift is None else chance.believable(paths, lift, near, begun, later, selection.chance)
    for members, keep, setting, counts in zip(groups(paths.labels), kept, paths.setting, begun.tolist(), strict=True):
        firsts = paths.firsts[members]
        if keep and _has_direction(abstract, firsts, length):
            occurrences = [graph.occurrence(first, length) for first in firsts.tolist()]
            yield Finding(Play("", [], abstract.level, graph.settings[setting], 0, occurrences, counts), firsts, length)


def _has_direction(abstract: AbstractGraph, firsts: Indices, length: int) -> bool:
    """Passes to and fro inside one node are frequent, and average out to a step that goes nowhere."""
    graph, actions = abstract.graph, firsts[:, None] + np.arange(length)
    moves = (graph.destination[actions] - graph.origin[actions]) * graph.metric.scale
    return bool((np.abs(moves).mean(axis=0) - np.abs(moves.mean(axis=0)) <= WANDER * abstract.level).all())


def _without_parts(findings: list[Finding]) -> list[Finding]:
    """Drop each play that hardly occurs but as a part of one longer play."""
    holders: dict[tuple[int, int], list[int]] = {}
    kept = []
    for index, finding in enumerate(sorted(findings, key=lambda finding: -finding.length)):
        length, firsts = finding.length, finding.firsts.tolist()
        held = [holder for first in firsts for holder in set(holders.get((first, length), ()))]
        if held and np.bincount(held).max() >= CONTAINED * len(firsts):
            continue
        kept.append(finding)
        for shorter in range(2, length):
            for first in firsts:
                for offset in range(length - shorter + 1):
                    holders.setdefault((first + offset, shorter), []).append(index)
    return kept


def _without_overlaps(ranked: list[Finding]) -> Iterator[Finding]:
    """Drop each play whose runs are mostly those of a better one. Two runs overlap if they share an action."""
    holders: dict[int, list[tuple[int, int]]] = {}
    for rank, finding in enumerate(ranked):
        runs = {first: range(first, first + finding.length) for first in finding.firsts.tolist()}
        pairs = {(first, *held) for first, run in runs.items() for action in run for held in holders.get(action, ())}
        own = Counter(other for _, other in {(first, other) for first, other, _ in pairs})
        theirs = Counter(other for other, _ in {(other, run) for _, other, run in pairs})
        if all(max(own[other] / len(runs), theirs[other] / len(ranked[other].firsts)) <= SHARED for other in own):
            yield finding
            for first, run in runs.items():
                for action in run:
                    holders.setdefault(action, []).append((rank, first))
