"""A segmentation for people and programs: as data and as text."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ...live.spectral.points import ABSENT
from ...models.frame import Frame
from ...models.game import Game
from ...models.message import SIDES
from ...models.text import counted
from .whole import Segmentation


class Stay(NamedTuple):
    """One agent's unbroken time in one group, in samples."""

    agent: int
    group: int
    first: int
    last: int


def stays(found: Segmentation) -> Iterator[Stay]:
    for agent in sorted(range(len(found.tracks.members)), key=found.tracks.members.__getitem__):
        first = 0
        for group, run in groupby(found.labels[:, agent].tolist()):
            length = len(list(run))
            if group != ABSENT:
                yield Stay(agent, group, first, first + length - 1)
            first += length


def data(game: Game, found: Segmentation, last: Frame) -> dict[str, Any]:
    """`last` is the match's last frame, which has every agent's id."""
    tracks, groups = found.tracks, list[dict[str, Any]]()
    members: list[list[dict[str, Any]]] = [[] for _ in range(found.count)]
    for agent, group, first, final in stays(found):
        side, number = tracks.members[agent]
        who = {"side": SIDES[side], "agent": last.id_of(side, number)}
        members[group].append(who | {"start": tracks.times[first], "end": tracks.times[final]})
    for group, own in enumerate(members):
        start, end = min(stay["start"] for stay in own), max(stay["end"] for stay in own)
        centre = game.rounded(tracks.points.positions[found.labels == group].mean(axis=0))
        groups.append({"id": group + 1, "start": start, "end": end, "centre": centre, "stays": own})
    return {"points": len(tracks.points), "groups": groups}


def lines(game: Game, found: Segmentation, last: Frame) -> Iterator[str]:
    yield f"{counted(found.count, 'group')} in {counted(len(found.tracks.points), 'point')}"
    for group in data(game, found, last)["groups"]:
        numbers = [{stay["agent"]: None for stay in group["stays"] if stay["side"] == side} for side in SIDES]
        who = "; ".join(
            f"{team or side} {', '.join(map(str, own))}"
            for team, side, own in zip(last.teams, SIDES, numbers, strict=True)
            if own
        )
        x, y = (f"{value:.{max(0, game.decimals - 2)}f}" for value in group["centre"])
        yield f"{group['id']:2}  {group['start']}-{group['end']} about ({x}, {y}): {who}"
