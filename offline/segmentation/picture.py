"""A segmentation as a picture like the paper's Figure 7: the tracks, a key, and a row of time for each agent."""

import colorsys
import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...drawing import svg
from ...drawing.canvas import Canvas
from ...models.frame import Frame
from ...models.game import Game
from ...models.text import counted
from .elements import Stay, data, stays
from .whole import Segmentation

WIDTH, MARGIN, HEADING = 900, 64, 62
ROW, KEY_ROW = 14, 22
TALLEST = 600
"""The most height for the agents' rows. Rows that are then too low for a label have none."""
FIRST_COLOURS = ("#3ddbb0", "#f08bbd", "#f0e442", "#b9a3ff", "#c9ced4", "#ff7a45")
"""None is a side's colour, since a group is not a side."""
GOLDEN_TURN = 0.381966


def group_colour(group: int) -> str:
    """A few that are easy to tell apart, and then hues of two lightnesses that never come round again."""
    if group < len(FIRST_COLOURS):
        return FIRST_COLOURS[group]
    channels = colorsys.hls_to_rgb(group * GOLDEN_TURN % 1, (0.8, 0.62)[group % 2], 0.9)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def picture(game: Game, found: Segmentation, last: Frame) -> str:
    """`last` is the match's last frame."""
    teams = [name or blank for name, blank in zip(last.teams, ("Left", "Right"), strict=True)]
    times, clock, every = found.tracks.times, game.display().clock, list(stays(found))
    groups, canvas = data(game, found, last)["groups"], Canvas(game.scenery(last.context), WIDTH)
    _draw_tracks(canvas, found, every)
    title = f"{' v '.join(teams)}: {counted(found.count, 'group')}, {clock} {times[0]} to {times[-1]}"
    guide = f"Each track has the colour of its group. Solid: {teams[0]}. Dashed: {teams[1]}."
    parts = [
        svg.words(16, 22, title, 18, svg.INK, "start", font_weight=700),
        svg.words(16, 45, guide, 13, svg.MUTED, "start"),
    ]
    top = HEADING + canvas.height + 18
    labels = [f"Group {group['id']}: {group['start']} to {group['end']}" for group in groups]
    columns = max(1, WIDTH // (40 + svg.LETTER * max(map(len, labels))))
    for place, (group, label) in enumerate(zip(groups, labels, strict=True)):
        canvas.dot(group["centre"], group_colour(place), 11, label=str(group["id"]))
        x, y = 22 + place % columns * (WIDTH - 20) / columns, top + place // columns * KEY_ROW
        parts.append(svg.element("circle", cx=x, cy=y, r=6, fill=group_colour(place)))
        parts.append(svg.words(x + 11, y, label, 12, svg.INK, "start"))
    top += math.ceil(len(groups) / columns) * KEY_ROW
    rows = list(dict.fromkeys(stay.agent for stay in every))
    row = min(ROW, TALLEST / len(rows))
    bottom = top + row * len(rows) + 2 * KEY_ROW
    parts += _rows(found, every, last, teams, top, row)
    step = (WIDTH - MARGIN - 24) / len(times)
    for sample in sorted({round(share * (len(times) - 1) / 4) for share in range(5)}):
        anchor = "end" if sample == len(times) - 1 else "middle"
        parts.append(svg.words(MARGIN + sample * step, bottom + 12, times[sample], 11, svg.MUTED, anchor))
    parts.append(svg.words(WIDTH / 2, bottom + 30, clock.capitalize(), 12, svg.INK, "middle"))
    paper = svg.element("rect", width=WIDTH, height=bottom + 44, fill="#ffffff")
    field = svg.element("svg", "".join(canvas.parts), y=HEADING, width=WIDTH, height=canvas.height)
    return svg.document(WIDTH, bottom + 44, [paper, field, *parts], title)


def _draw_tracks(canvas: Canvas, found: Segmentation, every: Sequence[Stay]) -> None:
    tracks = found.tracks
    opacity = min(0.9, max(0.35, 6000 / len(tracks.points)))
    for agent, group, first, final in every:
        track = tracks.points.positions[max(first - 1, 0) : final + 1, agent]
        dashed = bool(tracks.members[agent][0])
        canvas.line(track[np.isfinite(track[:, 0])], group_colour(group), 2, dashed=dashed, opacity=opacity)
        canvas.dot(track[-1], group_colour(group), 3, opacity=opacity)


def _rows(
    found: Segmentation, every: Sequence[Stay], last: Frame, teams: Sequence[str], top: float, row: float
) -> Iterator[str]:
    """Each side's name, and under it its agents' rows."""
    tracks, places = found.tracks, dict[int, float]()
    step = (WIDTH - MARGIN - 24) / len(tracks.times)
    for side, team in enumerate(teams):
        yield svg.words(MARGIN, top + KEY_ROW / 2, team, 13, svg.INK, "start", font_weight=700)
        top += KEY_ROW
        for agent in dict.fromkeys(stay.agent for stay in every if tracks.members[stay.agent][0] == side):
            places[agent], top = top, top + row
            if row >= ROW - 3:
                name = str(last.id_of(*tracks.members[agent]))[-7:]
                yield svg.words(MARGIN - 6, places[agent] + row / 2 - 1, name, row - 3, svg.INK, "end")
    for agent, group, first, final in every:
        tip = svg.element("title", f"Group {group + 1}, {tracks.times[first]} to {tracks.times[final]}")
        box = {"x": MARGIN + first * step, "y": places[agent], "width": (final - first + 1) * step}
        yield svg.element("rect", tip, height=0.85 * row, fill=group_colour(group), **box)
