"""The report's held-out figures, which are those of `playtell evaluate`."""

from collections.abc import Callable, Sequence

from ...models.game import Game
from ...models.text import percent
from ..evaluation import plans
from ..evaluation.streaming import live_figures
from ..evaluation.table import FigureRow, figure_rows
from ..lesson import Lesson
from ..training.labels import Label

STAGES = (0.2, 0.5, 1.0)
"""The shares of a plan's usual length at which its accuracy is given."""


def held_out_rows(
    game: Game,
    lessons: Sequence[Lesson],
    labels: Sequence[Label],
    jobs: int | None,
    progress: Callable[[str, int, int], None],
) -> list[FigureRow]:
    """Empty if there are too few matches to hold any out."""
    game, rows = game.fitted(lessons[0].context), []
    if told := plans.evaluate(game, lessons, labels).get("plans"):
        truth = "labelled" if told["labelled"] else "discovered with all the matches"
        for moment in (round(stage * (len(told["times"]) - 1)) for stage in STAGES):
            label = f"Plan named as {truth}, {game.describe_time(told['times'][moment])} after its start"
            baseline = f"the nearest neighbour {percent(told['nearest_neighbour'][moment])}"
            rows.append(FigureRow(label, percent(told["accuracy"][moment]), baseline))
    live = live_figures(game, lessons, jobs=jobs, progress=progress)
    return rows + (figure_rows(live) if live else [])
