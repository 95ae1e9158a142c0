"""From an abstract action graph to plays: its strongest paths, less those due to chance and those said twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...models.distance import Metric
from ...models.game import Game
from ...models.macroaction import Play, Step
from ...models.playbook import MatchRecord
from . import chance
from .abstraction import AbstractGraph, Abstraction, groups, number_pairs
from .actiongraph import ActionGraph, Indices

EXTENSION = 0.01
"""The significance that a path needs over the path one step shorter at either end."""
CONTAINED = 0.8
"""A play is dropped when one longer play holds this share of its occurrences."""


@dataclass(frozen=True)
class Selection:
    """Which paths become plays."""

    shortest: int = 3
    longest: int = 6
    strong: int = 2
    """The least strong connection."""
    chance: float = 1.0
    """How many paths of each length may be expected to pass by chance. Infinity turns the test off."""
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

    def connections(self, abstract: AbstractGraph, step: int) -> list[int]:
        """The connections that a step lies on. Merged plays have several."""
        return sorted(set(abstract.connection[self.firsts + step].tolist()))


def mine(game: Game, records: Sequence[MatchRecord], level: float, selection: Selection = SELECTION) -> list[Play]:
    """The plays of these matches at one level, best first and without rules."""
    abstract = Abstraction(ActionGraph(Metric(game), records), level).at(level)
    return [finding.play for finding in find_plays(abstract, selection)]


def find_plays(abstract: AbstractGraph, selection: Selection = SELECTION) -> list[Finding]:
    graph, game = abstract.graph, abstract.graph.metric.game
    if graph.ahead.max(initial=0) < selection.shortest - 1:
        return []
    paths = number_paths(abstract, selection.longest)
    begun = [np.bincount(numbers[numbers >= 0]) for numbers in paths]
    findings = []
    for length, candidates in _candidates(abstract, paths, begun, selection):
        for firsts, steps in _merged(abstract, length, candidates):
            prefixes = [int(begun[step][list(set(paths[step][firsts].tolist()))].sum()) for step in range(length)]
            occurrences = [graph.occurrence(first, length) for first in firsts.tolist()]
            setting = graph.settings[graph.setting[firsts[0]]]
            findings.append(Finding(Play("", steps, abstract.level, setting, 0, occurrences, prefixes), firsts))

    def merit(finding: Finding) -> tuple[int, int]:
        play = finding.play
        if selection.outcome:
            return play.reached(selection.outcome, game.outcomes), play.strong
        return play.strong + sum(bool(occurrence.outcome) for occurrence in play.occurrences), len(play.steps)

    findings = [finding for finding in _without_parts(findings) if merit(finding)[0] >= selection.strong]
    places = {False: selection.most, True: selection.most // 5}
    loads, kept = np.bincount(abstract.connection), list[Finding]()
    for finding in sorted(findings, key=merit, reverse=True):
        play = finding.play
        if places[bool(play.setting)]:
            places[bool(play.setting)] -= 1
            kept.append(finding)
            play.id = f"P{len(kept)}"
            play.weak = min(int(loads[finding.connections(abstract, step)].sum()) for step in range(len(play.steps)))
    return kept


def number_paths(abstract: AbstractGraph, longest: int) -> list[Indices]:
    """For each length from 1, the number of the abstract path that begins at each action, or -1 if its chain ends.

    Paths that begin with a restart are numbered apart from the rest.
    """
    graph = abstract.graph
    paths = [number_pairs(abstract.node, graph.setting)]
    for hops in range(1, longest):
        firsts = np.flatnonzero(graph.ahead >= hops)
        paths.append(np.full(len(graph), -1))
        paths[-1][firsts] = number_pairs(paths[-2][firsts], abstract.node[firsts + hops])
    return paths


def _candidates(
    abstract: AbstractGraph, paths: list[Indices], counts: list[Indices], selection: Selection
) -> Iterator[tuple[int, list[Indices]]]:
    """For each length, the real paths of each abstract path that ends decisively and is too frequent for chance."""
    graph, game = abstract.graph, abstract.graph.metric.game
    leaves = [leaf for name in game.decisive or [None] for leaf in game.taxonomies.actions.leaves(name)]
    decisive = np.zeros(len(graph.metric.table), bool)
    decisive[[graph.metric.action_column[leaf] for leaf in leaves]] = True
    lifts, shares = chance.lifts(abstract), abstract.sizes[abstract.node] / len(graph)
    onward = lifts * np.roll(shares, -1)
    expected = counts[0][paths[0]].astype(float)
    for hops in range(1, selection.longest):
        expected *= np.roll(onward, 1 - hops)
        if hops + 1 < selection.shortest:
            continue
        firsts = np.flatnonzero(paths[hops] >= 0)
        total = len(firsts)
        firsts = firsts[(counts[hops][paths[hops][firsts]] >= selection.strong) & decisive[graph.name[firsts + hops]]]
        if np.isfinite(selection.chance):
            seen = counts[hops][paths[hops][firsts]]
            after_head = counts[hops - 1][paths[hops - 1][firsts]] * onward[firsts + hops - 1]
            own_share = counts[0][paths[0][firsts]] / len(graph)
            before_tail = counts[hops - 1][paths[hops - 1][firsts + 1]] * lifts[firsts] * own_share
            believed = chance.surprising(seen, expected[firsts], total, selection.chance)
            firsts = firsts[believed & (chance.tail(seen, np.maximum(after_head, before_tail)) <= EXTENSION)]
        found = groups(np.unique(paths[hops][firsts], return_inverse=True)[1])
        strongest = sorted(found, key=len, reverse=True)[: 3 * selection.most]
        yield hops + 1, [part for path in strongest for part in _by_end(abstract, firsts[path], hops, selection.strong)]


def _by_end(abstract: AbstractGraph, firsts: Indices, hops: int, least: int) -> Iterator[Indices]:
    """Split real paths by where their last action ends, so that a play never points between two places."""
    graph = abstract.graph
    while len(firsts) >= least:
        ends = graph.destination[firsts + hops] * graph.metric.scale
        close = np.abs(ends[:: len(ends) // 50 + 1, None] - ends) <= abstract.level
        densest = close[close.sum(axis=1).argmax()]
        if np.count_nonzero(densest) >= least:
            yield firsts[densest]
        firsts = firsts[~densest]


def _merged(abstract: AbstractGraph, length: int, candidates: list[Indices]) -> Iterator[tuple[Indices, list[Step]]]:
    """Merge into each candidate, strongest first, those whose every step and whose end are within the level of it."""
    if not candidates:
        return
    graph, metric = abstract.graph, abstract.graph.metric
    candidates = sorted(candidates, key=len, reverse=True)

    def summarise(firsts: Indices) -> list[Step]:
        return [graph.step((firsts + step).tolist()) for step in range(length)]

    plays = [summarise(firsts) for firsts in candidates]
    places = np.array([[*(step.origin for step in steps), steps[-1].destination] for steps in plays]) @ [1, 1j]
    settings = graph.setting[[firsts[0] for firsts in candidates]]
    free = np.ones(len(plays), bool)
    for index, steps in enumerate(plays):
        if not free[index]:
            continue
        free[index] = False
        close = np.abs(places - places[index]).max(axis=1) * metric.scale <= abstract.level
        same = [
            other
            for other in np.flatnonzero(free & close & (settings == settings[index]))
            if all(metric.between(*pair) <= abstract.level for pair in zip(steps, plays[other], strict=True))
        ]
        free[same] = False
        firsts = np.sort(np.concatenate([candidates[member] for member in (index, *same)]))
        yield firsts, summarise(firsts) if same else steps


def _without_parts(findings: list[Finding]) -> list[Finding]:
    """Drop each play that hardly occurs but as a part of one longer play."""
    holders: dict[tuple[int, int], list[int]] = {}
    kept = []
    for index, finding in enumerate(sorted(findings, key=lambda finding: -len(finding.play.steps))):
        length, firsts = len(finding.play.steps), finding.firsts.tolist()
        held = [holder for first in firsts for holder in set(holders.get((first, length), ()))]
        if held and np.bincount(held).max() >= CONTAINED * len(firsts):
            continue
        kept.append(finding)
        for shorter in range(2, length):
            for first in firsts:
                for offset in range(length - shorter + 1):
                    holders.setdefault((first + offset, shorter), []).append(index)
    return kept
