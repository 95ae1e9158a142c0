"""From logs to every figure of `playtell evaluate`."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ...models.errors import PlaytellError
from ...models.game import Game
from ...models.learned.distance import Metric
from ...models.taxonomy import Taxonomies
from ..choices import Examples, Misses
from ..corpus.finding import game_of
from ..lesson import Topic
from ..masda.topic import PlaysTopic
from ..training.forecast.topic import ForecastTopic
from ..training.labels import Label, read_labels, usable
from ..training.plans.topic import PlansTopic
from ..training.study import study
from . import plans, protocol
from .streaming import live_figures


def evaluate(
    paths: str | Path | Sequence[str | Path],
    team: str | Sequence[str],
    labels: str | Path | Sequence[Label] | None = None,
    *,
    game: Game | None = None,
    threshold: float | None = None,
    taxonomies: Taxonomies | None = None,
    examples: Examples = Examples.NODE,
    misses: Misses = Misses.BOTH,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
    warn: Callable[[str], None] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
) -> dict[str, Any]:
    """What `playtell evaluate --json` prints, such as `play_precision`, `receiver_top1` and `paper_f_best`.

    Parameters:
        paths: logs, archives or folders of them, with at least two of the team's matches.
        team: its name in the logs, or all its names.
        labels: a CSV file or `Label`s that name its plans. Without them, the plans are discovered.
        game: told from the logs unless given.
        threshold: how likely each step of a call must be.
        warn: hears of what was left out. By default these are Python warnings.
        examples, misses, jobs, scheduler, cache: as the command's options.
    """
    logs = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    teams = [team] if isinstance(team, str) else team
    named = read_labels(labels) if isinstance(labels, str | Path) else labels or ()
    game, warn = game or game_of(logs, named), warn or partial(warnings.warn, stacklevel=2)
    topics: list[Topic] = [PlaysTopic(), ForecastTopic()]
    if named or not game.strategist().attacks:
        topics.append(PlansTopic())
    lessons = study(
        game, logs, teams, topics, progress=progress, warn=warn, jobs=jobs, scheduler=scheduler, cache=cache
    )
    if len({lesson.source for lesson in lessons}) < 2:
        raise PlaytellError("leaving one match out needs at least two matches")
    game = game.fitted(lessons[0].context)
    return {
        "team": teams[0],
        **plans.evaluate(game, lessons, named and usable(named, lessons, logs, warn)),
        **protocol.evaluate(Metric(game, taxonomies), lessons, examples, misses, progress=progress),
        **(live_figures(game, lessons, taxonomies, jobs, progress, threshold) or {}),
    }
