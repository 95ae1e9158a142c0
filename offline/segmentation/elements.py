"""A segmentation for people and programs: as data, as text, and as a picture like the paper's Figure 7."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from ...drawing import svg
from ...live.spectral.points import ABSENT
from ...models.message import SIDES, position
from ...models.scenery import Scenery
from ...models.text import counted
from .whole import Segmentation

WIDTH, MARGIN, ROW = 900, 48, 13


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


def data(found: Segmentation) -> dict[str, Any]:
    tracks, groups = found.tracks, list[dict[str, Any]]()
    members: list[list[dict[str, Any]]] = [[] for _ in range(found.count)]
    for agent, group, first, last in stays(found):
        side, number = tracks.members[agent]
        members[group].append(
            {"side": SIDES[side], "agent": number, "start": tracks.times[first], "end": tracks.times[last]}
        )
    for group, own in enumerate(members):
        start, end = min(stay["start"] for stay in own), max(stay["end"] for stay in own)
        centre = position(tracks.points.positions[found.labels == group].mean(axis=0))
        groups.append({"id": group + 1, "start": start, "end": end, "centre": centre, "stays": own})
    return {"points": len(tracks.points), "groups": groups}


def lines(found: Segmentation, teams: tuple[str, str]) -> Iterator[str]:
    yield f"{counted(found.count, 'group')} in {counted(len(found.tracks.points), 'point')}"
    for group in data(found)["groups"]:
        numbers = [sorted({stay["agent"] for stay in group["stays"] if stay["side"] == side}) for side in SIDES]
        who = "; ".join(
            f"{team or side} {', '.join(map(str, own))}"
            for team, side, own in zip(teams, SIDES, numbers, strict=True)
            if own
        )
        x, y = group["centre"]
        yield f"{group['id']:2}  {group['start']}-{group['end']} about ({x:.0f}, {y:.0f}): {who}"


def picture(found: Segmentation, scenery: Scenery, title: str) -> str:
    """The tracks in their groups' colours, and below them a row of time for each agent."""
    tracks, canvas = found.tracks, svg.Canvas(scenery, WIDTH)
    every = list(stays(found))
    rows = {agent: row for row, agent in enumerate(dict.fromkeys(stay.agent for stay in every))}
    top, step = canvas.height + 10, (WIDTH - MARGIN - 16) / len(tracks.times)
    height = top + ROW * len(rows) + 24
    parts = [svg.element("rect", y=canvas.height, width=WIDTH, height=height - canvas.height, fill="#ffffff")]
    opacity = min(0.9, max(0.35, 6000 / len(tracks.points)))
    for agent, group, first, last in every:
        side, number = tracks.members[agent]
        tip = f"Group {group + 1}: {SIDES[side]} {number}, {tracks.times[first]}-{tracks.times[last]}"
        track = tracks.points.positions[max(first - 1, 0) : last + 1, agent]
        canvas.line(track[np.isfinite(track[:, 0])], svg.colour(group), 2, dashed=bool(side), opacity=opacity, tip=tip)
        canvas.dot(track[-1], svg.colour(group), 3, opacity=opacity, tip=tip)
        box = {"x": MARGIN + first * step, "y": top + ROW * rows[agent], "width": (last - first + 1) * step}
        parts.append(svg.element("rect", svg.element("title", tip), height=ROW - 2, fill=svg.colour(group), **box))
    for group in data(found)["groups"]:
        canvas.dot(group["centre"], svg.colour(group["id"] - 1), 11, label=str(group["id"]))
    for agent, row in rows.items():
        side, number = tracks.members[agent]
        parts.append(svg.words(MARGIN - 6, top + ROW * row + 5, f"{SIDES[side]} {number}", 11, svg.INK, "end"))
    for sample in {round(share * (len(tracks.times) - 1) / 6) for share in range(7)}:
        parts.append(svg.words(MARGIN + sample * step, height - 13, tracks.times[sample], 11, svg.MUTED, "middle"))
    return svg.document(WIDTH, height, [*canvas.parts, *parts], title)
