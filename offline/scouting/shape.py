"""Where a team stands as the object moves, with it and without it."""

from collections.abc import Sequence

import numpy as np

from ...models.action import Scene
from ...models.frame import PRESENT, Doubles, X, Y
from ...models.game import Game

COLUMNS, BANDS = 12, 8
"""The field is cut into so many cells along and across."""
WITH, WITHOUT = range(2)
COUNT = 2
"""The last axis of a shape holds the sums of x and of y, and their count."""
LINE, OBJECT = -2, -1
"""The rows that follow the agents'."""


def has_shape(game: Game) -> bool:
    return bool(game.rows and game.objects and game.display().object)


def oriented(game: Game, side: int, places: Doubles) -> Doubles:
    """[..., axis] in a side's own view."""
    return np.stack(game.orient(side, (places[..., X], places[..., Y])), axis=-1)  # type: ignore[arg-type]


def own_places(game: Game, scenes: Sequence[Scene], side: int) -> Doubles:
    """[frame, row, axis] of the side's agents, its line and the object. NaN is absent."""
    agents = np.array([scene.frame.agents[side] for scene in scenes], float)
    places = np.full((len(scenes), agents.shape[1] + 2, 2), np.nan)
    places[:, :LINE] = np.where(agents[:, :, PRESENT, None] > 0, agents[:, :, :2], np.nan)
    places[:, OBJECT] = [scene.frame.objects[0, :2] for scene in scenes]
    places = oriented(game, side, places)
    if (display := game.display()).rear is not None:
        places[:, LINE, X], places[:, LINE, Y] = display.line(places[:, :LINE, X]), 0
    return places


def shape_of(game: Game, scenes: Sequence[Scene], side: int, places: Doubles) -> Doubles:
    """[phase, the object's column, its band, row, 3], from the frames of open play. The shapes of matches add up."""
    phases = {n: int(s.holder[0] != side) for n, s in enumerate(scenes) if s.playing and s.holder and not s.setting}
    places = places[list(phases)]
    left, top, right, bottom = game.scenery(scenes[0].frame.context).bounds
    shares = (places[:, OBJECT] - (left, top)) / (right - left, bottom - top)
    column, band = (shares * (COLUMNS, BANDS)).astype(int).clip(0, (COLUMNS - 1, BANDS - 1)).T
    seen = ~np.isnan(places[:, :, :1])
    terms = np.concatenate([np.nan_to_num(places) * seen, seen], axis=2)
    sums = np.zeros((2, COLUMNS, BANDS, *terms.shape[1:]))
    np.add.at(sums, (np.array(list(phases.values()), int), column, band), terms)
    return sums


def line_heights(shape: Doubles, rear: float) -> list[list[float | None]]:
    """[phase][the object's third of the field]: how far the line stands from the team's own end, on average."""
    thirds = shape[:, :, :, LINE].reshape(2, 3, -1, 3).sum(axis=2).tolist()
    return [[x / count - rear if count else None for x, _, count in phase] for phase in thirds]
